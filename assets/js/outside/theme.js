// Light or dark: the system's choice, until the user makes one.

const KEY = "admg-theme";

/** Returns the function that switches. @param {HTMLElement} frame */
export function followTheme(frame) {
  const apply = () => {
    frame.dataset.theme = localStorage.getItem(KEY) ?? "system";
  };
  apply();
  return () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    localStorage.setItem(KEY, (localStorage.getItem(KEY) ?? system) === "dark" ? "light" : "dark");
    apply();
  };
}
