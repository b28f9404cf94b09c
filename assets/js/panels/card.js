// The note on an example, or the step of the tour, above the canvas.

import { button, html, Keyed, setText } from "admg/dom.js";
import { Blocks, coveredElement } from "admg/panels/blocks.js";
import { rich } from "admg/panels/text.js";

export class CardView {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Card | null} */
    this.card = null;
    this.title = html("strong");
    const words = html("div");
    this.words = new Keyed(words);
    this.buttons = new Blocks(send);
    const leave = () => this.card?.close.action && send(this.card.close.action);
    this.close = button({ class: "close" }, leave, "×");
    const text = html("div", { "aria-live": "polite" }, this.title, words);
    const attributes = { class: "card", "data-testid": "card", "aria-label": "Note", hidden: "" };
    this.element = html("section", attributes, text, this.buttons.element, this.close);
  }

  /** @param {Card | null} card */
  show(card) {
    this.card = card;
    this.element.hidden = !card;
    setText(this.title, card?.title ?? "");
    this.close.ariaLabel = this.close.title = card?.close.label ?? "";
    this.buttons.show(card?.buttons ? [card.buttons] : []);
    this.words.show(card ? [card] : [], JSON.stringify, ({ text, answer, covered }) =>
      html(
        "p",
        {},
        ...rich(text),
        " ",
        html("span", { class: text.length > 0 && "answer" }, ...rich(answer)),
        covered && coveredElement(covered, this.send),
      ),
    );
  }
}
