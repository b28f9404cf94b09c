// A few words beside a vertex, or the letter of its set, on whichever side has least in the way.

import { colour, svg, textWidth } from "admg/dom.js";
import { along, outside, RADIUS } from "admg/drawing/geometry.js";

/** @import { Drawing } from "admg/drawing/drawing.js" */
/** @import { Shape } from "admg/drawing/geometry.js" */
/** @typedef {Point & {text: string, stretch: number, radius: number, ink?: string}} Note */

const MOST_TO_PLACE = 40;
const NEAR_PLACES = 8;
const STOPS = Array.from({ length: 15 }, (_, i) => (i + 1) / 16);

/** @param {Drawing} drawing @param {Lighting} lighting @param {number} size */
export function placeNotes(drawing, { marks, notes }, size) {
  /** @type {{name: string, text: string, ink?: string}[]} */
  const wanted = [
    ...marks
      .filter(({ role }) => role.length === 1)
      .flatMap((mark) =>
        mark.vertices.map((name) => ({
          name,
          text: mark.role.toUpperCase(),
          ink: colour(mark.colour),
        })),
      ),
    ...Object.entries(notes).map(([name, text]) => ({ name, text })),
    ...[...drawing.vertices.values()]
      .filter(({ levels }) => levels > 2)
      .map(({ name, levels }) => ({ name, text: `${levels} levels` })),
  ];
  const careful = wanted.length > 0 && wanted.length <= MOST_TO_PLACE;
  const lines = careful ? [...drawing.edges.values()] : [];
  const points = lines.flatMap(({ curve }) => STOPS.map((t) => along(curve, t)));
  /** @type {Shape[]} */
  const solids = careful ? [...drawing.vertices.values()] : [];
  const room = drawing.room();
  return wanted.flatMap(({ name, text, ink }) => {
    const vertex = drawing.vertices.get(name);
    if (!vertex) return [];
    const radius = ink ? 0.75 * size : size / 2;
    const stretch = ink ? 0 : textWidth(text, size) / 2;
    const [across, up] = [vertex.stretch + 2 * stretch + 3 * (RADIUS + size), 3 * (RADIUS + size)];
    const isNear = (/** @type {Point} */ { x, y }, wide = 0, high = 0) =>
      Math.abs(y - vertex.y) < up + high && Math.abs(x - vertex.x) < across + wide;
    const near = points.filter((point) => isNear(point));
    const neighbours = solids.filter((solid) => isNear(solid, solid.stretch + RADIUS, RADIUS));
    const view = room && holds(room, vertex) ? room : undefined;
    const half = ink ? radius : stretch + 4;
    const options = offsets(vertex.stretch, stretch, radius, !!ink).map(([dx, dy]) => {
      const [x, y] = [vertex.x + dx, vertex.y + dy];
      const slid = view ? Math.max(view.left + half, Math.min(view.right - half, x)) : x;
      return { text, ink, stretch, radius, x: slid, y };
    });
    const costs = options.map(
      (note, i) =>
        (i < NEAR_PLACES ? 0 : 8) +
        near.filter((point) => outside(note, point) < 10).length +
        (view && !holds(view, note, radius) ? 30 : 0) +
        20 * neighbours.filter((solid) => overlap(note, solid)).length,
    );
    const best = options[costs.indexOf(Math.min(...costs))];
    if (careful) solids.push(best);
    return best;
  });
}

/** @param {Note} note */
export function noteElement({ x, y, text, radius, ink }) {
  const style = ink && `--colour: ${ink}`;
  return svg(
    "text",
    { class: ink ? "note badge" : "note", x, y, style, "font-size": 2 * radius },
    text,
  );
}

/** Places around a vertex, best first. @param {number} own @param {number} half @param {number} radius @param {boolean} corners */
function offsets(own, half, radius, corners) {
  const both = (/** @type {number} */ n) => [-n, n];
  const [dx, dy] = [own + RADIUS + 18 + half, RADIUS + 16 + radius];
  const slant = corners ? [own + RADIUS + radius + 3, RADIUS + 0.7 * radius] : [half + 8, dy];
  const diagonal = both(slant[1]).flatMap((y) => both(slant[0]).map((x) => [x, y]));
  const straight = [...both(dy).map((y) => [0, y]), ...both(dx).map((x) => [x, 0])];
  const further = both(dy + 2 * radius + 4).map((y) => [0, y]);
  return [...(corners ? [...diagonal, ...straight] : [...straight, ...diagonal]), ...further];
}

/** @param {DOMRect} box @param {Point} point */
function holds({ left, right, top, bottom }, { x, y }, above = 0) {
  return x >= left && x <= right && y - above >= top && y + above <= bottom;
}

/** @param {Shape} a @param {Shape} b */
function overlap(a, b) {
  return outside({ ...a, stretch: a.stretch + b.stretch }, b) < (b.radius ?? RADIUS);
}
