// The choice of model, and its parameter count.

import { button, html, Keyed, set, setText } from "admg/dom.js";
import { Blocks } from "admg/panels/blocks.js";
import { term } from "admg/panels/text.js";

export class Count {
  /** @param {(message: Message) => void} send @param {(text: string, what: string) => void} copy */
  constructor(send, copy) {
    this.blocks = new Blocks(send);
    this.models = new Blocks(send);
    set(this.models.element, { class: "models", role: "group", "aria-label": "Model" });
    this.number = html("strong", { "data-testid": "parameter-count" });
    this.noun = term("parameters", "parameters");
    this.assumed = html("span", { class: "assumed muted" });
    this.change = html("span", { class: "change", title: "Since the last edit" });
    const copyAll = () => copy(this.number.dataset.value ?? "", "The count");
    this.digits = button({ class: "quiet", hidden: "" }, copyAll);
    const facts = html("div", { class: "facts" });
    this.facts = new Keyed(facts);
    const fit = html("div", { class: "facts fit", "data-testid": "fit" });
    this.fit = new Keyed(fit);
    const headline = html(
      "div",
      { class: "headline", "aria-live": "polite" },
      this.number,
      this.noun,
      this.assumed,
      this.change,
      this.digits,
    );
    this.headline = headline;
    const result = html("div", {}, headline, fit, facts, this.blocks.element);
    this.element = html(
      "section",
      { class: "count", "aria-label": "Parameter count" },
      this.models.element,
      result,
    );
  }

  /** @param {Counts} counts */
  show({
    value,
    shown,
    change = "",
    failure,
    facts,
    buttons,
    models,
    scope,
    assumed = "",
    fit,
    covered,
  }) {
    const text = covered ? "" : (shown ?? (failure || "counting"));
    const state = shown ? (shown.length > 13 ? "long" : "short") : failure ? "failed" : "running";
    set(this.number, { "data-value": value, class: !covered && state });
    setText(this.number, text);
    setText(this.noun, failure ? "" : value === "1" ? "parameter" : "parameters");
    this.noun.hidden = !!failure;
    setText(this.assumed, assumed);
    setText(this.change, change);
    const rounded = !!shown?.startsWith("≈");
    set(this.digits, { hidden: !rounded && "" });
    setText(this.digits, rounded ? `copy all ${value?.length.toLocaleString("en")} digits` : "");
    set(this.headline, { hidden: !!covered && "" });
    if (covered) this.blocks.show([covered]);
    else this.blocks.show(buttons?.length ? [{ type: "Buttons", buttons, caption: "" }] : []);
    this.models.show([{ type: "Buttons", buttons: models, caption: "" }]);
    this.facts.show(scope ? [scope, ...facts] : facts, String, ([key, words]) =>
      html("span", {}, term(key, words)),
    );
    this.fit.show(fit, String, ([key, words]) => html("span", {}, term(key, words)));
  }
}
