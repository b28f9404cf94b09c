// A picture of a graph in SVG, patched where it changes. The canvas, thumbnails and exports use it.

import { colour, Keyed, set, svg } from "admg/dom.js";
import { EdgeView, edgeKey } from "admg/drawing/edge.js";
import { along, boxAround, RADIUS } from "admg/drawing/geometry.js";
import { noteElement, placeNotes } from "admg/drawing/notes.js";
import { regionElement, regionOf } from "admg/drawing/regions.js";
import { VertexView } from "admg/drawing/vertex.js";

/** @type {Lighting} */
export const UNLIT = { marks: [], edges: {}, notes: {} };

const CROWD = 24;
const [LEGIBLE, LEGIBLE_IN_A_HALL] = [14, 20]; // pixels

export class Drawing {
  /** @param {boolean} tagged Only the canvas has the attributes by which programs find its parts. */
  constructor(tagged) {
    this.tagged = tagged;
    const [regions, lines, vertices, tips, notes] = [0, 0, 0, 0, 0].map(() => svg("g"));
    this.layers = { lines, vertices, tips, regions: new Keyed(regions), notes: new Keyed(notes) };
    this.element = svg("g", { class: "drawing" }, regions, lines, vertices, tips, notes);
    /** @type {Map<string, VertexView>} */
    this.vertices = new Map();
    /** @type {Map<string, EdgeView>} */
    this.edges = new Map();
    /** @type {Picture} */
    this.picture = { vertices: [], edges: [] };
    this.lighting = UNLIT;
    /** @type {import("admg/drawing/notes.js").Note[]} */
    this.notes = [];
    this.noteSize = 16;
    /** What is in view, to which notes keep. @type {() => DOMRect | undefined} */
    this.room = () => undefined;
    this.fading = true;
    /** Where a gesture has put things, until Python has heard of it. @type {Map<string, Point>} */
    this.moved = new Map();
    /** @type {Map<string, Route>} */
    this.bent = new Map();
  }

  /** @param {Picture} picture @param {Lighting} lighting */
  show(picture, lighting) {
    this.picture = picture;
    const { vertices, edges, layers } = this;
    this.vertices = new Map();
    for (const data of picture.vertices) {
      const view = vertices.get(data.name) ?? new VertexView(data, this.tagged);
      if (!vertices.delete(data.name)) layers.vertices.append(view.element);
      view.describe(data);
      this.vertices.set(data.name, view);
    }
    this.edges = new Map();
    for (const data of picture.edges) {
      const key = edgeKey(data.id);
      const view = edges.get(key) ?? new EdgeView(data.id, this.tagged);
      if (!edges.delete(key)) {
        layers.lines.append(view.element);
        layers.tips.append(view.tips);
      }
      [view.bent, view.role] = [data.bent ?? false, data.role ?? ""];
      this.edges.set(key, view);
    }
    for (const gone of [...vertices.values(), ...edges.values()]) gone.element.remove();
    for (const gone of edges.values()) gone.tips.remove();
    this.element.classList.toggle("crowded", this.edges.size > CROWD);
    this.position();
    this.light(lighting);
  }

  /** Draw again after a gesture has changed `moved` or `bent`. */
  follow() {
    const { moved } = this;
    this.position(
      moved.size ? ([a, , b]) => this.bent.size > 0 || moved.has(a) || moved.has(b) : undefined,
    );
    this.annotate();
  }

  /** @param {(id: EdgeId) => boolean} affected */
  position(affected = () => true) {
    for (const data of this.picture.vertices) {
      this.vertices.get(data.name)?.place(this.moved.get(data.name) ?? data);
    }
    for (const { id, route } of this.picture.edges) {
      if (!affected(id)) continue;
      const [key, from, to] = [edgeKey(id), this.vertices.get(id[0]), this.vertices.get(id[2])];
      if (from && to)
        this.edges.get(key)?.draw(from, to, this.bent.get(key) ?? route, this.picture.causes);
    }
  }

  /** @param {Lighting} lighting */
  light(lighting) {
    this.lighting = lighting;
    const marks = Map.groupBy(
      lighting.marks.flatMap((mark) => mark.vertices.map((name) => ({ name, mark }))),
      ({ name }) => name,
    );
    // In a crowded picture, the edges of vertices that have no role step back too.
    const crowded = this.fading && this.edges.size > CROWD;
    const faded = new Set();
    for (const [name, view] of this.vertices) {
      const own = (marks.get(name) ?? []).map(({ mark }) => mark);
      const roles = [...new Set(own.map((mark) => mark.role))];
      const coloured = own.filter((mark) => mark.colour != null);
      view.light(roles, coloured.map((mark) => `--${mark.role}: ${colour(mark.colour)}`).join(";"));
      if (roles.includes("faded") || (crowded && marks.size > 2 && !roles.length)) faded.add(name);
    }
    const behind = new Map(this.picture.behind?.map(([id, path]) => [edgeKey(id), path]));
    const roles = new Map(
      Object.entries(lighting.edges).flatMap(([role, ids]) =>
        ids.flatMap((id) => behind.get(edgeKey(id)) ?? [id]).map((id) => [edgeKey(id), role]),
      ),
    );
    for (const [key, view] of this.edges) {
      const dim =
        (roles.size > 0 && !lighting.edges.novel && !lighting.edges.causal && view.id[1]) ||
        faded.has(view.id[0]) ||
        faded.has(view.id[2]);
      view.flag("role", roles.get(key) ?? (dim ? "faded" : view.role));
    }
    this.annotate();
  }

  /** Enlarge notes and short names, as far as they bear, to be read at a scale. @param {number} scale @param {boolean} presenting */
  sizeType(scale, presenting) {
    const least = Math.ceil((presenting ? LEGIBLE_IN_A_HALL : LEGIBLE) / scale);
    this.noteSize = Math.min(presenting ? 44 : 28, Math.max(16, least));
    set(this.element, { style: `--legible: ${least}px` });
    this.annotate();
  }

  annotate() {
    const { marks } = this.lighting;
    const regions = marks.filter((mark) => mark.outlined).map((mark) => regionOf(this, mark));
    this.layers.regions.show(regions, JSON.stringify, regionElement);
    this.notes = placeNotes(this, this.lighting, this.noteSize);
    this.layers.notes.show(this.notes, JSON.stringify, noteElement);
  }

  /** The box that holds the vertices and edges, and what else is given. @param {Point[]} more */
  box(margin = 0, more = []) {
    const bulges = [...this.edges.values()].map((edge) => along(edge.curve, 0.5));
    return boxAround([...this.vertices.values(), ...bulges, ...more], RADIUS + margin);
  }
}

/** A picture by itself, in an SVG element that fits it. @param {Picture} picture @param {Lighting} lighting */
export function still(picture, lighting = UNLIT) {
  const drawing = new Drawing(false);
  drawing.show(picture, lighting);
  const { x, y, width, height } = drawing.box(20, drawing.notes);
  return svg("svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height }, drawing.element);
}
