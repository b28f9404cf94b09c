// The bars that float on the canvas, made from the table of actions.

import { TALK } from "admg/commands.js";
import { button, html, set } from "admg/dom.js";

/** @import { Canvas } from "admg/canvas/canvas.js" */

/** @param {Canvas} canvas @param {Action[]} actions @param {(id: string) => void} run */
export function addBars(canvas, actions, run) {
  /** Where an action on the selection applies. @type {Record<string, () => boolean>} */
  const applies = {
    vertex: () => canvas.selection.vertices.size === 1,
    vertices: () => canvas.selection.vertices.size > 0,
    edges: () => canvas.selection.edges.size > 0,
    directed: () => canvas.selection.edgeViews.some((edge) => edge.id[1] === "->"),
    bent: () => canvas.selection.edgeViews.some((edge) => edge.bent),
    anything: () => !canvas.selection.empty,
  };
  /** @type {[Action, HTMLButtonElement][]} */
  const buttons = [];

  /** @param {string} name @param {string} label @param {string[]} places */
  function bar(name, label, places) {
    const element = html("div", { class: `bar ${name}`, role: "toolbar", "aria-label": label });
    for (const action of actions.filter(({ place }) => places.includes(place))) {
      const { id, label, help, keys, place } = action;
      const attributes = {
        title: `${help} (${keys[0]})`,
        "aria-label": label.length === 1 && help,
        "data-tool": place === "tools" && id,
        "data-action": id,
      };
      const key =
        label.length > 1 &&
        place !== "view" &&
        keys[0] !== label &&
        html("kbd", { "aria-hidden": "true" }, keys[0]);
      const [, sign, name] = label.match(/^([→↔—])( .*)/) ?? [];
      const words = sign ? [sign, html("span", { class: "tool-name" }, name)] : [label];
      const made = button(attributes, () => run(id), ...words, key);
      buttons.push([action, made]);
      element.append(made);
    }
    return element;
  }

  const selection = bar("selection", "Selection", Object.keys(applies));
  const talk = bar("talk", "Presenting", ["talk"]);
  const tools = bar("tools", "Tools", ["tools"]);
  canvas.bars.prepend(tools);
  canvas.bars.append(html("div", { class: "foot" }, talk, bar("view", "View", ["view"])));
  canvas.element.append(selection);

  canvas.addEventListener("change", () => {
    set(tools, { hidden: !!canvas.scene?.locked && "" });
    set(selection, { hidden: (canvas.selection.empty || !!canvas.scene?.locked) && "" });
    set(talk, { hidden: !canvas.scene?.presenting && !canvas.spotlight.hiding && "" });
    for (const [{ id, place }, element] of buttons) {
      if (place === "tools") set(element, { "aria-pressed": `${id === canvas.tool}` });
      if (id === "hide") set(element, { "aria-pressed": `${canvas.spotlight.hiding}` });
      if (TALK.includes(id)) element.disabled = !canvas.scene?.talk.messages[id];
      if (place in applies) set(element, { hidden: !applies[place]() && "" });
    }
  });
}
