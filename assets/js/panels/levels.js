// A field for each vertex's levels.

import { html, Keyed, set } from "admg/dom.js";

const ABOUT =
  "Give a number, or names in order with commas between them. Where a field is empty, the levels are the data’s, or else two. With data, names must be its values, in your order.";

export class LevelsForm {
  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    const [fields, refusal] = [html("div"), html("div")];
    this.fields = new Keyed(fields);
    this.refusal = new Keyed(refusal);
    this.element = html(
      "div",
      { class: "levels-form" },
      html("p", { class: "muted" }, ABOUT),
      refusal,
      fields,
    );
  }

  /** Fields are kept, so that one that is being typed in is not disturbed. @param {LevelsDialog} dialog @param {HTMLElement} parent */
  show({ rows, rejected }, parent) {
    if (this.element.parentNode !== parent) {
      this.fields.show([], String, () => html("span"));
      parent.replaceChildren(this.element);
    }
    const labels = this.fields.show(
      rows,
      ([vertex]) => vertex,
      ([vertex, value]) => {
        const input = html("input", { value, autocapitalize: "off", spellcheck: "false" });
        input.addEventListener("change", () =>
          this.send({ do: "set_levels", vertex, text: input.value }),
        );
        return html("label", {}, html("span", {}, vertex), input);
      },
    );
    for (const [i, label] of labels.entries()) set(label.children[1], { placeholder: rows[i][2] });
    this.refusal.show(rejected, String, (text) =>
      html("p", { class: "refusal", role: "alert" }, text),
    );
  }
}
