// The canvas: the drawing under a camera, with a tool, a selection, and ways to point at it.

import { Camera } from "admg/canvas/camera.js";
import { Keyboard } from "admg/canvas/keyboard.js";
import { Pointer } from "admg/canvas/pointer.js";
import { Selection } from "admg/canvas/selection.js";
import { html, set, setText, svg } from "admg/dom.js";
import { Drawing } from "admg/drawing/drawing.js";
import { boxAround, outside, RADIUS } from "admg/drawing/geometry.js";
import { Spotlight } from "admg/spotlight.js";

/** @import { VertexView } from "admg/drawing/vertex.js" */

const HINTS = new Map([
  ["directed", "Drag to draw an edge"],
  ["bidirected", "Drag to draw an edge"],
  ["undirected", "Drag to join two vertices that have no arrowhead"],
  ["move", "Drag to move, bend or select"],
  ["erase", "Click a vertex or an edge to erase it"],
  ["latent", "Click a vertex to make it hidden, or observed again"],
  ["selected", "Click a vertex that the sample was selected on, or observe it again"],
]);
/** The action of each tool that works by clicks. */
const CLICKS = new Map([
  ["erase", "delete"],
  ["latent", "conceal"],
  ["selected", "condition"],
]);
/** Around the vertices: room for outlines, and above and below for notes too. */
const MARGIN = { beside: 15, above: 38 };
const LEAP = 100; // pixels of width, gained or lost at once, after which the drawing is fitted anew
export const TOOLS = [...HINTS.keys()];

export class Canvas extends EventTarget {
  /** @param {import("admg/wire.js").Wire} wire @param {Setup} setup @param {boolean} standalone */
  constructor(wire, setup, standalone) {
    super();
    this.wire = wire;
    this.standalone = standalone;
    this.tool = "directed";
    /** @type {Scene | undefined} */
    this.scene = undefined;
    this.drawing = new Drawing(true);
    /** Sketches of edges, each with the number of its message. @type {Map<Element, number>} */
    this.standIns = new Map();
    this.spotlight = new Spotlight(this.drawing);
    this.world = svg("g", {}, this.drawing.element);
    this.surface = svg(
      "svg",
      {
        "data-testid": "canvas",
        role: "application",
        "aria-label": "The graph. Arrow keys go between vertices, and ? lists every key.",
        tabindex: 0,
      },
      this.world,
    );
    this.hint = html("p", { class: "hint" });
    this.spoken = html("p", { class: "unseen", "aria-live": "polite" });
    this.invitation = html(
      "div",
      { class: "invitation" },
      html("strong", {}, "Drag anywhere to draw an edge"),
      html("span", {}, "Hold Shift for ↔, or double-click for a lone vertex."),
    );
    const paper = html("div", { class: "paper" });
    const parts = [paper, this.invitation, this.surface, this.hint, this.spoken];
    this.element = html("section", { class: "canvas", "aria-label": "Canvas" }, ...parts);
    const clearing = html("div", { class: "clearing" });
    this.bars = html("div", { class: "bars" }, clearing);
    this.camera = new Camera(this.surface, this.world, paper, clearing, setup.grid);
    this.drawing.room = () => this.camera.view;
    this.camera.look(0, 0, 1);
    this.selection = new Selection(this.drawing, () => this.dispatchEvent(new Event("change")));
    this.keyboard = new Keyboard(this);
    this.pointer = new Pointer(this);
    /** What the camera is to do, once the rest of the page has made room for a scene. */
    this.aim = () => {};
    new ResizeObserver(() => this.resized()).observe(clearing);
  }

