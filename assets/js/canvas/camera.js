// Which part of the drawing the canvas shows.

const [NEAREST, FARTHEST] = [4, 0.004];
const FINEST_GRID = 16; // pixels. Closer dots are only noise, and slow to paint.
const INSET = { top: 64, bottom: 44, side: 20 }; // clear of the bars that float on the canvas

export class Camera {
  /** @param {SVGSVGElement} surface @param {SVGGElement} world @param {HTMLElement} paper @param {number} grid */
  constructor(surface, world, paper, grid) {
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

  /** @param {DOMRect} box @param {number} nearest */
  fit(box, nearest) {
    const { width, height } = this.surface.getBoundingClientRect();
    const room = { x: width - 2 * INSET.side, y: height - INSET.top - INSET.bottom };
    const scale = Math.max(FARTHEST, Math.min(nearest, room.x / box.width, room.y / box.height));
    const x = width / 2 - (box.x + box.width / 2) * scale;
    this.look(x, INSET.top + room.y / 2 - (box.y + box.height / 2) * scale, scale);
    this.fitted = true;
  }

  /** @param {Point[]} points */
  shows(points, margin = 0, { width, height } = this.surface.getBoundingClientRect()) {
    return points.every((point) => {
      const { x, y } = this.toCanvas(point);
      return x > 0 && y > 0 && x < width - margin && y < height - margin;
    });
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
