// A second graph beside the drawing, lit along with it.

import { html, Keyed, set, svg } from "admg/dom.js";
import { Drawing, UNLIT } from "admg/drawing/drawing.js";
import { edgeKey } from "admg/drawing/edge.js";
import { squeezing } from "admg/drawing/geometry.js";
import { Fold } from "admg/layout/fold.js";
import { Blocks } from "admg/panels/blocks.js";
import { rich } from "admg/panels/text.js";

const NEAREST = 1; // so that a small graph is not drawn huge
const IN_A_HALL = 0.8; // the scale at which a class can read names
const MARGIN = 16;

export class Aside {
  /** @param {import("admg/spotlight.js").Spotlight} spotlight @param {(message: Message) => void} send */
  constructor(spotlight, send) {
    this.drawing = new Drawing(false);
    this.drawing.fading = false; // it may have vertices of its own, which never have a role
    this.picture = svg(
      "svg",
      { role: "img", "aria-label": "The second graph" },
      this.drawing.element,
    );
    const title = html("div");
    this.title = new Keyed(title);
    this.blocks = new Blocks(send);
    const notes = html("div", { class: "notes findings", tabindex: 0 }, this.blocks.element);
    this.element = html("section", { class: "aside-graph", "data-testid": "aside" });
    this.fold = new Fold(this.element, "", () => this.draw());
    const heading = html("div", { class: "title" }, this.fold.button, title);
    this.element.append(heading, this.picture, notes);
    /** @type {SideGraph | null} */
    this.shown = null;
    this.lighting = UNLIT;
    this.presenting = false;
    this.size = { width: 0, height: 0 };
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.fit();
    }).observe(this.picture);
    for (const type of ["pointermove", "pointerdown"]) {
      this.picture.addEventListener(type, (event) => {
        event.stopPropagation();
        spotlight.point(this.explanation(event.target));
      });
    }
  }

  /** @param {SideGraph} aside @param {Lighting} lighting @param {boolean} presenting */
  show(aside, lighting, presenting) {
    [this.shown, this.lighting, this.presenting] = [aside, lighting, presenting];
    const [{ textContent: title }] = this.title.show([aside.title], JSON.stringify, (text) =>
      html("h2", {}, ...rich(text)),
    );
    for (const part of [this.element, this.fold.button]) set(part, { "aria-label": title });
    this.fold.suggest(`${title} ${aside.is_news}`, aside.is_news);
    this.draw();
    return this.blocks.show(aside.blocks);
  }

  draw() {
    if (!this.shown || !this.fold.isOpen) return;
    this.drawing.show(this.shown.picture, this.withOwn(this.lighting));
    this.fit();
  }

  fit() {
    const { width, height } = this.size;
    if (!width || !height) return;
    this.squeeze(this.presenting ? width / IN_A_HALL : Infinity);
    const box = this.drawing.box(MARGIN);
    const scale = Math.min(NEAREST, width / box.width, height / (box.height + 50));
    const [w, h] = [width / scale, height / scale];
    const view = new DOMRect(box.x + (box.width - w) / 2, box.y + (box.height - h) / 2, w, h);
    set(this.picture, { viewBox: `${view.x} ${view.y} ${w} ${h}` });
    this.drawing.room = () => view;
    this.drawing.sizeType(scale, this.presenting);
  }

  /** Bring the vertices closer sideways, so that a narrow column shrinks them less. @param {number} width */
  squeeze(width) {
    const { drawing } = this;
    if (width === Infinity && !drawing.moved.size) return;
    const { vertices } = drawing.picture;
    const factor = squeezing(vertices, width - 2 * MARGIN);
    const moved = factor < 1 ? vertices : [];
    drawing.moved = new Map(moved.map(({ name, x, y }) => [name, { x: x * factor, y }]));
    drawing.position();
  }

  /** @param {Lighting} lighting */
  light(lighting) {
    this.lighting = lighting;
    if (this.fold.isOpen) this.drawing.light(this.withOwn(lighting));
  }

  /** Its own edges are lit unless a path is. @param {Lighting} lighting */
  withOwn(lighting) {
    const lit = this.shown?.lit ?? [];
    const own = lit.length > 0 && !Object.values(lighting.edges).flat().length;
    return own ? { ...lighting, edges: { novel: lit } } : lighting;
  }

  /** The lighting of the row that speaks of the edge under the pointer. @param {EventTarget | null} target */
  explanation(target) {
    const edge = [...this.drawing.edges].find(([, view]) =>
      view.element.contains(/** @type {Node} */ (target)),
    );
    const lightings = (this.shown?.blocks ?? []).map(
      (block) => (block.type === "Row" && block.highlight) || null,
    );
    return (
      lightings.find((lighting) => lighting?.edges.path?.some((id) => edgeKey(id) === edge?.[0])) ??
      null
    );
  }
}
