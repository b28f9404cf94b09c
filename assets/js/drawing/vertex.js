// One vertex as it is drawn.

import { set, svg, textWidth } from "admg/dom.js";
import { RADIUS } from "admg/drawing/geometry.js";

const [FONT_SIZE, LARGEST] = [25, 44];

export class VertexView {
  /** @param {VertexData} data @param {boolean} tagged */
  constructor({ name, stretch }, tagged) {
    this.name = name;
    this.x = this.y = Number.NaN;
    const half = textWidth(name, FONT_SIZE) / 2;
    this.stretch = Math.max(stretch, Math.round(half + 8 - RADIUS));
    const fitting = Math.min(LARGEST, (FONT_SIZE * (this.stretch + RADIUS - 5)) / half);
    this.levels = 2;
    this.element = svg(
      "g",
      { class: "vertex", "data-vertex": tagged && name, "data-roles": "" },
      this.outline("ring", 8),
      this.outline("body", 0),
      svg("text", { class: "name", style: `--fitting: ${Math.floor(fitting)}px` }, name),
    );
  }

  /** @param {string} name @param {number} margin */
  outline(name, margin) {
    const [r, half] = [RADIUS + margin, RADIUS + margin + this.stretch];
    return svg("rect", { class: name, x: -half, y: -r, width: 2 * half, height: 2 * r, rx: r });
  }

  /** @param {Point} point */
  place({ x, y }) {
    if (x === this.x && y === this.y) return;
    [this.x, this.y] = [x, y];
    set(this.element, { transform: `translate(${x} ${y})` });
  }

  /** @param {VertexData} data */
  describe({ levels, hidden, selected }) {
    set(this.element, { "data-hidden": hidden, "data-selected-on": selected });
    const frame = this.element.querySelector(".frame");
    if (!selected) frame?.remove();
    else if (!frame) this.element.querySelector(".body")?.after(this.outline("frame", -4.5));
    this.levels = levels;
  }

  /** @param {string[]} roles @param {string} style */
  light(roles, style) {
    set(this.element, { "data-roles": roles.join(" "), style: style || null });
  }
}
