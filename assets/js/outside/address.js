// The link in the address bar. Python never sees a URL's hash, so the browser passes it on.

const SPACING_MS = 200;

/** Under `panel serve`, a link can name a session that its maker watches. Go to a fresh one. */
export function leaveNamedSession() {
  const url = new URL(location.href);
  const keys = ["bokeh-session-id", "bokeh-token"].filter((key) => url.searchParams.has(key));
  for (const key of keys) url.searchParams.delete(key);
  if (keys.length) location.replace(url);
  return keys.length > 0;
}

export class Address {
  /** @param {import("admg/wire.js").Wire} wire @param {import("admg/outside/keeping.js").Keeping} keeping */
  constructor(wire, keeping) {
    this.wire = wire;
    this.keeping = keeping;
    this.damaged = false;
    this.timer = 0;
    this.written = 0;
    /** @type {Scene | undefined} */
    this.scene = undefined;
    this.visit = wire.sent + 1;
    addEventListener("hashchange", () => {
      this.scene = undefined;
      wire.send({ do: "visit", address: location.hash, draft: history.state?.admg?.draft ?? "" });
      this.visit = wire.awaited;
    });
  }

  /** @param {Scene} scene */
  follow(scene) {
    if (scene.lastMessageId < this.visit) return;
    this.scene = scene;
    this.keeping.follow(scene);
    this.write();
  }

  write() {
    clearTimeout(this.timer);
    if (!this.scene) return;
    const { link, text, problem, presenting } = this.scene;
    if (link === null) {
      this.damaged = true;
      return;
    }
    const hash = link && `#${link}`;
    // These are not for the link. They outlast a reload even where storage is blocked.
    const state = { admg: { draft: problem && text, presenting } };
    if (hash === location.hash && JSON.stringify(state) === JSON.stringify(history.state)) {
      return this.keeping.noteAddress();
    }
    // Browsers refuse a long run of quick writes, so past a first burst they are spaced out.
    const now = performance.now();
    this.written = Math.max(this.written, now - 30 * SPACING_MS);
    if (this.written > now) {
      this.timer = setTimeout(() => this.write(), this.written - now);
      return;
    }
    this.written += SPACING_MS;
    // New work gets an entry of its own, and Back still leads to a damaged link.
    history[this.damaged ? "pushState" : "replaceState"](
      state,
      "",
      location.pathname + location.search + hash,
    );
    this.damaged = false;
    this.keeping.noteAddress();
  }
}
