// Renaming a vertex in place.

import { html } from "admg/dom.js";

/** @param {import("admg/canvas/canvas.js").Canvas} canvas @param {import("admg/drawing/vertex.js").VertexView} vertex */
export function rename(canvas, vertex) {
  const { x, y } = canvas.camera.toCanvas(vertex);
  const width = Math.max(130, 2 * (vertex.stretch + 30) * canvas.camera.scale);
  const input = html("input", {
    class: "rename",
    "aria-label": `New name for ${vertex.name}`,
    style: `left: ${x}px; top: ${y}px; width: ${width}px`,
    autocapitalize: "off",
    spellcheck: "false",
    value: vertex.name,
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Escape") input.value = vertex.name;
    event.stopPropagation();
    canvas.surface.focus({ preventScroll: true });
  });
  input.addEventListener("blur", () => {
    const to = input.value.trim();
    if (to && to !== vertex.name) canvas.wire.send({ do: "rename", vertex: vertex.name, to });
    queueMicrotask(() => input.remove());
  });
  canvas.element.append(input);
  input.focus({ preventScroll: true });
  input.select();
}
