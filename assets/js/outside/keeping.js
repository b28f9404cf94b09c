// What this tab keeps through a reload: Python's snapshot of the session, the data files that it
// names, and the messages that were never answered. It all goes when the tab is closed.

import { Shelf } from "admg/outside/storage.js";
import { base64Of } from "admg/outside/transfer.js";

/** @import { GraphText } from "admg/panels/graph-text.js" */
/** @typedef {{messages: Message[], typed: [string, string] | null, dropped: boolean}} Unanswered */

const AFTER_PAINT_MS = 60;

export class Keeping {
  /** @param {import("admg/wire.js").Wire} wire @param {(warning: string) => void} warn */
  constructor(wire, warn) {
    this.wire = wire;
    this.warn = warn;
    this.session = new Shelf("sessionStorage", `admg:${location.pathname}:`);
    this.files = new Shelf("sessionStorage", `admg-file:${location.pathname}:`);
    /** Files that were sent, by key, for as long as they may be data. @type {Map<string, File>} */
    this.offered = new Map();
    /** @type {string[]} */
    this.needed = [];
    this.snapshot = "";
    /** @type {string | null} */
    this.address = null;
    /** @type {Scene["kept"] | null} */
    this.due = null;
  }

  /** Hold on to a file that is being sent, and return its key. @param {File} file */
  offer(file) {
    const key = `${Date.now()}-${this.wire.sent}`;
    this.offered.set(key, file);
    return key;
  }

  /** Open the page on what was kept, or else on its link. @param {GraphText} text */
  start(text) {
    const { wire, session, files } = this;
    const [snapshot, last] = [session.get("snapshot"), session.get("address")];
    const address = location.hash.length > 1 ? location.hash : null;
    const { draft = "", presenting = false } = history.state?.admg ?? {};
    // The bare address asks for an empty canvas.
    if (!snapshot || (last && !address)) {
      return wire.send({ do: "visit", address, draft, presenting, first: true });
    }
    const kept = Object.fromEntries(files.keys().map((key) => [key, files.get(key)]));
    const moved = (address ?? "") !== last;
    wire.send({ do: "restore", snapshot, files: kept, address, moved, presenting });
    /** @type {Unanswered | null} */
    const unanswered = moved ? null : JSON.parse(session.get("unanswered") ?? "null");
    if (!unanswered) return;
    for (const message of unanswered.messages) wire.send(message);
    if (unanswered.typed) text.resume(...unanswered.typed);
    if (unanswered.dropped)
      this.warn("The last keys, clicks or files had no answer, and were left out.");
  }

  /** The address that goes with the snapshot. Any other was put there by the user. */
  noteAddress() {
    this.address = location.hash;
    if (!this.due) this.session.set("address", this.address);
  }

  /** Before the page goes. A file that is on its way would have to be opened again. @param {GraphText} text */
  leave({ agreed, area }) {
    this.write();
    const waiting = this.wire.flush();
    const sent = [...this.wire.unanswered.values()];
    const edits = sent.filter((message) => !["visit", "restore"].includes(`${message.do}`));
    const messages = edits.filter((message) => !message.key);
    const typed = area.value === agreed ? null : [agreed, area.value];
    const dropped = waiting > Number(!!typed) || messages.length < edits.length;
    if (!this.session.set("unanswered", JSON.stringify({ messages, typed, dropped }))) {
      this.session.set("unanswered", JSON.stringify({ messages: [], typed: null, dropped: true }));
    }
  }

  /** Storage is slow, so the scene is painted first. @param {Scene} scene */
  follow({ kept }) {
    if (!this.due) setTimeout(() => this.write(), AFTER_PAINT_MS);
    this.due = kept;
  }

  write() {
    const { session, files, due: kept } = this;
    if (!kept) return;
    this.due = null;
    if (this.address !== null) session.set("address", this.address);
    this.needed = kept.files;
    for (const key of files.keys()) if (!kept.files.includes(key)) files.remove(key);
    for (const [key, file] of this.offered) {
      const isOnItsWay = [...this.wire.unanswered.values()].some((message) => message.key === key);
      if (kept.files.includes(key)) this.store(key, file);
      if (kept.files.includes(key) || !isOnItsWay) this.offered.delete(key);
    }
    if (kept.snapshot === this.snapshot) return;
    this.snapshot = kept.snapshot;
    session.remove("unanswered");
    const had = [session.get("snapshot") !== null, files.keys().includes(kept.files[0])];
    const fits = this.fit(() => session.set("snapshot", kept.snapshot), 0);
    if (!fits) session.remove("snapshot");
    if ((had[0] && !fits) || (had[1] && !files.keys().includes(kept.files[0]))) {
      this.warn(
        "This browser’s storage is full. Save your work, as a reload would lose some of it.",
      );
    }
  }

  /** @param {string} key @param {File} file */
  async store(key, file) {
    const packed = new Response(file.stream().pipeThrough(new CompressionStream("gzip")));
    const content = await base64Of(await packed.blob());
    const place = this.needed.indexOf(key);
    if (place >= 0 && !this.fit(() => this.files.set(key, content), place + 1)) {
      this.warn(`This browser cannot keep ${file.name}. After a reload, open it again.`);
    }
  }

  /** Store something, dropping the files from a place on, last first, to make room. @param {() => boolean} set @param {number} place */
  fit(set, place) {
    const spare = this.needed.slice(place);
    while (!set()) {
      const key = spare.pop();
      if (key === undefined) return false;
      this.files.remove(key);
    }
    return true;
  }
}
