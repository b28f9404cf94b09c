// Refusals, which stay until the next action, and confirmations, which fade.

import { button, html, Keyed } from "admg/dom.js";

export class Notices {
  /** @param {() => void} dismiss @param {() => void} goToMistake */
  constructor(dismiss, goToMistake) {
    this.goToMistake = goToMistake;
    this.dismiss = dismiss;
    this.onCanvas = html("div", { class: "notices" });
    this.underText = html("div", { class: "text-problem" });
    const refusals = html("div");
    this.status = html("div", { role: "status" });
    const remarks = html("div", { role: "status" });
    this.remarks = new Keyed(remarks);
    this.onCanvas.append(refusals, remarks, this.status);
    this.refusals = new Keyed(refusals);
    this.problems = new Keyed(this.underText);
  }

  /** @param {Scene} scene */
  show({ refusal, notice, problem }) {
    this.refuse(refusal);
    this.problems.show(problem && !refusal.includes(problem) ? [problem] : [], String, (text) => {
      const [, line, rest] = text.match(/^(line \d+)?(.*)/s) ?? [];
      const go = line && button({ class: "quiet", title: "Go to it" }, this.goToMistake, line);
      return html("div", { class: "refusal", role: "alert" }, html("span", {}, go, rest));
    });
    this.remarks.show(notice ? [notice] : [], String, (text) =>
      html("div", { class: "remark" }, html("span", {}, text), this.closer()),
    );
  }

  closer() {
    return button({ class: "close", "aria-label": "Dismiss" }, this.dismiss, "×");
  }

  /** @param {string} message */
  refuse(message) {
    this.refusals.show(message ? [message] : [], String, (text) =>
      html("div", { class: "refusal" }, html("span", { role: "alert" }, text), this.closer()),
    );
  }

  /** It stays until it is dismissed. @param {string} message */
  warn(message) {
    const close = button({ class: "close", "aria-label": "Dismiss" }, () => note.remove(), "×");
    const note = html("div", { class: "remark", role: "status" }, html("span", {}, message), close);
    this.onCanvas.append(note);
  }

  /** @param {string} message */
  confirm(message) {
    const note = html("div", { class: "confirmation" }, message);
    this.status.replaceChildren(note);
    setTimeout(() => note.remove(), 2000);
  }
}
