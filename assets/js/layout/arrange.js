// Where the parts of the stage stand: the board with the canvas, and the panel beside it.

import { html } from "admg/dom.js";
import { addDivider } from "admg/layout/divider.js";

/** @param {Model} model @param {Record<string, HTMLElement>} parts */
export function arrange(model, parts) {
  const { card, bars, canvas, side, formulas, menu, findings, text, problem, count } = parts;
  const [tabs, buttons, switches] = ["tabs", "buttons", "switches"].map((name) =>
    model.get_child(name),
  );
  const lenses = html("nav", { class: "lenses", "aria-label": "Lenses" }, tabs, menu);
  const lens = html("div", { class: "lens" }, lenses, buttons, findings);
  const source = html("div", { class: "source" }, text, switches, problem);
  const panel = html("div", { class: "panel" }, lens, source, count);
  addDivider(panel, "width", "results");
  addDivider(side, "width", "side pictures");
  addDivider(formulas, "height", "formulas");
  addDivider(text, "height", "text box");
  return [html("div", { class: "board" }, card, bars, canvas, side, formulas), panel];
}
