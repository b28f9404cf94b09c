// The drawing as a file of its own: SVG with its styles written in, or a PNG of that.

import { html, set } from "admg/dom.js";

const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
];
const TYPE = ["font-family", "font-size", "font-style", "font-weight", "text-anchor"];
const PNG_SCALE = 3;
const PNG_LONGEST_SIDE = 8000;

/** @param {SVGSVGElement} figure which must be on the page, for its styles @param {string} file */
export async function figureBlob(figure, file) {
  const text = new XMLSerializer().serializeToString(selfContained(figure));
  const vector = new Blob([text], { type: "image/svg+xml" });
  return file.endsWith(".png") ? await rasterized(vector) : vector;
}

/** Plain attributes only, which every drawing program understands. @param {SVGSVGElement} figure */
function selfContained(figure) {
  const clone = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
  const copies = [...clone.querySelectorAll("*")];
  for (const [i, original] of [...figure.querySelectorAll("*")].entries()) {
    const [copy, style] = [copies[i], getComputedStyle(original)];
    const unpainted =
      style.display === "none" || (style.fill === "none" && style.stroke === "none");
    if (unpainted || (copy.tagName === "text" && !copy.textContent)) copy.remove();
    for (const name of copy.getAttributeNames()) {
      if (/^(class|style|data-)/.test(name)) copy.removeAttribute(name);
    }
    const names = { g: [], text: ["fill", ...TYPE] }[copy.tagName] ?? PAINT;
    for (const name of names) set(copy, { [name]: portable(style.getPropertyValue(name)) });
    if (style.opacity !== "1") set(copy, { opacity: style.opacity });
    if (copy.tagName === "rect") set(copy, { rx: portable(style.getPropertyValue("rx")) });
    if (copy.tagName === "text") set(copy, { dy: "0.35em" });
  }
  return clone;
}

/** @param {string} value */
function portable(value) {
  const mixed = value.match(/^color\(srgb (\S+) (\S+) ([^\s)]+)/);
  if (mixed) return `rgb(${mixed.slice(1).map((part) => Math.round(255 * Number(part)))})`;
  return value.replace(/(\d)px/g, "$1");
}

/** @param {Blob} vector @returns {Promise<Blob>} */
async function rasterized(vector) {
  const image = html("img", { src: URL.createObjectURL(vector) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const scale = Math.min(PNG_SCALE, PNG_LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  );
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
