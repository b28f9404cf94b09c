// A list of blocks, as lenses report them.

import { button, colour, html, Keyed } from "admg/dom.js";
import { hasseElement } from "admg/panels/hasse.js";
import { rich, term } from "admg/panels/text.js";

const SIGNS = new Map([
  ["yes", "✓"],
  ["no", "✕"],
  ["never", "⊘"],
]);
const MOST_CHIPS = 10;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** @param {unknown} block */
const looks = (block) =>
  JSON.stringify(block, (key, value) => (key === "highlight" ? !!value : value));

export class Blocks {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    this.element = html("div", { class: "blocks", tabindex: -1 });
    this.list = new Keyed(this.element);
  }

  /** Show blocks, and return the results among them with what each lights. @param {Block[]} blocks */
  show(blocks) {
    // A button that is made anew, such as Next, keeps the keyboard's focus.
    const stops = () => [...this.element.querySelectorAll("button")];
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    const focused = root.activeElement;
    const place = this.element.contains(focused)
      ? stops().indexOf(/** @type {HTMLButtonElement} */ (focused))
      : -1;
    const elements = this.list.show(blocks, looks, (block) => this.make(block));
    if (place >= 0 && !focused?.isConnected) {
      const twin = stops().find(
        (stop) => !stop.disabled && stop.textContent === focused?.textContent,
      );
      (
        twin ??
        stops()
          .slice(place)
          .find((stop) => !stop.disabled) ??
        this.element
      ).focus({ preventScroll: true });
    }
    return blocks.flatMap((block, i) => resultsOf(block, elements[i]));
  }

  /** @param {Block} block */
  make(block) {
    switch (block.type) {
      case "Chips":
        return this.chips(block);
      case "Buttons":
        return this.buttons(block);
      case "Figures":
        return html(
          "dl",
          { class: "figures" },
          ...block.figures.map(([key, label, value]) =>
            html("div", {}, html("dt", {}, term(key, label)), html("dd", {}, value)),
          ),
        );
      case "Progress":
        return html(
          "label",
          { class: "running progress" },
          `${block.label}: ${Math.floor((100 * block.done) / block.total)}%`,
          html("progress", { value: block.done, max: block.total }),
        );
      case "Hasse":
        return hasseElement(block, this.send);
      case "Row":
        return this.row(block);
      case "Paragraph":
        return paragraph(block);
    }
  }

  /** @param {Chips} block */
  chips({ label, vertices, empty, colour: index, action, current }) {
    const name = action
      ? button(
          {
            class: "slot",
            "data-slot": label,
            "aria-pressed": `${current}`,
            title: `Send the next clicks to ${label}`,
          },
          () => this.send(action),
          label,
        )
      : html("span", { class: "math" }, label);
    const chips = vertices
      .toSorted(byName)
      .slice(0, MOST_CHIPS)
      .map((vertex) =>
        button(
          { class: "chip", "aria-label": `Take ${vertex} out of ${label}`, title: "Take it out" },
          () => this.send({ do: "drop", vertex }),
          vertex,
        ),
      );
    const more = vertices.length > MOST_CHIPS && `and ${vertices.length - MOST_CHIPS} more`;
    const rest = (more || !chips.length) && html("span", { class: "muted" }, more || empty);
    const attributes = {
      class: action ? "chips slotted" : "chips",
      style: `--colour: ${colour(index)}`,
    };
    return html("div", attributes, name, "=", ...chips, rest);
  }

  /** @param {Buttons} block */
  buttons({ buttons, caption }) {
    const made = buttons.map(({ label, action, current }) =>
      button(
        { disabled: !action && "", "aria-current": current },
        () => action && this.send(action),
        label,
      ),
    );
    return html("div", { class: "buttons" }, ...made, html("span", { class: "muted" }, caption));
  }

  /** @param {Row} row */
  row({ text, detail, aside, colour: index, action, current, highlight }) {
    const attributes = {
      class: index == null ? "row" : "row coloured",
      style: index != null && `--colour: ${colour(index)}`,
      "aria-current": current,
    };
    const parts = [
      html("span", { class: "main" }, ...rich(text)),
      aside && html("span", { class: "aside" }, aside),
      detail.length > 0 && html("span", { class: "detail" }, ...rich(detail)),
    ];
    if (action) return button(attributes, () => this.send(action), ...parts);
    return html("div", { ...attributes, tabindex: highlight && 0 }, ...parts);
  }
}

/** @param {Paragraph} block */
function paragraph({ style, text, detail }) {
  const sign = SIGNS.get(style);
  if (!sign)
    return html(
      style === "heading" ? "h2" : "p",
      { class: style, role: style === "problem" && "alert" },
      ...rich(text),
    );
  return html(
    "div",
    { class: `verdict ${style}`, "data-verdict": style },
    html("span", { class: "sign", "aria-hidden": "true" }, sign),
    html("strong", {}, ...rich(text)),
    html("span", { class: "detail" }, ...rich(detail)),
  );
}

/** @param {Block} block @param {Element} element @returns {[Element, Lighting | undefined][]} */
function resultsOf(block, element) {
  if (block.type === "Hasse") {
    const nodes = element.querySelectorAll(".node");
    return block.rows.flat().map((node, i) => [nodes[i], node.highlight]);
  }
  if (block.type === "Figures") return [[element, undefined]];
  const isResult =
    block.type === "Row" ||
    (block.type === "Paragraph" &&
      !["heading", "hint", "running", "problem"].includes(block.style));
  return isResult ? [[element, block.highlight]] : [];
}
