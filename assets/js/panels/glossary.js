// A term's definition, one hover, tap or focus away.

import { html, setText } from "admg/dom.js";

/** @param {HTMLElement} root @param {Record<string, string>} glossary */
export function addGlossary(root, glossary) {
  const tip = html("div", { class: "definition", role: "tooltip", id: "definition", hidden: "" });
  root.append(tip);
  /** @type {Element | null} */
  let shown = null;

  /** @param {EventTarget | null} target */
  function explain(target) {
    const term = target instanceof HTMLElement && target.closest("[data-term]");
    shown?.removeAttribute("aria-describedby");
    shown = term || null;
    tip.hidden = !term;
    if (!term) return;
    term.setAttribute("aria-describedby", tip.id);
    setText(tip, glossary[term.getAttribute("data-term") ?? ""]);
    const [at, size] = [term.getBoundingClientRect(), tip.getBoundingClientRect()];
    const below = at.bottom + size.height + 12 < innerHeight;
    tip.style.left = `${Math.max(8, Math.min(at.left - 12, innerWidth - size.width - 8))}px`;
    tip.style.top = `${below ? at.bottom + 6 : at.top - size.height - 6}px`;
  }

  for (const type of ["pointerover", "focusin", "click"]) {
    root.addEventListener(type, (event) => explain(event.target));
  }
  root.addEventListener("pointerout", (event) => event.pointerType === "touch" || explain(null));
  root.addEventListener("focusout", () => explain(null));
  root.addEventListener("keydown", (event) => event.key === "Escape" && explain(null));
}
