// The left or top edge of a part, which drags. It sets `--dragged`, and the style sheet sets limits.

import { html, set } from "admg/dom.js";
import { Shelf } from "admg/outside/storage.js";

const shelf = new Shelf("localStorage", "admg-size-");
const STEP = 24; // pixels, for an arrow key
const AXES = /** @type {const} */ ({
  width: { at: "clientX", whole: "innerWidth", unit: "vw", keys: ["ArrowRight", "ArrowLeft"] },
  height: { at: "clientY", whole: "innerHeight", unit: "dvh", keys: ["ArrowDown", "ArrowUp"] },
});

/** @param {HTMLElement} part @param {"width" | "height"} side @param {string} name */
export function addDivider(part, side, name) {
  const { at, whole, unit, keys } = AXES[side];
  const element = html("div", {
    class: `divider ${side}`,
    role: "separator",
    tabindex: 0,
    title: "Drag to resize. A double-click or Enter puts it back",
    "aria-label": `The ${side} of the ${name}`,
    "aria-orientation": side === "width" ? "vertical" : "horizontal",
    "aria-valuenow": 0,
  });
  const size = () => part.getBoundingClientRect()[side];
  const percent = (/** @type {number} */ pixels) => (100 * Math.max(1, pixels)) / window[whole];
  const tell = () => set(element, { "aria-valuenow": Math.round(percent(size())) });

  /** @param {number} share of the window, in percent, or 0 for the usual size */
  function resize(share) {
    part.style.setProperty("--dragged", share ? share + unit : "");
    part.toggleAttribute("data-dragged", share > 0);
  }

  /** @param {number} share */
  function keep(share) {
    resize(share);
    shelf.set(name, `${share}`);
    tell();
  }

  element.addEventListener("pointerdown", (down) => {
    const far = down[at] + size();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => keep(percent(far - event[at]));
  });
  element.addEventListener("lostpointercapture", () => {
    element.onpointermove = null;
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") keep(0);
    else if (keys.some((arrow) => arrow === key))
      keep(percent(size() + (key === keys[0] ? -STEP : STEP)));
  });
  element.addEventListener("dblclick", () => keep(0));
  element.addEventListener("focus", tell);
  resize(Number(shelf.get(name)) || 0);
  part.classList.add("divided");
  part.prepend(element);
}
