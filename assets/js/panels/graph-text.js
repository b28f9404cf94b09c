// The graph as text. The user and the server both write it, and only the browser knows who was last.

import { html, set } from "admg/dom.js";
import { Fold } from "admg/layout/fold.js";

const MOST_LINES = 16; // of a graph that is opened with its text unfolded

export class GraphText {
  /** @param {import("admg/wire.js").Wire} wire @param {number} maxlength @param {(file: File) => string} offer */
  constructor(wire, maxlength, offer) {
    this.offer = offer;
    this.wire = wire;
    this.area = html("textarea", {
      "aria-label": "Graph as text",
      placeholder: "a -> b\nb <-> c",
      maxlength,
      autocapitalize: "off",
      spellcheck: "false",
      wrap: "off",
    });
    this.element = html("div", { class: "graph-text" });
    this.fold = new Fold(this.element, "");
    this.fold.button.append("Graph as text");
    this.element.append(this.fold.button, this.area);
    /** The last reset of the view at which the text was folded or unfolded by its length. */
    this.judged = -1;
    /** The text that the server has, or is about to get in the message numbered `typed`. */
    this.agreed = "";
    this.typed = 0;
    /** What was pasted and not yet sent. It may be a whole file. */
    this.pasted = "";
    /** The text as that paste left it, once typing has gone on. The keys are sent after it. */
    this.upToPaste = "";
    this.queued = false;
    this.problem = "";
    this.area.addEventListener("beforeinput", ({ inputType, data }) => {
      if (/^insertFrom/.test(inputType) || /\n./.test(data ?? ""))
        [this.pasted, this.upToPaste] = [data ?? "", ""];
    });
    this.area.addEventListener("keydown", () => {
      if (this.pasted) this.upToPaste ||= this.area.value;
    });
    // Several lines can arrive as several events, and are sent together.
    this.area.addEventListener("input", () => {
      if (this.pasted) setTimeout(() => this.sendInTurn());
      else this.sendInTurn();
    });
  }

  /** While a gesture or a paste is unanswered, the text lacks its result and would undo it. */
  sendInTurn() {
    const { wire } = this;
    const typing = [...wire.unanswered.values()].every((m) => m.do === "type_text" && !m.pasted);
    if (typing && !wire.waiting.length) this.send();
    else if (!this.queued) {
      this.queued = true;
      wire.afterAnswers(() => this.send());
    }
  }

  /** Go on with what was typed before a reload. @param {string} agreed @param {string} typed */
  resume(agreed, typed) {
    [this.agreed, this.area.value, this.typed] = [agreed, typed, this.wire.awaited];
    this.sendInTurn();
  }

  send() {
    const { wire, area, pasted } = this;
    const text = this.upToPaste || area.value;
    [this.pasted, this.upToPaste, this.queued] = ["", "", false];
    if (area.value === this.agreed) return;
    const key = pasted && this.offer(new File([pasted], ""));
    wire.send({ do: "type_text", text, pasted, key });
    [this.agreed, this.typed] = [text, wire.awaited];
    if (area.value === text) return;
    this.queued = true;
    wire.next(() => this.send());
  }

  /** @param {Scene} scene */
  show(scene) {
    const text = scene.text.replace(/\r\n?/g, "\n"); // as a text area has it
    if (this.wire.answered >= this.typed && text !== this.agreed) {
      this.takeIn(text);
      this.agreed = text;
    }
    set(this.area, { hidden: givesAway(scene) && !this.area.matches(":focus") && "" });
    if (scene.viewportResets !== this.judged && !this.area.matches(":focus")) {
      this.judged = scene.viewportResets;
      this.fold.suggest("text", linesOf(text).length <= MOST_LINES || !!scene.problem);
    }
    if (scene.problem === this.problem) return;
    this.problem = scene.problem;
    const line = this.mistakenLine;
    set(this.area, { "data-mistake": line, style: line && `--line: ${line}` });
    if (line) this.scrollToMistake();
  }

  get mistakenLine() {
    return Number(this.problem.match(/^line (\d+)/)?.[1]) || null;
  }

  scrollToMistake() {
    const { area } = this;
    const height = Number.parseFloat(getComputedStyle(area).lineHeight);
    const top = ((this.mistakenLine ?? 1) - 1) * height;
    const shown = top >= area.scrollTop && top + height <= area.scrollTop + area.clientHeight;
    if (!shown) area.scrollTop = top - area.clientHeight / 3;
  }

  goToMistake() {
    const lines = linesOf(this.area.value).slice(0, this.mistakenLine ?? 1);
    const end = lines.join("\n").length;
    this.fold.show(true);
    this.area.focus();
    this.area.setSelectionRange(end - lines[lines.length - 1].length, end);
    this.scrollToMistake();
  }

  /** The caret keeps its place in its line. @param {string} text */
  takeIn(text) {
    const { area, agreed } = this;
    const [lines, before] = [area.value, area.value.slice(0, area.selectionStart)].map(linesOf);
    const [line, column] = [lines[before.length - 1], before[before.length - 1].length];
    const next = area.value === agreed ? linesOf(text) : merged(agreed, text, lines);
    area.value = next.join("\n");
    const row = next.lastIndexOf(line);
    if (row < 0 || !area.matches(":focus")) return;
    const caret = next.slice(0, row).reduce((n, above) => n + above.length + 1, column);
    area.setSelectionRange(caret, caret);
  }
}

/** Whether the text holds an answer that is covered. @param {Scene} scene */
function givesAway({ card, talk, locked, counts, text }) {
  if (locked && counts.covered && /\badjusted\b/.test(text)) return true;
  return (card ? !!card.covered : talk.hiding) && /^\s*answer\s*=/m.test(text);
}

/** @param {string} text */
const linesOf = (text) => text.split("\n");

/** Typed lines, with those that the server added or removed meanwhile. @param {string} from @param {string} to @param {string[]} typed */
function merged(from, to, typed) {
  const [old, now] = [from, to].map((text) => new Set(linesOf(text)));
  return [
    ...[...now].filter((line) => line && !old.has(line)),
    ...typed.filter((line) => !line.trim() || !old.has(line) || now.has(line)),
  ];
}
