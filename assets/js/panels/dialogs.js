// The gallery, the export dialog and the help, in one modal dialog.

import { button, html, setText } from "admg/dom.js";
import { still, UNLIT } from "admg/drawing/drawing.js";
import { figureBlob } from "admg/outside/figure.js";
import { copy, download } from "admg/outside/transfer.js";
import { LevelsForm } from "admg/panels/levels.js";

const TITLES = { examples: "Examples", export: "Export", help: "Help", levels: "Levels" };
const GESTURES = [
  ["Drag", "Draw an edge. An end on empty canvas makes a vertex"],
  ["Alt+drag", "Move a vertex without changing tool"],
  ["Click", "Put a vertex into the lens’s set or take it out; select an edge"],
  ["Click, Delete", "Delete the vertex. F2 renames it"],
  ["Shift+click", "Add to the selection"],
  ["Double-click", "Add a lone vertex, or rename one"],
];

export class Dialogs {
  /** @param {Model} model @param {Setup} setup @param {(message: Message) => void} send */
  constructor(model, setup, send) {
    this.setup = setup;
    this.send = send;
    this.title = html("h2", { id: "dialog-title" });
    this.body = html("div", {
      class: "body",
      tabindex: 0,
      role: "group",
      "aria-labelledby": "dialog-title",
    });
    this.options = html("div", { class: "options" }, model.get_child("export_options"));
    const close = button(
      { class: "close", "aria-label": "Close" },
      () => this.element.close(),
      "×",
    );
    const parts = [
      html("header", {}, this.title, close),
      html("div", { class: "sheet" }, this.options, this.body),
    ];
    this.element = html("dialog", { "aria-labelledby": "dialog-title" }, ...parts);
    this.levels = new LevelsForm(send);
    this.shown = "null";
    this.element.addEventListener("close", () => this.shown !== "null" && send({ do: "close" }));
    this.element.addEventListener(
      "click",
      (event) => event.target === this.element && this.element.close(),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const { dialog } = scene;
    const state = JSON.stringify(dialog);
    if (state === this.shown) return;
    this.shown = state;
    if (!dialog) {
      this.body.replaceChildren();
      return this.element.close();
    }
    setText(this.title, TITLES[dialog.name]);
    this.element.className = dialog.name;
    if (dialog.name === "examples") this.body.replaceChildren(...this.gallery(dialog.examples));
    else if (dialog.name === "levels") this.levels.show(dialog, this.body);
    else if (dialog.name === "export") this.body.replaceChildren(...exportParts(dialog, scene));
    else this.body.replaceChildren(...this.help());
    if (!this.element.open) this.element.showModal();
  }

  /** @param {Example[]} examples */
  gallery(examples) {
    const card = (/** @type {Example} */ { key, title, note, diagram, broken }) =>
      button(
        { class: "example", "data-example": key, title: note, disabled: broken && "" },
        () => this.send({ do: "example", key }),
        html(
          "span",
          { class: "thumbnail", "aria-hidden": !broken && "true" },
          broken ? note : still(diagram),
        ),
        title,
      );
    return [...Map.groupBy(examples, ({ group }) => group)].flatMap(([group, members]) => [
      html("h3", {}, group),
      html("div", { class: "gallery" }, ...members.map(card)),
    ]);
  }

  help() {
    const { actions, glossary } = this.setup;
    /** @param {string} title @param {string[][]} rows */
    const table = (title, rows, keys = true) =>
      html(
        "section",
        { class: keys ? "keys" : "terms" },
        html("h3", {}, title),
        html(
          "dl",
          {},
          ...rows.flatMap(([key, text]) => [html("dt", {}, key), html("dd", {}, text)]),
        ),
      );
    const groups = [...Map.groupBy(actions, ({ group }) => group)].map(([group, members]) =>
      table(
        group,
        members.map(({ keys, help }) => [keys.join("  "), help]),
      ),
    );
    return [
      html("div", { class: "columns" }, table("With mouse or finger", GESTURES), ...groups),
      table("Terms, numbered as in Evans and Richardson (2014)", Object.entries(glossary), false),
    ];
  }
}

/** @param {ExportDialog} dialog @param {Scene} scene */
function exportParts({ file, note, lit, text, refusal, waiting }, scene) {
  if (waiting) return [html("p", { class: "running" }, "Writing it")];
  if (refusal) return [html("p", { class: "refusal", role: "alert" }, refusal)];
  const figure = text == null && still(scene.picture, lit ? scene.highlight : UNLIT);
  const said = html("span", { class: "muted", role: "status" }, note);
  const save = async () => download(file, figure ? await figureBlob(figure, file) : (text ?? ""));
  const copied = async () =>
    setText(said, (await copy(text ?? "")) ? "Copied." : "The browser would not copy.");
  return [
    figure
      ? html("div", { class: "preview figure", role: "img", "aria-label": "The figure" }, figure)
      : html("pre", { class: "preview", tabindex: 0 }, text),
    html(
      "div",
      { class: "buttons" },
      button({ "aria-current": true }, save, "Download"),
      !figure && button({}, copied, "Copy"),
      said,
    ),
  ];
}
