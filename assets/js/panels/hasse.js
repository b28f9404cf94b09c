// A Hasse diagram: buttons in rows, over the lines of the covering relation.

import { button, colour, html, svg, textWidth } from "admg/dom.js";

/** In pixels, for type of the size `EM`. The diagram grows with the type, and fills its box. */
const [EM, ROW, HEIGHT, GAP] = [14, 50, 28, 10];

/** @param {Hasse} hasse @param {(message: Message) => void} send */
export function hasseElement({ rows, covers }, send) {
  const widthOf = (/** @type {Row} */ node) => textWidth(`${node.text[0]}`, EM) + 20;
  const totals = rows.map((row) => row.reduce((sum, node) => sum + widthOf(node) + GAP, 0));
  const width = Math.max(18 * EM, ...totals);
  const nodes = rows.flatMap((row, i) => {
    const spare = (width - totals[i]) / (row.length + 1);
    let right = 0;
    return row.map((node) => {
      right += spare + widthOf(node) + GAP;
      return { node, x: right - (widthOf(node) + GAP) / 2, y: i * ROW + HEIGHT / 2 + 8, level: i };
    });
  });
  const height = (rows.length - 1) * ROW + HEIGHT + 12;
  const lines = covers.map(([upper, lower]) => {
    const [a, b] = [nodes[upper], nodes[lower]];
    // A line that skips a row bows outward, so as not to seem to end in it.
    const bow = b.level - a.level > 1 ? (a.x + b.x < width ? -55 : 55) : 0;
    return `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + bow} ${(a.y + b.y) / 2} ${b.x} ${b.y}`;
  });
  const buttons = nodes.map(({ node, x, y }) => {
    const attributes = {
      class: node.aside === "gone" ? "node gone" : node.aside ? "node taken" : "node",
      style: `left: ${(100 * x) / width}%; top: ${y / EM}em; --colour: ${colour(node.colour)}`,
      "aria-current": node.current && "step",
    };
    const step = /^\d/.test(node.aside) && html("sup", { title: "Taken at this step" }, node.aside);
    return button(attributes, () => node.action && send(node.action), `${node.text[0]}`, step);
  });
  const size = `min-width: ${width / EM}em; height: ${height / EM}em`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: lines.join("") }),
  );
  return html("div", { class: "hasse" }, html("div", { style: size }, picture, ...buttons));
}