  /** What was all in view stays so. */
  resized() {
    const { camera } = this;
    const vertices = [...this.drawing.vertices.values()];
    const whole = vertices.length > 0 && camera.shows(vertices) && !this.pointer.drag;
    const { width } = camera.room;
    camera.measure();
    if (camera.fitted || (whole && Math.abs(camera.room.width - width) > LEAP)) this.fit();
    else if (whole) this.keepInView(vertices);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { drawing, scene: last } = this;
    const before = {
      vertices: new Set(drawing.vertices.keys()),
      edges: new Set(drawing.edges.keys()),
    };
    const seen = [...drawing.vertices.values()].filter((vertex) => this.camera.shows([vertex]));
    this.scene = scene;
    if (this.wire.settled && !this.pointer.drag) {
      drawing.moved.clear();
      drawing.bent.clear();
    }
    for (const [sketch, number] of this.standIns) {
      if (this.wire.answered >= number && this.standIns.delete(sketch)) sketch.remove();
    }
    drawing.show(scene.picture, this.spotlight.base(scene));
    this.selection.carryOver(before.edges);
    const fresh = [...drawing.vertices.values()].filter(({ name }) => !before.vertices.has(name));
    const reset = scene.viewportResets !== last?.viewportResets;
    if (reset) this.pointer.clicked = undefined;
    this.aim = () => {
      if (reset) this.fit();
      else if (fresh.length) this.welcome(fresh, seen);
    };
    this.keyboard.carryOver(before.vertices);
    this.invitation.hidden = drawing.vertices.size > 0;
    // A note says what to click or drag, which must not erase it.
    this.use((scene.card && reset) || last?.locked ? "directed" : this.tool);
  }

  /** Show new vertices, and the old ones that made room for them. @param {VertexView[]} fresh @param {VertexView[]} seen */
  welcome(fresh, seen) {
    const { camera, drawing } = this;
    const wanted = [...fresh, ...seen.filter(({ name }) => drawing.vertices.has(name))];
    const typed = camera.fitted || !(seen.length || this.surface.matches(":focus"));
    if (typed && !camera.shows(wanted)) this.fit();
    else this.keepInView(wanted);
  }

  /** @param {VertexView[]} vertices */
  keepInView(vertices) {
    if (this.camera.shows(vertices)) return;
    this.camera.include(boxAround(vertices, RADIUS + MARGIN.beside));
    this.drawing.sizeType(this.camera.scale, !!this.scene?.presenting);
  }

  /** After all that waited for a scene has had its turn. */
  settle() {
    set(this.surface, { "data-settled": this.wire.settled });
  }

  /** Do something that was asked for while another tool may have been in hand. @param {string} tool @param {() => void} action */
  withTool(tool, action) {
    const held = this.tool;
    this.tool = tool;
    action();
    this.tool = held;
  }

  /** The name that a vertex has now, as it may have been renamed since. @param {Point & {name: string}} vertex */
  nameOf(vertex) {
    const { vertices } = this.drawing;
    return vertices.has(vertex.name)
      ? vertex.name
      : (this.vertexAt(vertex, 0)?.name ?? vertex.name);
  }

  get clickAction() {
    return CLICKS.get(this.tool);
  }

  /** @param {string} wanted */
  use(wanted) {
    const tool = this.scene?.locked ? "move" : wanted;
    this.tool = tool;
    set(this.surface, { class: `using-${tool}` });
    const picking =
      !this.clickAction && this.scene?.hint && ` · click a vertex to ${this.scene.hint}`;
    const answering = this.scene?.locked && this.scene.blocks.some(({ type }) => type === "Chips");
    const hint = answering ? "Click vertices to answer" : `${HINTS.get(tool)}${picking || ""}`;
    setText(this.hint, this.drawing.vertices.size ? hint : "");
    this.dispatchEvent(new Event("change"));
  }

  fit() {
    const { camera, drawing } = this;
    if (!drawing.vertices.size) return camera.look(0, 0, 1);
    const presenting = !!this.scene?.presenting;
    const { x, y, width, height } = drawing.box(MARGIN.beside);
    const more = MARGIN.above - MARGIN.beside;
    camera.fit(new DOMRect(x, y - more, width, height + 2 * more), presenting ? 2.4 : 1.2);
    drawing.sizeType(camera.scale, presenting);
  }

  /** Say something to a screen reader, and perhaps show it too. @param {string} text */
  announce(text, shown = false) {
    setText(this.spoken, text);
    if (shown) setText(this.hint, text);
  }

  /** The nearest vertex, if it is within some pixels of a point. @param {Point} point @param {number} pixels */
  vertexAt(point, pixels) {
    let [nearest, least] = [
      /** @type {VertexView | undefined} */ (undefined),
      pixels / this.camera.scale,
    ];
    for (const vertex of this.drawing.vertices.values()) {
      const gap = outside(vertex, point);
      if (gap <= least) [nearest, least] = [vertex, gap];
    }
    return nearest;
  }

  /** @param {EventTarget | null} target */
  edgeOf(target) {
    const group = target instanceof Element && target.closest("[data-edge]");
    return [...this.drawing.edges.values()].find((edge) => edge.element === group);
  }
}
