// Puts the stage together, and shows each scene that Python sends.

import { addBars } from "admg/canvas/bars.js";
import { Canvas } from "admg/canvas/canvas.js";
import { canvasCommands, targets } from "admg/commands.js";
import { html, set } from "admg/dom.js";
import { Address, leaveNamedSession } from "admg/outside/address.js";
import { watchConnection } from "admg/outside/connection.js";
import { followTheme } from "admg/outside/theme.js";
import { acceptFiles, copy, download } from "admg/outside/transfer.js";
import { Aside } from "admg/panels/aside.js";
import { CardView } from "admg/panels/card.js";
import { Count } from "admg/panels/count.js";
import { Dialogs } from "admg/panels/dialogs.js";
import { Findings } from "admg/panels/findings.js";
import { Formulas } from "admg/panels/formulas.js";
import { addGlossary } from "admg/panels/glossary.js";
import { GraphText } from "admg/panels/graph-text.js";
import { Notices } from "admg/panels/notices.js";
import { listenForKeys, listenToHeader } from "admg/shortcuts.js";
import { Wire } from "admg/wire.js";

/** The element of the component, or of the layout, that holds a node. @param {Node} node */
const hostOf = (node) =>
  /** @type {HTMLElement} */ (/** @type {ShadowRoot} */ (node.getRootNode()).host);

/** @param {{model: Model, el: HTMLElement}} component */
export function render({ model, el }) {
  if (model.standalone && leaveNamedSession()) return;
  /** @type {Setup} */
  const setup = JSON.parse(model.setup);
  const frame = hostOf(hostOf(el));
  const area = model.standalone ? document.documentElement : frame;
  const wire = new Wire(model);
  /** @type {(message: Message) => void} */
  const send = (message) =>
    message.do === "browse" ? browse(`${message.as}`) : wire.send(message);
  const notices = new Notices(() => send({ do: "close" }));

  /** @param {string} text @param {string} what */
  async function copyText(text, what) {
    if (await copy(text)) notices.confirm(`${what} copied`);
    else notices.refuse("The browser would not let the page copy.");
  }

  const canvas = new Canvas(wire, setup, model.standalone);
  const [findings, formulas, count] = [new Findings(send), new Formulas(copyText), new Count(send)];
  const aside = new Aside(canvas.spotlight, send);
  const text = new GraphText(wire, setup.maxBytes);
  const dialogs = new Dialogs(model, setup, send);
  const browse = acceptFiles(
    area,
    setup,
    () => canvas.scene?.lens === "fit",
    send,
    (message) => notices.refuse(message),
  );
  canvas.element.append(notices.onCanvas);
  const card = new CardView(send);
  el.append(html("div", { class: "board" }, card.element, canvas.element));
  el.append(...[aside, findings, formulas, count, text, dialogs].map((part) => part.element));
  el.append(notices.underText);
  for (const part of [card, aside, findings, formulas, count]) canvas.spotlight.watch(part.element);
  addGlossary(el, setup.glossary);

  /** @type {Record<string, (key: string) => void>} */
  const commands = {
    ...canvasCommands(canvas),
    open: () => browse(""),
    async save() {
      const saved = /** @type {{text: string}} */ (await wire.ask({ do: "save" }));
      download("graph.dag", saved.text);
    },
    async link() {
      await wire.caughtUp();
      const { link = null } = canvas.scene ?? {};
      const page = model.standalone ? location.href.split("#")[0] : "http://localhost:5006/";
      copyText(link === null ? location.href : `${page}#${link}`, "Link");
    },
    theme: followTheme(frame),
  };
  const run = (/** @type {string} */ action, key = "") =>
    action in commands ? commands[action](key) : send({ do: "act", action, ...targets(canvas) });
  addBars(canvas, setup.actions, run);
  listenForKeys(area, canvas, setup.actions, run);
  listenToHeader(frame, (action) => commands[action]?.(""));

  const address = model.standalone ? new Address(wire) : null;
  if (model.standalone) {
    document.head.append(
      html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    );
    watchConnection(model, el);
  } else send({ do: "visit", address: null });

  function show() {
    /** @type {Scene} */
    const scene = JSON.parse(model.scene);
    wire.acknowledge(scene);
    for (const part of [frame, el]) set(part, { "data-presenting": scene.presenting });
    const note = card.show(scene.card);
    canvas.show(scene);
    canvas.spotlight.offer([
      ...findings.show(scene),
      ...aside.show(scene.aside, canvas.drawing.lighting),
      ...formulas.show(scene.formulas, scene.counts.scope?.[1]),
      ...count.show(scene.counts),
      ...note,
    ]);
    text.show(scene);
    notices.show(scene);
    dialogs.show(scene);
    canvas.dispatchEvent(new Event("change"));
    address?.follow(scene);
    set(canvas.surface, { "data-settled": wire.settled });
  }
  wire.onSend = () => set(canvas.surface, { "data-settled": false });
  model.on("scene", show);
  if (!model.standalone || location.hash.length < 2) show();
}
