// An edge while it is being drawn, by pointer or by keys, and what Python says it would do.

import { set, setText, svg } from "admg/dom.js";
import { EdgeView } from "admg/drawing/edge.js";
import { distance, RADIUS } from "admg/drawing/geometry.js";

/** @import { Canvas } from "admg/canvas/canvas.js" */
/** A vertex, or a point where one would be made. @typedef {Point & {name?: string, stretch?: number}} End */

export class Sketch {
  /** @param {Canvas} canvas @param {End} source */
  constructor(canvas, source) {
    this.canvas = canvas;
    this.source = this.target = source;
    this.kind = "";
    this.asked = "";
    this.edge = new EdgeView(["", "", ""]);
    this.ends = [0, 1].map(() => svg("circle", { class: "ghost", r: RADIUS }));
    this.label = svg("text", { class: "note", "data-testid": "preview" });
    this.element = svg("g", { class: "sketch" }, ...this.ends, this.label);
    canvas.world.append(this.element);
  }

  get isEdge() {
    return distance(this.source, this.target) > (this.target.name ? 0 : RADIUS);
  }

  /** @param {End} target @param {boolean} swapped whether it is of the tool's other kind */
  aim(target, swapped) {
    const { source, canvas } = this;
    const arrow = (canvas.tool === "bidirected") !== swapped ? "<->" : "->";
    const kind = canvas.tool === "undirected" && !swapped ? "--" : arrow;
    if (kind !== this.kind) {
      for (const part of [this.edge.element, this.edge.tips]) part.remove();
      this.edge = new EdgeView(["", kind, ""]);
      this.label.before(this.edge.element, this.edge.tips);
    }
    [this.target, this.kind] = [target, kind];
    const [from, to] = [source, target].map(({ x, y, stretch = 0, name }, i) => {
      set(this.ends[i], { cx: x, cy: y, visibility: name == null ? null : "hidden" });
      return { x, y, stretch };
    });
    // Once it has found a vertex it arches, clear of the edges that are there.
    this.edge.draw(from, to, [0, 0, 0.5, source.name && target.name ? 0.3 : 0]);
    this.edge.flag("role", this.isEdge ? "" : "unborn");
    const size = 17 / Math.min(1, canvas.camera.scale);
    set(this.label, { x: to.x, y: to.y - RADIUS - size - 4, "font-size": size });
    this.probe();
  }

  async probe() {
    const { canvas } = this;
    const question = this.isEdge ? JSON.stringify([this.target.name, this.kind]) : "";
    if (question === this.asked) return;
    this.asked = question;
    this.tell({ label: "" });
    if (!question || canvas.wire.waiting.length) return;
    const answer = await canvas.wire.ask({ ...this.message(), do: "probe" });
    if (question === this.asked) this.tell(/** @type {{label: string}} */ (answer));
  }

  /** @param {{label: string, cycle?: EdgeId[], count?: boolean}} answer */
  tell({ label, cycle, count }) {
    const { canvas } = this;
    setText(this.label, count && canvas.spotlight.hiding ? "" : label);
    set(this.element, { "data-refused": !!cycle });
    const vertices = cycle?.flatMap(([a, , b]) => [a, b]) ?? [];
    const marks = [{ role: "cycle", vertices }];
    canvas.spotlight.point(cycle ? { marks, edges: { cycle }, notes: {} } : null);
  }

  message() {
    const told = (/** @type {End} */ { name, x, y }) =>
      name == null ? [Math.round(x), Math.round(y)] : this.canvas.nameOf({ name, x, y });
    return { do: "connect", source: told(this.source), kind: this.kind, target: told(this.target) };
  }

  /** It stays until the edge itself is drawn, so that nothing blinks in between. */
  finish() {
    if (!this.isEdge) return this.cancel();
    const { wire, standIns } = this.canvas;
    this.asked = "";
    wire.inOrder(() => {
      wire.send(this.message());
      standIns.set(this.element, wire.awaited);
    });
  }

  cancel() {
    this.asked = "";
    this.element.remove();
    this.canvas.spotlight.point(null);
  }
}
