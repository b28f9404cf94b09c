// Puts the stage together, and shows each scene that Python sends.

import { addBars } from "admg/canvas/bars.js";
import { Canvas } from "admg/canvas/canvas.js";
import { holdClicks } from "admg/clicks.js";
import { AT_ONCE, canvasCommands, targets } from "admg/commands.js";
import { html, set } from "admg/dom.js";
import { arrange } from "admg/layout/arrange.js";
import { Address, leaveNamedSession } from "admg/outside/address.js";
import { watchConnection } from "admg/outside/connection.js";
import { Keeping } from "admg/outside/keeping.js";
import { followTheme } from "admg/outside/theme.js";
import { acceptFiles, copy, download } from "admg/outside/transfer.js";
import { CardView } from "admg/panels/card.js";
import { Count } from "admg/panels/count.js";
import { Dialogs } from "admg/panels/dialogs.js";
import { Findings } from "admg/panels/findings.js";
import { Formulas } from "admg/panels/formulas.js";
import { addGlossary } from "admg/panels/glossary.js";
import { GraphText } from "admg/panels/graph-text.js";
import { LensMenu } from "admg/panels/lens-menu.js";
import { Notices } from "admg/panels/notices.js";
import { Side } from "admg/panels/side.js";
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
  const notices = new Notices(
    () => wire.inOrder(() => send({ do: "close" })),
    () => text.goToMistake(),
  );
  const keeping = new Keeping(wire, (warning) => notices.warn(warning));

  /** @param {string} text @param {string} what */
  async function copyText(text, what) {
    if (await copy(text)) notices.confirm(`${what} copied`);
    else notices.refuse("The browser would not let the page copy.");
  }

  const canvas = new Canvas(wire, setup, model.standalone);
  const [findings, formulas, count] = [
    new Findings(send),
    new Formulas(copyText, send),
    new Count(send, copyText),
  ];
  const side = new Side(canvas.spotlight, send, model.get_child("workbench"));
  const text = new GraphText(wire, setup.maxBytes, (file) => keeping.offer(file));
  const dialogs = new Dialogs(model, setup, send);
  const browse = acceptFiles(
    area,
    setup,
    () => canvas.scene?.lens === "fit",
    (message, file) => wire.inOrder(() => send({ ...message, key: keeping.offer(file) })),
    (message) => notices.refuse(message),
  );
  canvas.element.append(notices.onCanvas);
  const card = new CardView(send);
  const menu = new LensMenu(setup.lenses, run);
  const parts = Object.entries({ card, canvas, side, formulas, menu, findings, text, count });
  const elements = Object.fromEntries(parts.map(([name, part]) => [name, part.element]));
  el.append(...arrange(model, { ...elements, bars: canvas.bars, problem: notices.underText }));
  el.append(dialogs.element);
  for (const part of [side, findings, formulas]) canvas.spotlight.watch(part.element);
  addGlossary(el, setup.glossary);

  let saving = false;
  /** Save waits for the last edit to be answered, but not for a server that has stopped. */
  function saveIfAsked() {
    if (saving) save();
    saving = false;
  }

  /** The file comes with each scene, so this needs no server. */
  function save() {
    const file = new Blob([canvas.scene?.file ?? ""]);
    if (canvas.scene?.problem)
      notices.warn("The text has a mistake, so the file has the drawing without those lines.");
    if (file.size <= setup.maxBytes) download("graph.dag", file);
    else
      notices.refuse(
        "The file would be too large to open again. Unpin any second graph, or export an edge list.",
      );
  }

  /** @type {Record<string, (key: string) => void>} */
  const commands = {
    ...canvasCommands(canvas),
    open: () => browse(""),
    save() {
      saving = true;
      wire.afterAnswers(saveIfAsked);
    },
    link() {
      const { link = null } = canvas.scene ?? {};
      const page = model.standalone ? location.href.split("#")[0] : "http://localhost:5006/";
      if (link === setup.tooLarge)
        notices.refuse("This graph is too large for a link. Save it instead.");
      else copyText(link === null ? location.href : `${page}#${link}`, "Link");
    },
    theme: followTheme(frame),
  };

  /** @param {string} action @param {string} key */
  function run(action, key = "") {
    const { tool } = canvas;
    const act = () =>
      action in commands ? commands[action](key) : send({ do: "act", action, ...targets(canvas) });
    if (action === "delete" || action === "rename") canvas.pointer.selectClicked();
    if (AT_ONCE.has(action)) act();
    else wire.afterAnswers(() => canvas.withTool(tool, act));
  }
  addBars(canvas, setup.actions, run);
  listenForKeys(area, canvas, setup.actions, run);
  listenToHeader(frame, (action, disabled) => (disabled ? run(action) : commands[action]?.("")));
  holdClicks(frame, wire);

  const address = model.standalone ? new Address(wire, keeping) : null;
  if (model.standalone) {
    document.head.append(
      html("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    );
    keeping.start(text);
    watchConnection(wire, el, save, saveIfAsked);
    addEventListener("pagehide", () => keeping.leave(text));
  } else send({ do: "visit", address: null });

  function show() {
    /** @type {Scene} */
    const scene = JSON.parse(model.scene);
    wire.acknowledge(scene);
    for (const part of [frame, el]) set(part, { "data-presenting": scene.presenting });
    card.show(scene.card);
    canvas.show(scene);
    canvas.spotlight.offer([
      ...findings.show(scene),
      ...side.show(scene, canvas.drawing.lighting),
      ...formulas.show(scene.formulas, scene.counts.scope?.[1]),
    ]);
    count.show(scene.counts);
    menu.show(scene.lens);
    text.show(scene);
    notices.show(scene);
    dialogs.show(scene);
    canvas.dispatchEvent(new Event("change"));
    canvas.aim();
    address?.follow(scene);
    wire.resume();
    canvas.settle();
  }
  wire.onSend = () => set(canvas.surface, { "data-settled": false });
  model.on("scene", show);
  if (!model.standalone || location.hash.length < 2) show();
}
