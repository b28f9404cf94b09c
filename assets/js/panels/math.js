// Draws any formula as MathML. `report/mathematics.py` lays it out as a list of pieces.

import { html, mathml } from "admg/dom.js";

const LONG_NAME = 14; // characters, after which a name is text that can wrap
const LONG_SUM = 30; // characters, after which what is summed over can wrap
/** The space to the left and to the right of a sign, in em. */
const SPACES = new Map([
  [",", [0, 0.2]],
  ["|", [0.25, 0.25]],
  ["=", [0.25, 0.25]],
  ["≤", [0.25, 0.25]],
]);

/** @param {Piece} piece @returns {piece is Factor} */
const isFactor = (piece) => typeof piece === "object" && "factor" in piece;

/** The number of characters that pieces take, roughly. @param {Piece[]} pieces @returns {number} */
export function lengthOf(pieces) {
  let length = 0;
  for (const piece of pieces) {
    if (typeof piece === "string") length += piece.length;
    else length += lengthOf(isFactor(piece) ? piece.factor : piece.slice(1));
  }
  return length;
}

/** @param {string} text */
function sign(text) {
  if (text === "×" || text === " ") return mathml("mspace", { width: "0.25em" });
  if (text === "Σ" || text === "Δ") return mathml("mtext", { class: "sum" }, text);
  // Few fonts can strike a sign through, so the style sheet does.
  if (text.endsWith("\u0338"))
    return mathml("mtext", { class: "negated", "aria-label": `not ${text[0]}` }, text.slice(0, -1));
  const [left, right] = SPACES.get(text) ?? [0, 0];
  return mathml("mo", { stretchy: "false", lspace: `${left}em`, rspace: `${right}em` }, text);
}

/** @param {Piece} piece @returns {Element} */
function element(piece) {
  if (typeof piece === "string") return sign(piece);
  if (isFactor(piece)) return mathml("mrow", {}, ...piece.factor.map(element));
  const [tag, children] = [`${piece[0]}`, piece.slice(1)];
  // Letters are slanted by the style sheet: Unicode's italics need a font that not everyone has.
  if (tag === "mi") return mathml(tag, { mathvariant: "normal" }, `${children[0]}`);
  if (tag === "mn" || tag === "mtext") return mathml(tag, {}, `${children[0]}`);
  const parts = children.map(element);
  if (tag === "msup" || (tag === "msub" && typeof children[0] === "string"))
    parts[1].classList.add("lowered");
  return mathml(tag, {}, ...parts);
}

/** The parts between which a line may break: each factor, and each other piece. @param {Piece[]} pieces */
export const partsOf = (pieces) => pieces.filter((piece) => piece !== "×" && piece !== " ");

/** MathML does not wrap, so a factor is several runs if it is longer than some characters. @param {Piece} part @returns {HTMLElement} */
export function typesetPart(part, longestRun = 24) {
  if (Array.isArray(part) && part[1] === "Σ" && lengthOf([part]) > LONG_SUM) {
    const over = typesetPart(
      { factor: /** @type {Piece[]} */ (part[2]).slice(1), head: [], tail: [], role: "" },
      0,
    );
    over.classList.add("summed-over");
    return html("span", { class: "math-part" }, mathml("math", {}, sign("Σ")), over);
  }
  /** @type {Element[]} */
  const runs = [mathml("math")];
  let length = 0;
  for (const piece of isFactor(part) ? part.factor : [part]) {
    const size = lengthOf([piece]);
    if (Array.isArray(piece) && piece[0] === "mtext" && size > longestRun + LONG_NAME) {
      runs.push(html("span", { class: "long-name" }, `${piece[1]}`), mathml("math"));
      continue;
    }
    runs[runs.length - 1].append(element(piece));
    length += size + (piece === "," ? 2 : 0);
    if (length > longestRun && (piece === "," || piece === "|")) {
      runs.push(mathml("math"));
      length = 0;
    }
  }
  return html("span", { class: "math-part" }, ...runs);
}

/** A formula within a line of text. A factor breaks only if a whole line is too short for it. @param {Piece[]} pieces */
export function typeset(pieces) {
  if (pieces.some(isFactor)) {
    const parts = partsOf(pieces).map((part) => typesetPart(part, 0));
    return html("span", { class: "math-line" }, ...parts);
  }
  const whole = typesetPart({ factor: pieces, head: [], tail: [], role: "" }, 0);
  return html("span", { class: "math-word" }, whole);
}

/** What a part lights on the canvas, if it is a factor. @param {Piece} part @returns {Lighting | undefined} */
export function lightingOf(part) {
  if (!isFactor(part)) return undefined;
  const { head, tail, role } = part;
  return {
    marks: [
      { role: "head", vertices: head, colour: 0, outlined: true },
      { role: "tail", vertices: tail, colour: 0 },
    ],
    edges: {},
    notes: Object.fromEntries([
      ...tail.map((name) => [name, role === "head" ? "tail" : "given"]),
      ...head.slice(-4).map((name) => [name, role]),
    ]),
  };
}
