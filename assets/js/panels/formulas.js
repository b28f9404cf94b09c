// The formulas under the canvas. A factor's element is kept until the factor changes.

import { button, html, Keyed, set, setText } from "admg/dom.js";
import { Fold } from "admg/layout/fold.js";
import { coveredElement } from "admg/panels/blocks.js";
import { lengthOf, lightingOf, partsOf, typesetPart } from "admg/panels/math.js";
import { term } from "admg/panels/text.js";

const MOST_BESIDE = 45; // characters

class FormulaView {
  /** @param {string} title @param {(text: string, what: string) => void} copy @param {(message: Message) => void} send */
  constructor(title, copy, send) {
    this.send = send;
    const name = title.split(" ")[0].toLowerCase();
    this.equation = html("div", {
      class: "equation",
      "data-testid": name,
      role: "group",
      "aria-label": title,
      tabindex: 0,
    });
    this.parts = new Keyed(this.equation);
    const copier = button(
      { class: "quiet" },
      () => copy(this.equation.dataset.latex ?? "", "LaTeX"),
      "copy LaTeX",
    );
    this.scope = html("span");
    this.more = button({ class: "quiet more", hidden: "" }, () => {
      this.equation.toggleAttribute("data-expanded");
      this.cue();
    });
    new ResizeObserver(() => this.cue()).observe(this.equation);
    this.element = html("div", { class: `formula ${name}` });
    this.fold = new Fold(this.element, `Show or fold: ${title}`);
    this.fold.suggest(name, true);
    const words = [term(name, title), this.scope, copier, this.more];
    this.element.append(
      html("div", { class: "caption" }, this.fold.button, ...words),
      this.equation,
    );
  }

  /** A formula that is cut off would read as a false equation, so it says so. */
  cue() {
    const { equation, more } = this;
    const expanded = equation.hasAttribute("data-expanded");
    const cut = equation.scrollHeight > equation.clientHeight + 6;
    more.hidden = !cut && !expanded;
    set(equation, { "data-cut": cut });
    const factors = equation.querySelectorAll(".factor").length;
    setText(more, expanded ? "show less" : `continues: show all ${factors} factors`);
  }

  /** @param {Formula | undefined} formula @returns {[Element, Lighting | undefined][]} */
  show(formula) {
    const { left = [], right = [], latex = "", omitted = 0, covered } = formula ?? {};
    set(this.element, { "data-empty": !latex && (formula ? "of-latex" : "true") });
    const size = 2 * lengthOf(right);
    set(this.equation, {
      "data-latex": latex,
      "data-size": size > 300 ? "small" : size > 80 ? "medium" : "large",
    });
    /** @type {Piece[]} */
    const parts = left.length ? [["mrow", ...left, "="], ...partsOf(right)] : right;
    if (omitted)
      parts.push(["mtext", `× ${omitted} more factors: the whole formula is under Export`]);
    const shown = covered ? [...parts, covered] : parts;
    const elements = this.parts.show(shown, JSON.stringify, (part) => {
      if (typeof part === "object" && "label" in part) return coveredElement(part, this.send);
      const made = typesetPart(part);
      if (isResult(part)) set(made, { class: "math-part factor", tabindex: -1 });
      return made;
    });
    requestAnimationFrame(() => this.cue());
    return parts.flatMap((part, i) => (isResult(part) ? [[elements[i], lightingOf(part)]] : []));
  }
}

/** Whether a part is a factor, or stands for one. @param {Piece} part */
const isResult = (part) =>
  Array.isArray(part) ? part[0] === "mfrac" || part[0] === "msub" : typeof part === "object";

export class Formulas {
  /** @param {(text: string, what: string) => void} copy @param {(message: Message) => void} send */
  constructor(copy, send) {
    this.make = (/** @type {string} */ title) => new FormulaView(title, copy, send);
    this.views = new Map([["Factorization", this.make("Factorization")]]);
    const parts = [...this.views.values()].map((view) => view.element);
    this.element = html("section", { class: "formulas", "aria-label": "Formulas" }, ...parts);
    // One tab stop for a whole formula: left and right then go from factor to factor.
    this.element.addEventListener("keydown", (event) => {
      const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
      const target = /** @type {HTMLElement} */ (event.target);
      const factors = [...(target.closest(".equation")?.querySelectorAll("span.factor") ?? [])];
      if (step)
        /** @type {HTMLElement | undefined} */ (factors[factors.indexOf(target) + step])?.focus();
    });
  }

  /** @param {Formula[]} formulas @param {string} [about] the variables, if not all that are drawn */
  show(formulas, about) {
    for (const { title } of formulas) {
      if (this.views.has(title)) continue;
      const view = this.make(title);
      this.views.set(title, view);
      view.element.classList.add("further");
      this.element.append(view.element);
    }
    // Beside an effect's formula, a long factorization is only in the way.
    const crowds = formulas[1]?.title === "Effect" && lengthOf(formulas[0].right) > MOST_BESIDE;
    this.views.get("Factorization")?.fold.suggest(crowds ? "beside" : "factorization", !crowds);
    for (const { scope } of this.views.values()) setText(scope, about ? `, on ${about}` : "");
    return [...this.views].flatMap(([title, view]) =>
      view.show(formulas.find((formula) => formula.title === title)),
    );
  }
}
