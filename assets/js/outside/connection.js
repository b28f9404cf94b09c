// When the server stops answering: say so, take no more edits, and come back when it does.

import { button, html, setText } from "admg/dom.js";

const POLL_MS = 700;
const TICK_MS = 500;
/** Ticks between pings while the page is idle, and without a reply before we say so. */
const [IDLE_TICKS, SILENT_TICKS] = [6, 5];

/** @param {import("admg/wire.js").Wire} wire @param {HTMLElement} root @param {() => void} save @param {() => void} onSilence */
export function watchConnection(wire, root, save, onSilence) {
  const [title, words] = [html("strong"), html("span")];
  const banner = html(
    "dialog",
    { class: "lost", "aria-label": "Connection lost", tabindex: -1 },
    html("p", { role: "alert" }, title, " ", words),
    html(
      "div",
      { class: "buttons" },
      button({}, save, "Save"),
      button({}, () => location.reload(), "Reload"),
    ),
  );
  let [lost, leaving, pinged, ticks] = [false, false, false, 0];

  /** @param {string} what */
  function say(what) {
    setText(title, what);
    const late = wire.settled
      ? ""
      : " Your last edits are waiting, and Save does not have them yet.";
    setText(words, `This tab keeps your work, and goes on as soon as the server does.${late}`);
    if (banner.isConnected) return;
    root.append(banner);
    // Typing is kept, so it is not interrupted. All else has to wait.
    const typing = root.querySelector("textarea:focus");
    if (typing) {
      banner.open = true;
      typing.addEventListener("blur", block, { once: true });
    } else block();
    onSilence();
  }

  function block() {
    if (!banner.isConnected) return;
    banner.removeAttribute("open");
    banner.showModal();
    banner.focus(); // not a button, which a key that was meant for the canvas would press
  }

  async function poll() {
    // HEAD opens no session. The server answers it below 500, and a proxy without a server does not.
    const options = { method: "HEAD", signal: AbortSignal.timeout(5000) };
    const response = await fetch(location.pathname, { ...options, cache: "no-store" }).catch(
      () => null,
    );
    if (response && response.status < 500) location.reload();
    else setTimeout(poll, POLL_MS);
  }

  // Ticks, not the clock: a page that is busy or asleep has not been waiting for the server.
  setInterval(() => {
    if (lost || document.hidden) return;
    ticks += 1;
    if (pinged && ticks >= SILENT_TICKS) say("The server is not answering.");
    if (!pinged && (ticks >= IDLE_TICKS || wire.unanswered.size)) {
      [pinged, ticks] = [true, 0];
      wire.model.send_msg("ping");
    }
  }, TICK_MS);
  wire.onReply = () => {
    [pinged, ticks] = [false, 0];
    if (lost || !banner.isConnected) return;
    banner.close();
    banner.remove();
  };
  addEventListener("pagehide", () => {
    leaving = true;
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  banner.addEventListener("close", block);
  wire.model.document.on_event("connection_lost", () => {
    if (lost || leaving) return;
    lost = true;
    say("The connection to the server was lost.");
    setTimeout(poll, POLL_MS);
  });
}
