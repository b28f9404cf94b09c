// A Hasse diagram: buttons in rows, over the lines of the covering relation.

import { button, colour, html, svg, textWidth } from "admg/dom.js";

const [ROW, HEIGHT, GAP, LEAST_WIDTH] = [54, 28, 10, 340];

/** @param {Hasse} hasse @param {(message: Message) => void} send */
export function hasseElement({ rows, covers }, send) {
  const widthOf = (/** @type {Row} */ node) => textWidth(`${node.text[0]}`, 14) + 20;
  const totals = rows.map((row) => row.reduce((sum, node) => sum + widthOf(node) + GAP, 0));
  const width = Math.max(LEAST_WIDTH, ...totals);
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
    const bow = b.level - a.level > 1 ? (a.x + b.x < width ? -70 : 70) : 0;
    return `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + bow} ${(a.y + b.y) / 2} ${b.x} ${b.y}`;
  });
  const buttons = nodes.map(({ node, x, y }) => {
    const attributes = {
      class: node.aside === "gone" ? "node gone" : node.aside ? "node taken" : "node",
      style: `left: ${x}px; top: ${y}px; --colour: ${colour(node.colour)}`,
      "aria-current": node.current && "step",
    };
    const step = /^\d/.test(node.aside) && html("sup", { title: "Taken at this step" }, node.aside);
    return button(attributes, () => node.action && send(node.action), `${node.text[0]}`, step);
  });
  const size = `width: ${width}px; height: ${height}px`;
  const picture = svg(
    "svg",
    { width, height, "aria-hidden": "true" },
    svg("path", { d: lines.join("") }),
  );
  return html("div", { class: "hasse" }, html("div", { style: size }, picture, ...buttons));
}
