// Keys, and the header's buttons, looked up in the table of actions.

import { TALK } from "admg/commands.js";

/** Those that work while typing the graph's text. */
const WHILE_TYPING = ["undo", "redo", "save", "open"];
const STARTS_TALK = ["hide", "present"];

/** A key as the table writes it. @param {KeyboardEvent} event */
function spelled({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  // On a keyboard for another script, a letter key is known by its place.
  const letter = /^[^\0-\x7f]$/.test(key) ? code.replace(/^Key/, "") : key;
  const name = key === " " ? "Space" : key.startsWith("Arrow") ? "Arrows" : letter;
  const sign = name.length === 1 && !/[a-z]/i.test(name); // typed with whatever the layout needs
  if (sign && (altKey || !(ctrlKey || metaKey))) return name;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held, name.length === 1 ? name.toUpperCase() : name].filter(Boolean).join("+");
}

/**
 * @param {HTMLElement} area @param {import("admg/canvas/canvas.js").Canvas} canvas @param {Action[]} actions
 * @param {(id: string, key: string) => void} run
 */
export function listenForKeys(area, { surface, spotlight, wire }, actions, run) {
  const byKey = new Map(actions.flatMap((action) => action.keys.map((key) => [key, action])));
  area.addEventListener("keydown", (event) => {
    const action = event.key && byKey.get(spelled(event));
    const path = event.composedPath();
    const [target] = path;
    if (!action || path.some((node) => node instanceof HTMLDialogElement)) return;
    if (target instanceof HTMLInputElement && target.type === "text") return;
    if (target instanceof HTMLTextAreaElement && !WHILE_TYPING.includes(action.id)) return;
    // Unless there is a talk, Space presses buttons and Page Down scrolls, as usual.
    const starting = [...wire.unanswered.values()].some((sent) =>
      STARTS_TALK.includes(`${sent.action}`),
    );
    const presenting = action.id !== "reveal" && spotlight.scene?.presenting;
    if (TALK.includes(action.id) && !(spotlight.hiding || presenting || starting)) return;
    if (action.place === "canvas" && target === document.body) surface.focus();
    else if (action.place === "canvas" && target !== surface) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down must not pile up more than the server has answered.
    if (!(event.repeat && wire.waiting.length)) run(action.id, event.key);
  });
}

/** The header's buttons are Panel's, and are known by a class. One that is disabled may just be
 * behind, as Redo is until Undo has been answered, so its click counts too.
 * @param {HTMLElement} frame @param {(id: string, disabled: boolean) => void} run */
export function listenToHeader(frame, run) {
  frame.addEventListener("click", (event) => {
    for (const node of event.composedPath()) {
      if (!(node instanceof HTMLElement)) continue;
      const id = node.className.match(/\baction-(\w+)/)?.[1];
      if (id) run(id, !!node.shadowRoot?.querySelector("button:disabled"));
    }
  });
}
