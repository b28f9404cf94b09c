// The menu of all lenses, by the question that they answer. It also stands for those with no tab.

import { button, html, set, setText } from "admg/dom.js";

export class LensMenu {
  /** @param {Setup["lenses"]} groups @param {(action: string) => void} run */
  constructor(groups, run) {
    this.groups = groups;
    this.run = run;
    this.lens = "";
    this.list = html("div", { class: "menu", popover: "auto" });
    this.opener = html("button", { type: "button", title: "All the lenses" }, "More");
    this.opener.popoverTargetElement = this.list;
    this.element = html("div", { class: "lens-menu" }, this.opener, this.list);
    this.list.addEventListener(
      "beforetoggle",
      ({ newState }) => newState === "open" && this.fill(),
    );
    this.element.addEventListener("keydown", (event) => this.steer(event));
  }

  /** @param {string} lens */
  show(lens) {
    if (lens === this.lens) return;
    this.lens = lens;
    const entry = Object.values(this.groups)
      .flat()
      .find(({ name, has_tab }) => name === lens && !has_tab);
    setText(this.opener, entry?.title ?? "More");
    set(this.opener, { "aria-current": !!entry });
    this.list.togglePopover(false);
  }

  fill() {
    const item = (/** @type {LensEntry} */ { name, title, shows, key }) =>
      button(
        { "data-lens": name, "aria-current": name === this.lens },
        () => {
          this.list.togglePopover(false);
          this.run(name);
        },
        html("span", {}, title),
        html("span", { class: "muted" }, shows),
        html("kbd", {}, key),
      );
    this.list.replaceChildren(
      ...Object.entries(this.groups).flatMap(([group, entries]) => [
        html("h2", {}, group),
        ...entries.map(item),
      ]),
    );
    const { bottom, right } = this.opener.getBoundingClientRect();
    set(this.list, { style: `--below: ${bottom}px; right: ${innerWidth - right}px` });
  }

  /** While it is open, Escape, Space and the arrows are the menu's. @param {KeyboardEvent} event */
  steer(event) {
    if (!this.list.matches(":popover-open")) return;
    if (["Escape", " "].includes(event.key)) event.stopPropagation();
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (!step) return;
    event.preventDefault();
    const items = [...this.list.querySelectorAll("button")];
    const place = items.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    items.at((place + step) % items.length)?.focus();
  }
}
