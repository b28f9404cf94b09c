// The graph as text. The user and the server both write it, and only the browser knows who was last.

import { html } from "admg/dom.js";

export class GraphText {
  /** @param {import("admg/wire.js").Wire} wire @param {number} maxlength */
  constructor(wire, maxlength) {
    this.wire = wire;
    this.area = html("textarea", {
      placeholder: "a -> b\nb <-> c",
      maxlength,
      autocapitalize: "off",
      spellcheck: "false",
    });
    this.element = html("label", { class: "graph-text" }, "Graph as text", this.area);
    /** The text that the server has, or is about to get in the message numbered `typed`. */
    this.agreed = "";
    this.typed = 0;
    this.area.addEventListener("input", () => this.send());
  }

  /** While a gesture is unanswered, the text lacks it and would undo it, so typing waits. */
  send() {
    const { wire, area } = this;
    if (area.value === this.agreed || !(wire.settled || wire.awaited === this.typed)) return;
    this.agreed = area.value;
    wire.send({ do: "type_text", text: area.value });
    this.typed = wire.awaited;
  }

  /** @param {Scene} scene */
  show(scene) {
    const text = scene.text.replace(/\r\n?/g, "\n"); // as a text area has it
    if (this.wire.answered >= this.typed && text !== this.agreed) {
      this.takeIn(text);
      this.agreed = text;
    }
    this.send();
  }

  /** The caret keeps its place in its line. @param {string} text */
  takeIn(text) {
    const { area, agreed } = this;
    const [lines, before] = [area.value, area.value.slice(0, area.selectionStart)].map(linesOf);
    const [line, column] = [lines[before.length - 1], before[before.length - 1].length];
    const next = area.value === agreed ? linesOf(text) : merged(agreed, text, lines);
    area.value = next.join("\n");
    const row = next.lastIndexOf(line);
    if (row < 0 || !area.matches(":focus")) return;
    const caret = next.slice(0, row).reduce((n, above) => n + above.length + 1, column);
    area.setSelectionRange(caret, caret);
  }
}

/** @param {string} text */
const linesOf = (text) => text.split("\n");

/** Typed lines, with those that the server added or removed meanwhile. @param {string} from @param {string} to @param {string[]} typed */
function merged(from, to, typed) {
  const [old, now] = [from, to].map((text) => new Set(linesOf(text)));
  return [
    ...[...now].filter((line) => line && !old.has(line)),
    ...typed.filter((line) => !line.trim() || !old.has(line) || now.has(line)),
  ];
}
