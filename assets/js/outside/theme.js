// Light or dark: the system's choice, until the user makes one.

import { Shelf } from "admg/outside/storage.js";

/** Returns the function that switches. @param {HTMLElement} frame */
export function followTheme(frame) {
  const shelf = new Shelf("localStorage", "admg-");
  frame.dataset.theme = shelf.get("theme") ?? "system";
  return () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const shown = frame.dataset.theme === "system" ? system : frame.dataset.theme;
    frame.dataset.theme = shown === "dark" ? "light" : "dark";
    shelf.set("theme", frame.dataset.theme);
  };
}
