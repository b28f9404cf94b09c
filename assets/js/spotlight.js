// What lights the canvas: the lens, or a result under the pointer. It also hides results from a class.

import { set } from "admg/dom.js";

export class Spotlight {
  /** @param {import("admg/drawing/drawing.js").Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /** The results on the page, in the order in which they are revealed. @type {Map<Element, Lighting | undefined>} */
    this.results = new Map();
    /** @type {Lighting | null} */
    this.pointed = null;
    /** @type {string | null} */
    this.linked = null;
    this.hiding = false;
    /** @type {WeakSet<Element>} */
    this.revealed = new WeakSet();
    /** What the last result to be revealed shows. @type {Lighting | undefined} */
    this.told = undefined;
    this.asked = "";
    /** @type {(lighting: Lighting) => void} */
    this.onLight = () => {};
  }

  /** The lighting for a new scene. A new question hides the results again. @param {Scene} scene */
  base(scene) {
    const { picture, question, lens, presenting } = scene;
    this.hiding &&= presenting;
    const shape = presenting && [
      picture.vertices.map((v) => v.name),
      picture.edges.map((e) => e.id),
    ];
    const asked = JSON.stringify([shape, question, lens]);
    if (asked !== this.asked) [this.revealed, this.told] = [new WeakSet(), undefined];
    else if (this.told) this.told = scene.highlight;
    [this.scene, this.asked, this.pointed] = [scene, asked, null];
    return this.resting(scene);
  }

  /** @param {Scene} scene */
  resting(scene) {
    return this.hiding ? (this.told ?? scene.question) : scene.highlight;
  }

  /** @param {[Element, Lighting | undefined][]} results */
  offer(results) {
    this.results = new Map(results);
    this.veil();
    const { linked } = this;
    this.linked = null;
    this.linkTo(linked);
  }

  /** Let the results inside an element light the canvas, and be revealed by a click. @param {HTMLElement} area */
  watch(area) {
    const under = (/** @type {Event} */ event) =>
      event.composedPath().find((target) => this.results.has(/** @type {Element} */ (target)));
    for (const type of ["pointermove", "pointerdown", "focusin"]) {
      area.addEventListener(type, (event) => {
        const result = /** @type {Element | undefined} */ (under(event));
        this.point((result && !this.isVeiled(result) && this.results.get(result)) || null);
      });
    }
    area.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.point(null),
    );
    area.addEventListener("focusout", () => this.point(null));
    const reveal = (/** @type {Event} */ event) => {
      const result = /** @type {Element | undefined} */ (under(event));
      if (!result || !this.isVeiled(result)) return;
      event.stopPropagation();
      this.reveal(result);
    };
    area.addEventListener("click", reveal, { capture: true });
  }

  /** @param {Lighting | null} lighting */
  point(lighting) {
    if (lighting === this.pointed || !this.scene) return;
    this.pointed = lighting;
    this.light(lighting ?? this.resting(this.scene));
  }

  /** Mark the results that have a vertex in their head or their tail. @param {string | null} name */
  linkTo(name) {
    if (name === this.linked) return;
    this.linked = name;
    for (const [element, lighting] of this.results) {
      if (!element.matches(".factor, .node")) continue;
      const mark = lighting?.marks.find((mark) => name !== null && mark.vertices.includes(name));
      set(element, { "data-linked": mark?.role });
      if (mark?.role === "head" && element.matches(".factor")) bringIntoView(element);
    }
  }

  /** @param {Element} result */
  isVeiled(result) {
    return this.hiding && !this.revealed.has(result);
  }

  get hasMore() {
    return [...this.results.keys()].some((result) => this.isVeiled(result));
  }

  toggleHiding() {
    this.hiding = !this.hiding && !!this.scene?.presenting;
    [this.revealed, this.told] = [new WeakSet(), undefined];
    this.refresh();
  }

  /** Reveal one result, or else the next. @param {Element | undefined} result */
  reveal(result = [...this.results.keys()].find((other) => this.isVeiled(other))) {
    if (!result) return;
    this.revealed.add(result);
    const own = result.matches(".row, .node, .factor") && this.results.get(result);
    this.told = (this.hasMore && own) || this.scene?.highlight;
    this.refresh();
    result.scrollIntoView({ block: "nearest" });
  }

  refresh() {
    this.veil();
    this.pointed = null;
    if (this.scene) this.light(this.resting(this.scene));
  }

  /** @param {Lighting} lighting */
  light(lighting) {
    this.drawing.light(lighting);
    this.onLight(lighting);
  }

  veil() {
    for (const result of this.results.keys()) {
      const veiled = this.isVeiled(result);
      const label = veiled && result.matches("button") && "Reveal a hidden result";
      set(result, { "data-veiled": veiled, "aria-label": label });
    }
  }
}

/** Scroll only the formula's own box, so that the canvas never moves under the pointer. @param {Element} factor */
function bringIntoView(factor) {
  const box = factor.closest(".equation");
  if (!box || box.scrollHeight <= box.clientHeight) return;
  const [inner, outer] = [factor.getBoundingClientRect(), box.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top;
}
