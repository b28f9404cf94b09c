// A few words beside a vertex, on whichever side has least in the way.

import { svg, textWidth } from "admg/dom.js";
import { along, outside, RADIUS } from "admg/drawing/geometry.js";

/** @import { Drawing } from "admg/drawing/drawing.js" */
/** @typedef {Point & {text: string, stretch: number, radius: number}} Note */

const MOST_TO_PLACE = 40;
const STOPS = Array.from({ length: 15 }, (_, i) => (i + 1) / 16);

/** @param {Drawing} drawing @param {Record<string, string>} notes @param {number} size */
export function placeNotes(drawing, notes, size) {
  const entries = Object.entries(notes);
  const careful = entries.length > 0 && entries.length <= MOST_TO_PLACE;
  const ink = careful ? [...drawing.edges.values()] : [];
  const points = ink.flatMap(({ curve }) => STOPS.map((t) => along(curve, t)));
  /** @type {import("admg/drawing/geometry.js").Shape[]} */
  const solids = careful ? [...drawing.vertices.values()] : [];
  /** @type {Note[]} */
  const placed = [];
  for (const [name, text] of entries) {
    const vertex = drawing.vertices.get(name);
    if (!vertex) continue;
    const half = textWidth(text, size) / 2;
    const [dx, dy] = [vertex.stretch + RADIUS + 18 + half, RADIUS + 16 + size / 2];
    const options = [
      [0, -dy],
      [0, dy],
      [dx, 0],
      [-dx, 0],
      ...[-dy, dy].flatMap((y) => [half + 8, -half - 8].map((x) => [x, y])),
    ].map(([x, y]) => ({
      text,
      x: vertex.x + x,
      y: vertex.y + y,
      stretch: half,
      radius: size / 2,
    }));
    const costs = options.map(
      (note) =>
        points.filter((point) => outside(note, point) < 8).length +
        20 *
          solids.filter(
            (solid) =>
              outside({ ...note, stretch: half + solid.stretch }, solid) < (solid.radius ?? RADIUS),
          ).length,
    );
    const best = options[costs.indexOf(Math.min(...costs))];
    placed.push(best);
    if (careful) solids.push(best);
  }
  return placed;
}

/** @param {Note} note */
export function noteElement({ x, y, text, radius }) {
  return svg("text", { class: "note", x, y, "font-size": 2 * radius }, text);
}
