// What lights the canvas: the lens, or a result under the pointer.

import { set } from "admg/dom.js";

export class Spotlight {
  /** @param {import("admg/drawing/drawing.js").Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /** The results on the page, with what each lights. @type {Map<Element, Lighting | undefined>} */
    this.results = new Map();
    /** @type {Lighting | null} */
    this.pointed = null;
    /** @type {string | null} */
    this.linked = null;
    /** The formulas that were scrolled to a linked factor. @type {Element[]} */
    this.scrolled = [];
    /** @type {(lighting: Lighting) => void} */
    this.onLight = () => {};
  }

  get hiding() {
    return !!this.scene?.talk.hiding;
  }

  /** The lighting for a new scene. @param {Scene} scene */
  base(scene) {
    [this.scene, this.pointed] = [scene, null];
    return scene.highlight;
  }

  /** @param {[Element, Lighting | undefined][]} results */
  offer(results) {
    this.results = new Map(results);
    const { linked } = this;
    this.linked = null;
    this.linkTo(linked);
  }

  /** Let the results inside an element light the canvas. @param {HTMLElement} area */
  watch(area) {
    const under = (/** @type {Event} */ event) =>
      event.composedPath().find((target) => this.results.has(/** @type {Element} */ (target)));
    for (const type of ["pointermove", "pointerdown", "focusin"]) {
      area.addEventListener(type, (event) => {
        const result = /** @type {Element | undefined} */ (under(event));
        this.point((result && this.results.get(result)) || null);
      });
    }
    area.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.point(null),
    );
    area.addEventListener("focusout", () => this.point(null));
  }

  /** @param {Lighting | null} lighting */
  point(lighting) {
    if (lighting === this.pointed || !this.scene) return;
    this.pointed = lighting;
    // A fixed vertex has lost edges, so it stays square whatever is pointed at.
    const fixed = this.scene.question.marks.filter(({ role }) => role === "fixed");
    const shown = lighting
      ? { ...lighting, marks: [...fixed, ...lighting.marks] }
      : this.scene.highlight;
    this.drawing.light(shown);
    this.onLight(shown);
  }

  /** Mark the results that have a vertex in their head or their tail. @param {string | null} name */
  linkTo(name) {
    if (name === this.linked) return;
    this.linked = name;
    for (const box of this.scrolled.splice(0)) box.scrollTop = 0;
    for (const [element, lighting] of this.results) {
      if (!element.matches(".factor, .node")) continue;
      const mark = lighting?.marks.find((mark) => name !== null && mark.vertices.includes(name));
      set(element, { "data-linked": mark?.role });
      if (mark?.role === "head" && element.matches(".factor"))
        this.scrolled.push(...bringIntoView(element));
    }
  }
}

/** Scroll only the formula's own box, so that the canvas never moves under the pointer. @param {Element} factor */
function bringIntoView(factor) {
  const box = factor.closest(".equation");
  if (!box || box.scrollHeight <= box.clientHeight) return [];
  const [inner, outer] = [factor.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top;
  return [box];
}
