// Refusals, which stay until the next action, and confirmations, which fade.

import { button, html, Keyed } from "admg/dom.js";

export class Notices {
  /** @param {() => void} dismiss */
  constructor(dismiss) {
    this.dismiss = dismiss;
    this.onCanvas = html("div", { class: "notices" });
    this.underText = html("div", { class: "text-problem" });
    const refusals = html("div");
    this.status = html("div", { role: "status" });
    this.onCanvas.append(refusals, this.status);
    this.places = new Map([
      ["canvas", new Keyed(refusals)],
      ["text", new Keyed(this.underText)],
    ]);
  }

  /** @param {Scene["refusal"]} refusal */
  show(refusal) {
    for (const [place, list] of this.places) {
      list.show(refusal?.place === place ? [refusal.message] : [], String, (message) =>
        html(
          "div",
          { class: "refusal" },
          html("span", { role: "alert" }, message),
          place === "canvas" &&
            button({ class: "close", "aria-label": "Dismiss" }, this.dismiss, "×"),
        ),
      );
    }
  }

  /** @param {string} message */
  refuse(message) {
    this.show({ message, place: "canvas" });
  }

  /** @param {string} message */
  confirm(message) {
    const note = html("div", { class: "confirmation" }, message);
    this.status.replaceChildren(note);
    setTimeout(() => note.remove(), 2000);
  }
}
