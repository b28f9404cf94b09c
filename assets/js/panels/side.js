// The column beside the canvas: second graphs and plots. With all folded, it is a narrow rail.

import { html, Keyed } from "admg/dom.js";
import { Fold } from "admg/layout/fold.js";
import { Aside } from "admg/panels/aside.js";

export class Side {
  /** @param {import("admg/spotlight.js").Spotlight} spotlight @param {(message: Message) => void} send @param {HTMLElement} workbench */
  constructor(spotlight, send, workbench) {
    this.make = () => new Aside(spotlight, send);
    /** @type {Aside[]} */
    this.asides = [];
    const graphs = html("div", { class: "graphs" });
    this.graphs = new Keyed(graphs);
    const plots = html("section", { class: "plots", "aria-label": "Plots", hidden: "" });
    const fold = new Fold(plots, "Plots");
    fold.suggest("plots", true);
    plots.append(html("div", { class: "title" }, fold.button, html("h2", {}, "Plots")), workbench);
    new MutationObserver(() => {
      plots.hidden = !workbench.matches(".fresh, .stale");
    }).observe(workbench, { attributeFilter: ["class"] });
    this.element = html("div", { class: "side" }, html("div", { class: "stack" }, graphs, plots));
    spotlight.onLight = (lighting) => {
      for (const aside of this.asides) aside.light(lighting);
    };
  }

  /** @param {Scene} scene @param {Lighting} lighting */
  show({ asides, presenting }, lighting) {
    this.asides = asides.map((_, i) => this.asides[i] ?? this.make());
    const elements = this.asides.map((aside) => aside.element);
    this.graphs.show(elements, String, (element) => element);
    return asides.flatMap((aside, i) => this.asides[i].show(aside, lighting, presenting));
  }
}
