// Text with mathematics, colours and glossary terms in it.

import { colour, html } from "admg/dom.js";
import { typeset } from "admg/panels/math.js";

/** @param {string} key @param {string} text */
export function term(key, text) {
  if (!key) return html("span", {}, text);
  return html("button", { type: "button", class: "term", "data-term": key }, text);
}

/** @param {RichText} spans */
export function rich(spans) {
  return spans.map((span) => {
    if (typeof span === "string") return span;
    if ("math" in span) return typeset(span.math);
    if (span.term) return term(span.term, span.text);
    const style = span.colour != null && `color: ${colour(span.colour)}`;
    return html("span", { class: span.style || null, style }, span.text);
  });
}
