// Which part of the drawing the canvas shows.

import { boxAround, RADIUS } from "admg/drawing/geometry.js";

const [NEAREST, FARTHEST] = [4, 0.004];
const FINEST_GRID = 16; // pixels. Closer dots are only noise, and slow to paint.

export class Camera {
  /** @param {SVGSVGElement} surface @param {SVGGElement} world @param {HTMLElement} paper @param {HTMLElement} clearing what the bars leave free @param {number} grid */
  constructor(surface, world, paper, clearing, grid) {
    this.clearing = clearing;
    /** The clearing in the canvas's own pixels. It is kept, so that an edit need not measure. */
    this.room = new DOMRect();
    this.surface = surface;
    this.world = world;
    this.paper = paper;
    this.grid = grid;
    this.x = this.y = 0;
    this.scale = 1;
    /** Whether the view is still as `fit` left it, and so should be fitted again on a resize. */
    this.fitted = false;
  }

  /** @param {{clientX: number, clientY: number}} event */
  toWorld({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.scale, y: (clientY - top - this.y) / this.scale };
  }

  /** From the drawing to the canvas's own pixels. @param {Point} point */
  toCanvas({ x, y }) {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  centre() {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return this.toWorld({ clientX: left + width / 2, clientY: top + height / 2 });
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.look(this.x + dx, this.y + dy, this.scale);
  }

  /** @param {number} factor @param {Point} about */
  zoom(factor, about = this.centre()) {
    const scale = Math.min(NEAREST, Math.max(FARTHEST, this.scale * factor));
    const { x, y } = this.toCanvas(about);
    this.look(x - about.x * scale, y - about.y * scale, scale);
  }

  measure() {
    const [outer, inner] = [this.surface, this.clearing].map((e) => e.getBoundingClientRect());
    this.room = new DOMRect(inner.x - outer.x, inner.y - outer.y, inner.width, inner.height);
  }

  /** The part of the drawing that is in view, and clear of the bars. */
  get view() {
    const { room, x, y, scale } = this;
    const pixels = [room.x - x, room.y - y, room.width, room.height];
    return new DOMRect(...pixels.map((n) => n / scale));
  }

  /** @param {DOMRect} box @param {number} nearest */
  scaleFor({ width, height }, nearest) {
    const { room } = this;
    return Math.max(FARTHEST, Math.min(nearest, room.width / width, room.height / height));
  }

  /** @param {DOMRect} box @param {number} nearest */
  fit(box, nearest) {
    this.measure();
    const [{ room }, scale] = [this, this.scaleFor(box, nearest)];
    const x = room.x + room.width / 2 - (box.x + box.width / 2) * scale;
    this.look(x, room.y + room.height / 2 - (box.y + box.height / 2) * scale, scale);
    this.fitted = true;
  }

  /** Bring a box into view, with the least change. @param {DOMRect} box */
  include(box) {
    const [{ room }, scale] = [this, this.scaleFor(box, this.scale)];
    this.look(
      Math.max(room.left - box.left * scale, Math.min(room.right - box.right * scale, this.x)),
      Math.max(room.top - box.top * scale, Math.min(room.bottom - box.bottom * scale, this.y)),
      scale,
    );
  }

  /** Whether vertices are in view, and clear of the bars. @param {(Point & {stretch: number})[]} vertices */
  shows(vertices) {
    const [{ view }, box] = [this, boxAround(vertices, RADIUS)];
    const across = box.left >= view.left && box.right <= view.right;
    return across && box.top >= view.top && box.bottom <= view.bottom;
  }

  /** @param {number} x @param {number} y @param {number} scale */
  look(x, y, scale) {
    [this.x, this.y, this.scale, this.fitted] = [x, y, scale, false];
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    const cell = this.grid * scale;
    this.paper.hidden = cell < FINEST_GRID;
    this.paper.style.backgroundSize = `${cell}px ${cell}px`;
    this.paper.style.backgroundPosition = `${x - cell / 2}px ${y - cell / 2}px`;
  }
}
