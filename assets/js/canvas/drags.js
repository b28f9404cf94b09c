// The kinds of drag. Each follows the pointer in the browser alone, and tells Python at its end.

import { Sketch } from "admg/canvas/sketch.js";
import { set, svg } from "admg/dom.js";
import { edgeKey } from "admg/drawing/edge.js";
import { along, between, routeOf } from "admg/drawing/geometry.js";

/** @import { Canvas } from "admg/canvas/canvas.js" */
/** @import { EdgeView } from "admg/drawing/edge.js" */
/** @typedef {{move(at: Point, event: MouseEvent | KeyboardEvent): void, finish(): void, cancel(): void, offCanvasCancels?: boolean}} Drag */

/** @param {Canvas} canvas @param {import("admg/canvas/sketch.js").End} source @returns {Drag} */
export function connecting(canvas, source) {
  const sketch = new Sketch(canvas, source);
  return {
    move: (at, event) => sketch.aim(canvas.vertexAt(at, 14) ?? at, event.shiftKey),
    finish: () => sketch.finish(),
    cancel: () => sketch.cancel(),
    offCanvasCancels: true,
  };
}

/** Move a vertex, and the rest of the selection if it is part of it. @param {Canvas} canvas @param {string} name @param {Point} from */
export function moving(canvas, name, from, burst = false) {
  const { drawing, selection } = canvas;
  const names = selection.vertices.has(name) ? selection.vertices : new Set([name]);
  const views = [...drawing.vertices.values()].filter((view) => names.has(view.name));
  const starts = views.map(({ name, x, y }) => ({ name, x, y }));
  return {
    move(/** @type {Point} */ at) {
      for (const { name, x, y } of starts) {
        drawing.moved.set(name, {
          x: Math.round(x + at.x - from.x),
          y: Math.round(y + at.y - from.y),
        });
      }
      drawing.follow();
    },
    finish() {
      const ends = starts.map((start) => drawing.moved.get(start.name) ?? start);
      canvas.wire.inOrder(() => {
        const to = starts.map((start, i) => [canvas.nameOf(start), [ends[i].x, ends[i].y]]);
        canvas.wire.send({ do: "move", to, burst });
      });
    },
    cancel() {
      drawing.moved.clear();
      drawing.follow();
    },
  };
}

/** The middle of the edge follows the pointer. @param {Canvas} canvas @param {EdgeView} edge @param {Point} from */
export function bending(canvas, edge, from, burst = false) {
  const { drawing } = canvas;
  const [a, b] = [edge.id[0], edge.id[2]].map((name) => drawing.vertices.get(name) ?? from);
  const middle = along(edge.curve, 0.5);
  let control = middle;
  return {
    move(/** @type {Point} */ at) {
      const through = { x: middle.x + at.x - from.x, y: middle.y + at.y - from.y };
      control = between(between(a, b, 0.5), through, 2);
      drawing.bent.set(edgeKey(edge.id), routeOf([a, control, b]));
      drawing.follow();
    },
    finish: () =>
      canvas.wire.inOrder(() =>
        canvas.wire.send({ do: "bend", edge: edge.id, control: [control.x, control.y], burst }),
      ),
    cancel() {
      drawing.bent.clear();
      drawing.follow();
    },
  };
}

/** @param {Canvas} canvas @param {Point} from @param {boolean} adding @returns {Drag} */
export function selecting(canvas, from, adding) {
  const kept = adding ? [...canvas.selection.vertices] : [];
  const box = svg("rect", { class: "marquee" });
  canvas.world.append(box);
  return {
    move(at) {
      const [x, y] = [Math.min(from.x, at.x), Math.min(from.y, at.y)];
      const [width, height] = [Math.abs(at.x - from.x), Math.abs(at.y - from.y)];
      set(box, { x, y, width, height });
      const inside = [...canvas.drawing.vertices.values()].filter(
        (v) => v.x >= x && v.x <= x + width && v.y >= y && v.y <= y + height,
      );
      canvas.selection.replace([...kept, ...inside.map((v) => v.name)]);
    },
    finish: () => box.remove(),
    cancel: () => box.remove(),
  };
}

/** @param {Canvas} canvas @param {Point} from @returns {Drag} */
export function panning({ camera }, from) {
  return {
    move: (at) => camera.pan((at.x - from.x) * camera.scale, (at.y - from.y) * camera.scale),
    finish() {},
    cancel() {},
  };
}
