// Drawing by keyboard alone: a cursor that goes from vertex to vertex.

import { bending, moving } from "admg/canvas/drags.js";
import { toggled } from "admg/canvas/selection.js";
import { Sketch } from "admg/canvas/sketch.js";
import { set } from "admg/dom.js";
import { distance, ORIGIN } from "admg/drawing/geometry.js";

/** @import { Canvas } from "admg/canvas/canvas.js" */
/** @import { VertexView } from "admg/drawing/vertex.js" */

const STRIDE = 160;

/** The way that an arrow key points. @param {string} key @param {number} length */
export function heading(key, length = 1) {
  const is = (/** @type {string} */ way) => (key === `Arrow${way}` ? length : 0);
  return { x: is("Right") - is("Left"), y: is("Down") - is("Up") };
}

export class Keyboard {
  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {VertexView | undefined} */
    this.cursor = undefined;
    /** @type {Sketch | undefined} */
    this.sketch = undefined;
    this.way = { x: 1, y: 0 };
    this.expecting = false;
    canvas.surface.addEventListener("focus", () => {
      if (!this.cursor && canvas.surface.matches(":focus-visible")) this.go("");
    });
    canvas.surface.addEventListener("blur", () => this.cancel());
  }

  /** @param {VertexView | undefined} vertex */
  moveTo(vertex) {
    const { canvas } = this;
    if (this.cursor) set(this.cursor.element, { "data-cursor": false });
    this.cursor = vertex;
    canvas.spotlight.linkTo(vertex?.name ?? null);
    if (!vertex) return;
    set(vertex.element, { "data-cursor": true });
    canvas.announce(`Vertex ${vertex.name} ${vertex.element.dataset.roles}`);
    if (!canvas.camera.shows([vertex])) {
      const [from, to] = [vertex, canvas.camera.centre()].map((p) => canvas.camera.toCanvas(p));
      canvas.camera.pan(to.x - from.x, to.y - from.y);
    }
    this.sketch?.aim(vertex, false);
  }

  /** The pointer has taken over. */
  rest() {
    this.cancel();
    this.moveTo(undefined);
  }

  cancel() {
    this.sketch?.cancel();
    this.sketch = undefined;
  }

  /** After a new scene, go to a vertex that was just made or renamed. @param {Set<string>} before */
  carryOver(before) {
    const { vertices } = this.canvas.drawing;
    if (!this.cursor && !this.expecting) return;
    const fresh = [...vertices.values()].filter(({ name }) => !before.has(name));
    if (fresh.length === 1) this.moveTo(fresh[0]);
    else if (this.cursor && !vertices.has(this.cursor.name)) this.moveTo([...vertices.values()][0]);
    if (this.cursor) this.expecting = false;
  }

  /** @param {string} key */
  go(key) {
    const { cursor } = this;
    const all = [...this.canvas.drawing.vertices.values()];
    if (!cursor) return this.moveTo(all[0]);
    const way = heading(key);
    this.way = way;
    const ahead = (/** @type {Point} */ p) => (p.x - cursor.x) * way.x + (p.y - cursor.y) * way.y;
    const cost = (/** @type {Point} */ p) => 3 * distance(p, cursor) - 2 * ahead(p);
    const [next] = all.filter((v) => ahead(v) > 0).sort((u, v) => cost(u) - cost(v));
    if (next) this.moveTo(next);
  }

  pick() {
    const { canvas, cursor, sketch } = this;
    this.sketch = undefined;
    if (sketch) sketch.finish();
    else if (cursor && canvas.clickAction) {
      canvas.wire.send({ do: "act", action: canvas.clickAction, vertices: [cursor.name] });
    } else if (cursor) canvas.wire.send({ do: "pick", vertex: cursor.name });
  }

  /** A new vertex lies the way of the last arrow key, or turns aside where that place is taken. */
  add() {
    const { canvas, cursor, sketch, way } = this;
    const spots = [1, 2, 3].flatMap((n) =>
      [way, { x: -way.y, y: way.x }, { x: way.y, y: -way.x }].map((turn) => ({
        x: (cursor?.x ?? 0) + turn.x * n * (STRIDE + (cursor?.stretch ?? 0)),
        y: (cursor?.y ?? 0) + turn.y * n * STRIDE,
      })),
    );
    const free = spots.find((spot) => !canvas.vertexAt(spot, 40)) ?? spots[0];
    const at = cursor ? free : canvas.camera.centre();
    this.expecting = true;
    if (!sketch) return canvas.wire.send({ do: "add", at: [at.x, at.y] });
    sketch.aim(at, false);
    this.pick();
  }

  connect() {
    const { canvas, cursor } = this;
    this.cancel();
    if (!cursor) return;
    this.sketch = new Sketch(canvas, cursor);
    this.sketch.aim(cursor, false);
    canvas.announce("Go to the other end and press Enter, or press N for a new vertex.", true);
  }

  select() {
    const { selection } = this.canvas;
    if (this.cursor) selection.replace(toggled(selection.vertices, this.cursor.name));
  }

  nextEdge() {
    const { canvas, cursor } = this;
    const own = [...canvas.drawing.edges].filter(
      ([, { id }]) => id[1] && [id[0], id[2]].includes(cursor?.name ?? ""),
    );
    const next = own[own.findIndex(([key]) => canvas.selection.edges.has(key)) + 1];
    canvas.selection.replace([], next ? [next[0]] : []);
    if (next) canvas.announce(`Edge ${next[1].id.join(" ")}`);
  }

  /** @param {string} key */
  nudge(key) {
    const [name = this.cursor?.name] = this.canvas.selection.vertices;
    if (name == null) return;
    const drag = moving(this.canvas, name, ORIGIN, true);
    drag.move(heading(key, this.canvas.camera.grid / 2));
    drag.finish();
  }

  /** @param {number} side */
  bend(side) {
    for (const edge of this.canvas.selection.edgeViews) {
      const [a, , b] = edge.curve;
      const step = (15 * side) / (distance(a, b) || 1);
      const drag = bending(this.canvas, edge, ORIGIN, true);
      drag.move({ x: (a.y - b.y) * step, y: (b.x - a.x) * step });
      drag.finish();
    }
  }
}
