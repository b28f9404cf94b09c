// The lens's result beside the canvas.

import { html } from "admg/dom.js";
import { Blocks } from "admg/panels/blocks.js";

export class Findings {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.blocks = new Blocks(send);
    const attributes = {
      class: "findings",
      "data-testid": "findings",
      "aria-label": "Findings",
      tabindex: 0,
    };
    this.element = html("section", attributes, this.blocks.element);
    this.question = "";
  }

  /** Show a scene, and return its results with what each lights. @param {Scene} scene */
  show(scene) {
    const results = this.blocks.show(scene.blocks);
    const question = JSON.stringify([scene.lens, scene.question, scene.card?.title]);
    if (question !== this.question && this.question) this.element.scrollTop = 0;
    this.question = question;
    return results;
  }
}
