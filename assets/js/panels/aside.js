// A second graph beside the drawing, lit along with it.

import { button, html, Keyed, set, svg } from "admg/dom.js";
import { Drawing } from "admg/drawing/drawing.js";
import { edgeKey } from "admg/drawing/edge.js";
import { Blocks } from "admg/panels/blocks.js";
import { rich } from "admg/panels/text.js";

const LEAST_WIDTH = 380; // of the view, so that a small graph is not drawn huge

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
    const title = html("div", { class: "title" });
    this.title = new Keyed(title);
    this.blocks = new Blocks(send);
    const notes = html("div", { class: "notes findings", tabindex: 0 }, this.blocks.element);
    const attributes = {
      class: "aside-graph",
      "data-testid": "aside",
      "aria-label": "Second graph",
      hidden: "",
    };
    const wider = button(
      { class: "close", "aria-label": "Wider", title: "Wider", "aria-pressed": "false" },
      () => {
        wider.ariaPressed = `${this.element.classList.toggle("wide")}`;
      },
      "⤢",
    );
    this.element = html("section", attributes, title, wider, this.picture, notes);
    /** @type {SideGraph | null} */
    this.shown = null;
    spotlight.onLight = (lighting) => this.shown && this.drawing.light(this.withOwn(lighting));
    for (const type of ["pointermove", "pointerdown"]) {
      this.picture.addEventListener(type, (event) => {
        event.stopPropagation();
        spotlight.point(this.explanation(event.target));
      });
    }
  }

  /** @param {SideGraph | null} aside @param {Lighting} lighting */
  show(aside, lighting) {
    this.shown = aside;
    set(this.element, { hidden: !aside && "" });
    this.title.show(aside ? [aside.title] : [], JSON.stringify, (text) =>
      html("h2", {}, ...rich(text)),
    );
    this.drawing.show(aside?.picture ?? { vertices: [], edges: [] }, this.withOwn(lighting));
    if (!aside) return this.blocks.show([]);
    this.drawing.noteSize = Math.min(34, Math.max(16, this.drawing.box(44).width / 22));
    this.drawing.annotate();
    const { x, y, width, height } = this.drawing.box(44, this.drawing.notes);
    const spare = Math.max(0, LEAST_WIDTH - width);
    set(this.picture, { viewBox: `${x - spare / 2} ${y} ${width + spare} ${height}` });
    return this.blocks.show(aside.blocks);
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
