// One edge as it is drawn. Its arrowheads are in a layer of their own, above every vertex.

import { set, svg } from "admg/dom.js";
import { along, arrow, curveOf, ORIGIN } from "admg/drawing/geometry.js";

/** @import { Curve, Shape } from "admg/drawing/geometry.js" */

const CAUSE_RADIUS = 13;
const CLASSES = new Map([
  ["->", "directed"],
  ["<->", "bidirected"],
  ["--", "undirected"],
]);

/** @param {EdgeId} id */
export const edgeKey = (id) => id.join("\n");

export class EdgeView {
  /** @param {EdgeId} id */
  constructor(id, tagged = false) {
    this.id = id;
    this.bent = false;
    this.role = "";
    this.drawn = "";
    /** @type {Curve} */
    this.curve = [ORIGIN, ORIGIN, ORIGIN];
    const kind = `edge ${CLASSES.get(id[1]) ?? "link"}`;
    this.line = svg("path", { class: "line" });
    this.grip = svg("path", { class: "grip" });
    this.handle = svg("circle", { class: "handle", r: CAUSE_RADIUS });
    this.tips = svg("path", { class: `tips ${kind}` });
    const attributes = { class: kind, "data-edge": tagged && !!id[1] && id.join("") };
    this.element = svg("g", attributes, this.grip, this.line, this.handle);
  }

  /** With `causes`, ↔ is two arrows from a hidden parent. @param {Shape} from @param {Shape} to @param {Route} route */
  draw(from, to, route, causes = false) {
    const kind = this.id[1];
    const split = causes && kind === "<->";
    const state = `${from.x} ${from.y} ${to.x} ${to.y} ${route} ${split} ${kind}`;
    if (state === this.drawn) return;
    this.drawn = state;
    this.curve = curveOf(from, to, route);
    const middle = { ...along(this.curve, 0.5), stretch: 0, radius: CAUSE_RADIUS };
    const [a, , b] = this.curve;
    const arrows = split
      ? [
          arrow([middle, along(this.curve, 0, 0.5), a], [middle, from], [false, true]),
          arrow([middle, along(this.curve, 0.5, 1), b], [middle, to], [false, true]),
        ]
      : [arrow(this.curve, [from, to], [kind.startsWith("<"), kind.endsWith(">")])];
    const d = arrows.map((part) => part.line).join("");
    set(this.line, { d });
    set(this.grip, { d });
    set(this.tips, { d: arrows.map((part) => part.tips).join("") });
    set(this.handle, { cx: middle.x, cy: middle.y, class: split ? "handle cause" : "handle" });
  }

  /** @param {string} name @param {string | boolean | null} value */
  flag(name, value) {
    for (const part of [this.element, this.tips]) set(part, { [`data-${name}`]: value || null });
  }
}
