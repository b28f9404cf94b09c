// The actions that are the browser's to do. All others go to Python, with the selection.

import { TOOLS } from "admg/canvas/canvas.js";
import { heading } from "admg/canvas/keyboard.js";
import { rename } from "admg/canvas/rename.js";

const ZOOM = 1.25;
/** A speaker's actions. The scene says what each of them sends. */
export const TALK = ["previous", "next", "reveal", "forward", "back"];
/** The actions that need no answer to those before them, or that see to their own turn. */
export const AT_ONCE = new Set([...TOOLS, "in", "out", "pan", "theme", "open", "save", "rename"]);

/** @param {import("admg/canvas/canvas.js").Canvas} canvas @returns {Record<string, (key: string) => void>} */
export function canvasCommands(canvas) {
  const { camera, drawing, keyboard, selection } = canvas;
  return {
    ...Object.fromEntries(TOOLS.map((tool) => [tool, () => canvas.use(tool)])),
    all: () => selection.replace(drawing.vertices.keys()),
    rename: () => rename(canvas, () => drawing.vertices.get(targets(canvas).vertices[0])),
    bend: (key) => keyboard.bend(key === "[" ? -1 : 1),
    cancel() {
      const idle = !canvas.pointer.drag && !keyboard.sketch && selection.empty;
      canvas.pointer.cancel();
      keyboard.cancel();
      selection.replace();
      if (idle && canvas.scene?.presenting) canvas.wire.send({ do: "act", action: "present" });
      else canvas.wire.send({ do: "close" });
    },
    in: () => camera.zoom(ZOOM),
    out: () => camera.zoom(1 / ZOOM),
    whole: () => canvas.fit(),
    ...Object.fromEntries(
      TALK.map((action) => [
        action,
        () => {
          const message = canvas.scene?.talk.messages[action];
          if (message) canvas.wire.send(message);
        },
      ]),
    ),
    go: (key) => keyboard.go(key),
    pick: () => keyboard.pick(),
    new: () => keyboard.add(),
    connect: () => keyboard.connect(),
    select: () => keyboard.select(),
    edge: () => keyboard.nextEdge(),
    nudge: (key) => keyboard.nudge(key),
    pan(key) {
      const { x, y } = heading(key, -80);
      camera.pan(x, y);
    },
  };
}

/** What an action applies to: the selection, or else the vertex at the keyboard's cursor. @param {import("admg/canvas/canvas.js").Canvas} canvas */
export function targets({ selection, keyboard: { cursor } }) {
  const vertices = selection.empty && cursor ? [cursor.name] : [...selection.vertices];
  return { vertices, edges: selection.edgeViews.map((edge) => edge.id) };
}
