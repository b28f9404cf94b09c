// The factorization and the margin, in MathML. A factor is kept until it changes.

import { button, html, Keyed, mathml, set, setText } from "admg/dom.js";
import { term } from "admg/panels/text.js";

const TITLES = new Map([
  ["factorization", "Factorization"],
  ["margin", "Margin of W"],
]);
const LONGEST_RUN = 50; // characters, after which a factor may wrap

/** @param {string} text @param {string} right */
const sign = (text, right = "0", left = "0") =>
  mathml("mo", { stretchy: "false", lspace: left, rspace: right }, text);

/** @param {Variable} variable */
function symbol([vertex, letter, subscript]) {
  if (!letter) return mathml("mtext", {}, vertex);
  if (!subscript) return italic(letter);
  return mathml(
    "msub",
    {},
    italic(letter),
    /^\d+$/.test(subscript) ? mathml("mn", {}, subscript) : italic(subscript),
  );
}

/** Slanted by the style sheet, as Unicode's mathematical italics need a font that not everyone has. @param {string} text */
const italic = (text) => mathml("mi", { mathvariant: "normal" }, text);

/** @param {Variable[]} variables */
const listed = (variables) =>
  variables.flatMap((v, i) => (i ? [sign(",", "0.2em"), symbol(v)] : [symbol(v)]));

/** MathML does not wrap, so a long factor is several runs. @param {Factor} factor */
function probability({ of, given, number }) {
  const variables = [...of, ...given];
  const runs = [
    mathml("math", {}, number ? symbol(["", "φ", `${number}`]) : italic("p"), sign("(")),
  ];
  let length = 0;
  variables.forEach((variable, i) => {
    length += variable[0].length + 3;
    if (length > LONGEST_RUN && i) {
      runs.push(mathml("math"));
      length = variable[0].length;
    }
    const after =
      i === variables.length - 1
        ? sign(")")
        : i === of.length - 1
          ? sign("|", "0.25em", "0.25em")
          : sign(",", "0.2em");
    runs[runs.length - 1].append(symbol(variable), after);
  });
  return runs;
}

/** @param {Factor} factor @returns {Lighting} */
function lightingOf({ of, given, number }) {
  const [head, tail] = [of, given].map((variables) => variables.map(([vertex]) => vertex));
  return {
    marks: [
      { role: "head", vertices: head, colour: 0, outlined: true },
      { role: "tail", vertices: tail, colour: 0 },
    ],
    edges: {},
    notes: Object.fromEntries([
      ...tail.map((name) => [name, "tail"]),
      ...head.slice(-4).map((name) => [name, number ? "clique" : "head"]),
    ]),
  };
}

class FormulaView {
  /** @param {string} name @param {(text: string, what: string) => void} copy */
  constructor(name, copy) {
    const title = TITLES.get(name) ?? name;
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
    const caption = html(
      "div",
      { class: "caption" },
      term(name, title),
      this.scope,
      copier,
      this.more,
    );
    this.element = html("div", { class: `formula ${name}` }, caption, this.equation);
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

  /** @param {Formula | undefined} formula @returns {[Element, Lighting][]} */
  show(formula) {
    set(this.element, { "data-empty": !formula?.latex && (formula ? "of-latex" : "true") });
    const size =
      formula?.factors.reduce(
        (sum, { of, given }) =>
          [...of, ...given].reduce((n, [vertex]) => n + vertex.length + 3, sum + 3),
        0,
      ) ?? 0;
    set(this.equation, {
      "data-latex": formula?.latex ?? "",
      "data-size": size > 260 ? "small" : size > 64 ? "medium" : "large",
    });
    if (!formula) {
      this.parts.show([], String, () => html("span"));
      return [];
    }
    const { left, sum, factors, omitted } = formula;
    /** @type {[unknown, () => Element][]} */
    const parts = [
      [
        left,
        () =>
          html(
            "span",
            {},
            ...probability({ of: left, given: [] }),
            mathml("math", {}, sign("=", "0.2em", "0.4em")),
          ),
      ],
    ];
    if (sum.length) {
      const over = () =>
        sum.length > 4 ? mathml("mtext", {}, "an(W) \\ W") : mathml("mrow", {}, ...listed(sum));
      parts.push([
        { sum },
        () =>
          html(
            "span",
            {},
            mathml("math", {}, mathml("msub", {}, mathml("mtext", { class: "sum" }, "Σ"), over())),
          ),
      ]);
    }
    for (const factor of factors) {
      parts.push([
        factor,
        () => html("span", { class: "factor", tabindex: -1 }, ...probability(factor)),
      ]);
    }
    const start = parts.length - factors.length;
    const rest = `× ${omitted} more factors: the whole formula is under Export`;
    if (omitted) parts.push([rest, () => html("span", { class: "muted" }, rest)]);
    const elements = this.parts.show(
      parts,
      ([key]) => JSON.stringify(key),
      ([, make]) => make(),
    );
    requestAnimationFrame(() => this.cue());
    return elements
      .slice(start, start + factors.length)
      .map((element, i) => [element, lightingOf(factors[i])]);
  }
}

export class Formulas {
  /** @param {(text: string, what: string) => void} copy */
  constructor(copy) {
    this.views = new Map([...TITLES.keys()].map((name) => [name, new FormulaView(name, copy)]));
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
    for (const { scope } of this.views.values()) setText(scope, about ? `, on ${about}` : "");
    return [...this.views].flatMap(([name, view]) =>
      view.show(formulas.find((formula) => formula.name === name)),
    );
  }
}
