// Clicks on buttons wait their turn, Panel's buttons and ours alike.

/** These act at once, or see to their own turn. */
const AT_ONCE = ".bar button, .close, .term, .quiet, .lost button, .action-open, .action-save";
/** These keep their place on the page while their buttons are made anew. */
const LASTING = ".blocks, .body";

/** The button that stands for one that was clicked, once the page has changed. @param {HTMLElement} button */
function follow(button) {
  const [home, row] = [button.closest(LASTING), button.closest(".buttons")];
  const rowPlace = row && home ? [...home.children].indexOf(row) : -1;
  const place = row ? [...row.children].indexOf(button) : -1;
  return () => {
    if (button.isConnected || !home) return button;
    const named = [...home.querySelectorAll("button")].find(
      (other) => other.textContent === button.textContent,
    );
    const newRow = home.children[rowPlace];
    const alike = newRow?.matches(".buttons") && newRow.children.length === row?.children.length;
    // A row of a list that has gone still means what it said.
    return named ?? (alike ? newRow.children[place] : row ? null : button);
  };
}

/** @param {HTMLElement} frame @param {import("admg/wire.js").Wire} wire */
export function holdClicks(frame, wire) {
  frame.addEventListener(
    "click",
    (event) => {
      const path = event.composedPath().filter((node) => node instanceof HTMLElement);
      const button = path.find((node) => node.matches("button, input[type=checkbox]"));
      if (!button || path.some((node) => node.matches(AT_ONCE))) return;
      if (wire.draining || (wire.settled && !wire.incomplete)) return;
      event.preventDefault();
      event.stopPropagation();
      const current = follow(button);
      wire.afterAnswers(() => {
        const target = current();
        if (target instanceof HTMLElement) target.click();
      });
    },
    { capture: true },
  );
  // A widget's message has no number. One that has follows it, so that its answer can be awaited.
  frame.addEventListener("click", (event) => {
    const path = event.composedPath().filter((node) => node instanceof HTMLElement);
    if (path.some((node) => node.matches("button.bk-btn, input[type=checkbox]"))) {
      const done = () => wire.send({ do: "refresh" });
      if (path[0].matches("input")) path[0].addEventListener("change", done, { once: true });
      else done();
    }
  });
}
