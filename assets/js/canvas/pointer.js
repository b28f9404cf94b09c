// Mouse, pen and touch: tells clicks from drags, and starts the right one for the tool.

import { bending, connecting, moving, panning, selecting } from "admg/canvas/drags.js";
import { rename } from "admg/canvas/rename.js";
import { toggled } from "admg/canvas/selection.js";
import { edgeKey } from "admg/drawing/edge.js";
import { between, distance } from "admg/drawing/geometry.js";

/** @import { Canvas } from "admg/canvas/canvas.js" */
/** @import { Drag } from "admg/canvas/drags.js" */
/** @import { EdgeView } from "admg/drawing/edge.js" */
/** @import { VertexView } from "admg/drawing/vertex.js" */
/** @typedef {{event: PointerEvent, at: Point, vertex?: VertexView, edge?: EdgeView, second: boolean}} Press */

const [CLICK_PIXELS, TAP_PIXELS] = [5, 10];
const DOUBLE_TAP_MS = 350;

/** @param {MouseEvent} event */
const onScreen = (event) => ({ x: event.clientX, y: event.clientY });

export class Pointer {
  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {Press | null} */
    this.press = null;
    /** @type {Press | null} */
    this.lastClick = null;
    /** The vertex that was just clicked. @type {VertexView | undefined} */
    this.clicked = undefined;
    /** @type {Drag | null} */
    this.drag = null;
    this.at = { x: 0, y: 0 };
    /** @type {VertexView | undefined} */
    this.near = undefined;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    const { surface } = canvas;
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("pointercancel", (event) => {
      this.fingers.delete(event.pointerId);
      this.cancel();
    });
    surface.addEventListener("pointerleave", () => this.hover(undefined));
    surface.addEventListener("blur", () => {
      this.clicked = undefined;
    });
    // Only mouse events count clicks, by the system's own idea of a double-click.
    surface.addEventListener("mousedown", (event) => {
      if (this.press) this.press.second = event.detail === 2;
    });
    // Left to the browser, a tap would blur a rename, and a quick drag would swallow the next tap.
    surface.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      surface.addEventListener(type, (e) => e.key === "Shift" && this.drag?.move(this.at, e));
    }
  }

  /** @param {PointerEvent} event */
  down(event) {
    const { canvas, lastClick } = this;
    const touch = event.pointerType === "touch";
    if (touch) this.fingers.set(event.pointerId, onScreen(event));
    canvas.surface.focus({ preventScroll: true });
    canvas.surface.setPointerCapture(event.pointerId);
    canvas.wire.inOrder(() => canvas.keyboard.rest());
    this.cancel();
    if (this.fingers.size > 1) return;
    const at = canvas.camera.toWorld(event);
    const vertex = canvas.vertexAt(at, touch ? 8 : 3);
    const edge = vertex ? undefined : canvas.edgeOf(event.target);
    const second =
      touch &&
      !!lastClick &&
      event.timeStamp - lastClick.event.timeStamp < DOUBLE_TAP_MS &&
      distance(onScreen(event), onScreen(lastClick.event)) < 3 * TAP_PIXELS;
    this.press = { event, at, vertex, edge, second };
    canvas.camera.fitted = false;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { canvas, press } = this;
    if (this.fingers.has(event.pointerId)) this.pinch(event);
    this.at = canvas.camera.toWorld(event);
    if (!press) return this.hover(canvas.vertexAt(this.at, 3));
    const slack = event.pointerType === "touch" ? TAP_PIXELS : CLICK_PIXELS;
    if (!this.drag && distance(onScreen(event), onScreen(press.event)) >= slack) {
      this.drag = this.begin(press);
    }
    this.drag?.move(this.at, event);
  }

  /** Unlike :hover, this does not cost a frame when a drag lets go. @param {VertexView | undefined} vertex */
  hover(vertex) {
    if (vertex !== this.near) this.near?.element.removeAttribute("data-near");
    vertex?.element.toggleAttribute("data-near", true);
    this.near = vertex;
    this.canvas.spotlight.linkTo(vertex?.name ?? null);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press, drag } = this;
    this.fingers.delete(event.pointerId);
    this.press = this.drag = null;
    const { left, top, right, bottom } = this.canvas.surface.getBoundingClientRect();
    const { x, y } = onScreen(event);
    if (drag) {
      drag.move(this.canvas.camera.toWorld(event), event);
      const off = x < left || x > right || y < top || y > bottom;
      if (off && drag.offCanvasCancels) drag.cancel();
      else drag.finish();
    } else if (press?.event.button === 0) this.clickInTurn(press);
    this.lastClick = drag || press?.second ? null : press;
  }

  cancel() {
    this.drag?.cancel();
    this.press = this.drag = null;
    this.clicked = undefined;
  }

  /** For Delete and F2, which take the vertex that was just clicked if they have no other. */
  selectClicked() {
    const { canvas, clicked } = this;
    if (!clicked) return;
    canvas.wire.afterAnswers(() => {
      const { selection, keyboard } = canvas;
      if (selection.empty && !keyboard.cursor) selection.replace([clicked.name]);
    });
  }

  /** @param {Press} press @returns {Drag} */
  begin({ event, at, vertex, edge }) {
    const { canvas } = this;
    const { tool, selection } = canvas;
    if (event.button !== 0 || canvas.clickAction) return panning(canvas, at);
    if (vertex && (tool === "move" || event.altKey)) return moving(canvas, vertex.name, at);
    if (edge && (tool === "move" || selection.edges.has(edgeKey(edge.id)))) {
      return bending(canvas, edge, at);
    }
    if (tool === "move") return selecting(canvas, at, event.shiftKey);
    canvas.wire.inOrder(() => selection.replace());
    return connecting(canvas, vertex ?? at);
  }

  /** What was clicked is looked up again when its turn comes. @param {Press} press */
  clickInTurn(press) {
    const { canvas, lastClick } = this;
    const { at, vertex, edge, second } = press;
    const { tool, wire, drawing } = canvas;
    if (!press.event.shiftKey) this.clicked = vertex;
    const double = !!(
      second &&
      lastClick &&
      lastClick.vertex === vertex &&
      lastClick.edge === edge
    );
    const vertexNow = () =>
      vertex
        ? drawing.vertices.get(canvas.nameOf(vertex))
        : edge
          ? undefined
          : canvas.vertexAt(at, 0);
    const ends = edge && [edge.id[0], edge.id[2]];
    const edgeNow = () =>
      edge &&
      (drawing.edges.get(edgeKey(edge.id)) ??
        [...drawing.edges.values()].find(({ id }) => ends?.every((v) => id.includes(v))));
    wire.afterAnswers(() =>
      canvas.withTool(tool, () =>
        this.click({ ...press, vertex: vertexNow(), edge: edgeNow() }, double),
      ),
    );
    const isVertex = vertex || (!edge && canvas.standIns.size > 0);
    if (double && isVertex && !canvas.clickAction && !press.event.shiftKey)
      rename(canvas, vertexNow);
  }

  /** @param {Press} press @param {boolean} double */
  click({ event, at, vertex, edge, second }, double) {
    const { canvas } = this;
    const { wire, selection } = canvas;
    if (canvas.clickAction) {
      const clicked = { vertices: vertex ? [vertex.name] : [], edges: edge ? [edge.id] : [] };
      if (!second && (vertex || edge))
        wire.send({ do: "act", action: canvas.clickAction, ...clicked });
    } else if (edge) {
      const key = edgeKey(edge.id);
      if (event.shiftKey) selection.replace(selection.vertices, toggled(selection.edges, key));
      else selection.replace([], [key]);
    } else if (vertex && event.shiftKey) {
      selection.replace(toggled(selection.vertices, vertex.name), selection.edges);
    } else if (vertex && double) {
      wire.send({ do: "unpick" });
    } else if (vertex) {
      if (!selection.vertices.has(vertex.name)) selection.replace();
      wire.send({ do: "pick", vertex: vertex.name });
    } else if (double) wire.send({ do: "add", at: [at.x, at.y] });
    else {
      selection.replace();
      canvas.spotlight.point(null);
    }
  }

  /** Two fingers pan and zoom. @param {PointerEvent} event */
  pinch(event) {
    const [a, b] = this.fingers.values();
    this.fingers.set(event.pointerId, onScreen(event));
    if (!b) return;
    const [c, d] = this.fingers.values();
    const [before, after] = [between(a, b, 0.5), between(c, d, 0.5)];
    const { camera } = this.canvas;
    camera.pan(after.x - before.x, after.y - before.y);
    const about = camera.toWorld({ clientX: after.x, clientY: after.y });
    camera.zoom(distance(c, d) / (distance(a, b) || 1), about);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    const { camera, standalone } = this.canvas;
    const zooming = event.ctrlKey || event.metaKey;
    if (!zooming && !standalone) return; // a notebook scrolls on
    event.preventDefault();
    const step = Math.max(-25, Math.min(25, event.deltaY));
    if (zooming) camera.zoom(Math.exp(-step / 120), camera.toWorld(event));
    else camera.pan(-event.deltaX, -event.deltaY);
  }
}
