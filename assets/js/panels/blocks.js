// A list of blocks, as lenses report them.

import { button, colour, html, Keyed } from "admg/dom.js";
import { hasseElement } from "admg/panels/hasse.js";
import { rich, term } from "admg/panels/text.js";

const SIGNS = new Map([
  ["yes", "✓"],
  ["no", "✕"],
  ["never", "⊘"],
  ["right", "✓"],
  ["wrong", "✕"],
  ["solution", "→"],
]);
const CHECKED = ["right", "wrong", "solution"];
const MOST_CHIPS = 10;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** A field is kept while it is typed in, so its value is no part of its looks. @param {unknown} block */
const looks = (block) =>
  JSON.stringify(block, (key, value) =>
    key === "highlight" ? !!value : key === "value" ? "" : value,
  );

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
    const revealing = this.element.querySelector(".covered");
    const made = /** @type {Element[]} */ ([]);
    const elements = this.list.show(blocks, looks, (block) => {
      made.push(this.make(block));
      return made[made.length - 1];
    });
    for (const [i, block] of blocks.entries()) {
      const input = block.type === "Entry" && elements[i].querySelector("input");
      if (input && !input.matches(":focus")) input.value = block.value;
    }
    if (revealing && !revealing.isConnected) bringDown(made.at(-1));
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
      case "Entry":
        return this.entry(block);
      case "Covered":
        return coveredElement(block, this.send);
      case "Row":
        return this.row(block);
      case "Paragraph":
        return paragraph(block);
    }
  }

  /** @param {Chips} block */
  chips({ label, vertices, empty, colour: index, action, current, key }) {
    const name = action
      ? button(
          {
            class: /^[a-z]/.test(label) ? "slot word" : "slot",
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
          () => this.send({ do: "drop", vertex, key }),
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

  /** @param {Entry} block */
  entry({ label, value, key, change, enter }) {
    const input = html("input", { type: "text", inputmode: "numeric", maxlength: 99, value });
    input.addEventListener("input", () =>
      this.send({ ...change, changes: { ...change.changes, [key]: input.value } }),
    );
    input.addEventListener("keydown", (event) => event.key === "Enter" && this.send(enter));
    return html("label", { class: "entry" }, label, input);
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

/** Scroll the panel, and never the page, to what has just been revealed. @param {Element | undefined} element */
function bringDown(element) {
  const panel = element?.closest(".findings");
  if (!element || !panel) return;
  const below = element.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
  if (below > 0) panel.scrollTop += below + 12;
}

/** @param {Covered} block @param {(message: Message) => void} send */
export function coveredElement({ action, label }, send) {
  const attributes = {
    class: "covered",
    disabled: !action && "",
    "aria-label": label === "?" && (action ? "Reveal a hidden result" : "Hidden"),
  };
  return button(attributes, () => action && send(action), label);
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
    { class: `verdict ${style}`, "data-verdict": style, role: CHECKED.includes(style) && "status" },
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
  return "highlight" in block ? [[element, block.highlight]] : [];
}
