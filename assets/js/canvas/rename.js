// Renaming a vertex in place.

import { html, set } from "admg/dom.js";

/** @import { VertexView } from "admg/drawing/vertex.js" */

/**
 * The field takes keys at once, though the vertex may not be known until the server has answered.
 * @param {import("admg/canvas/canvas.js").Canvas} canvas @param {() => VertexView | undefined} find
 */
export function rename(canvas, find) {
  const { wire } = canvas;
  const input = html("input", { class: "rename", autocapitalize: "off", spellcheck: "false" });
  /** @type {VertexView | undefined} */
  let vertex;
  let cancelled = false;

  /** @param {VertexView | undefined} over */
  function place(over) {
    const { x, y } = canvas.camera.toCanvas(over ?? canvas.camera.centre());
    const width = Math.max(130, 2 * ((over?.stretch ?? 0) + 30) * canvas.camera.scale);
    set(input, {
      "aria-label": `New name for ${over?.name ?? "the vertex"}`,
      style: `left: ${x}px; top: ${y}px; width: ${width}px`,
    });
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    cancelled = event.key === "Escape";
    event.stopPropagation();
    canvas.surface.focus({ preventScroll: true });
  });
  input.addEventListener("blur", () => {
    const to = cancelled ? "" : input.value.trim();
    wire.inOrder(() => {
      if (vertex && to && to !== vertex.name) wire.send({ do: "rename", vertex: vertex.name, to });
    });
    queueMicrotask(() => input.remove());
  });
  if (wire.settled && !find()) return;
  place(find());
  canvas.element.append(input);
  input.focus({ preventScroll: true });
  wire.afterAnswers(() => {
    vertex = find();
    if (!vertex) return input.isConnected && canvas.surface.focus({ preventScroll: true });
    place(vertex);
    if (input.value || !input.isConnected) return;
    input.value = vertex.name;
    input.select();
  });
}
