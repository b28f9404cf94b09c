// The outline around a set of vertices: their shapes, swollen, and joined by bands.

import { colour, svg } from "admg/dom.js";
import { along, axisPath, curveOf, curvePath, distance, outside } from "admg/drawing/geometry.js";

/** @import { Drawing } from "admg/drawing/drawing.js" */
/** @import { Curve } from "admg/drawing/geometry.js" */
/** @import { VertexView } from "admg/drawing/vertex.js" */
/** @typedef {{pills: string, bands: string, floors: string[], colour?: number}} Region */

const DETOURS = [0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75];
const [MOST_TO_JOIN, MOST_TO_FLOOR] = [60, 8];
const STOPS = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** @param {Drawing} drawing @param {Mark} mark @returns {Region} */
export function regionOf(drawing, mark) {
  const members = mark.vertices.flatMap((name) => drawing.vertices.get(name) ?? []);
  let bands = "";
  /** By the names of their ends, both ways. @type {Map<string, Curve>} */
  const curves = new Map();
  if (members.length > 1) {
    // Bands follow the ↔ and — that are drawn. Blobs still apart are then joined.
    const blob = new Map(members.map((member) => [member.name, [member]]));
    for (const { id, curve } of drawing.edges.values()) {
      if (!["<->", "--"].includes(id[1]) || !blob.has(id[0]) || !blob.has(id[2])) continue;
      bands += curvePath(curve);
      curves
        .set(`${id[0]}\n${id[2]}`, curve)
        .set(`${id[2]}\n${id[0]}`, [curve[2], curve[1], curve[0]]);
      merge(blob, id[0], id[2]);
    }
    if (members.length <= MOST_TO_JOIN) bands += joins(drawing, members, blob);
  }
  const floors = members.length <= MOST_TO_FLOOR ? triangles(drawing, members, curves) : [];
  return { pills: members.map(axisPath).join(""), bands, floors, colour: mark.colour };
}

/** The inside of each triangle of bands, which would show as a sliver, unless a stranger is there.
 * @param {Drawing} drawing @param {VertexView[]} members @param {Map<string, Curve>} curves */
function triangles(drawing, members, curves) {
  const triples = members.flatMap((a, i) =>
    members.slice(0, i).flatMap((b, j) => members.slice(0, j).map((c) => [a, b, c])),
  );
  return triples.flatMap((ends) => {
    const sides = ends.map((end, i) => curves.get(`${end.name}\n${ends[(i + 1) % 3].name}`));
    if (!sides.every((side) => !!side)) return [];
    const corners = sides.flatMap((side) => STOPS.map((t) => along(side, t)));
    const others = [...drawing.vertices.values()].filter((vertex) => !members.includes(vertex));
    if (others.some((other) => encloses(corners, other))) return [];
    return corners.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");
  });
}

/** By the number of sides that a ray from the point crosses. @param {Point[]} corners @param {Point} point */
function encloses(corners, { x, y }) {
  const crossed = corners.filter((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}

/** The rim is a wider stroke under the fill. @param {Region} region */
export function regionElement({ pills, bands, floors, colour: index }) {
  return svg(
    "g",
    { class: "region", style: `--colour: ${colour(index)}` },
    ...["rim", "fill"].flatMap((layer) => [
      bands && svg("path", { class: `${layer} bands`, d: bands }),
      svg("path", { class: `${layer} pills`, d: pills }),
    ]),
    ...floors.map((points) => svg("polygon", { class: "floor", points })),
  );
}

/** @param {Map<string, VertexView[]>} blob @param {string} a @param {string} b */
function merge(blob, a, b) {
  const [one = [], other = []] = [blob.get(a), blob.get(b)];
  if (one === other) return false;
  const [small, large] = one.length < other.length ? [one, other] : [other, one];
  for (const member of small) blob.set(member.name, large);
  large.push(...small);
  return true;
}

/** @param {Drawing} drawing @param {VertexView[]} members @param {Map<string, VertexView[]>} blob */
function joins(drawing, members, blob) {
  if (blob.get(members[0].name)?.length === members.length) return "";
  const others = [...drawing.vertices.values()].filter((vertex) => !blob.has(vertex.name));
  const pairs = members.flatMap((a, i) => members.slice(i + 1).map((b) => [a, b]));
  pairs.sort((p, q) => distance(p[0], p[1]) - distance(q[0], q[1]));
  let path = "";
  for (const [a, b] of pairs) {
    if (!merge(blob, a.name, b.name)) continue;
    const curves = DETOURS.map((across) => curveOf(a, b, [0, 0, 0.5, across]));
    const clear = curves.find((curve) =>
      [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8].every((t) => {
        const point = along(curve, t);
        return others.every((other) => outside(other, point) > 24);
      }),
    );
    path += curvePath(clear ?? curves[0]);
  }
  return path;
}
