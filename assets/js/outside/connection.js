// When the server goes away: say so, wait for it, and reload. The link holds the work.

import { html } from "admg/dom.js";

const POLL_MS = 700;

/** @param {Model} model @param {HTMLElement} root */
export function watchConnection(model, root) {
  const banner = html(
    "dialog",
    { class: "lost", "aria-label": "Connection lost" },
    html(
      "p",
      { role: "alert" },
      html("strong", {}, "The connection to the server was lost."),
      " Your work is safe in this page’s link, and comes back as soon as the server does.",
    ),
  );
  let [lost, leaving] = [false, false];

  async function poll() {
    // HEAD opens no session. The server answers it below 500, and a proxy without a server does not.
    const request = fetch(location.pathname, {
      method: "HEAD",
      cache: "no-store",
      signal: AbortSignal.timeout(5000),
    });
    if (
      await request.then(
        (response) => response.status < 500,
        () => false,
      )
    )
      location.reload();
    else setTimeout(poll, POLL_MS);
  }

  addEventListener("pagehide", () => {
    leaving = true;
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  banner.addEventListener("close", () => banner.showModal());
  model.document.on_event("connection_lost", () => {
    if (lost || leaving) return;
    lost = true;
    root.append(banner);
    banner.showModal();
    setTimeout(poll, POLL_MS);
  });
}
