"""The page, with real gestures in Chromium. DAGITTY may name a checkout of dagitty to compare."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

import admg
from admg_explorer.lenses.table import ENTRIES
from admg_explorer.session.link import link_of
from admg_explorer.state.document import Document
from admg_explorer.state.query import LENS, MODEL, A, B, C, Changes, Query, W, X, Y
from benchmarks import inputs
from benchmarks.timing import Row
from tests import rig

_SIZES = (5, 30, 100)
_EDITS = 17
_PAUSES = range(100, 100 + _EDITS)  # ms before letting go, so that it falls all through a frame

# From an input event's own time stamp, until the frame that shows its change has been painted.
_STOPWATCH = """(drawing, type) => {
    window.lap = new Promise((resolve, reject) => addEventListener(type, (event) => {
        setTimeout(() => reject(new Error("The edit was not drawn.")), 10000);
        const painted = () => requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - event.timeStamp);
            port2.postMessage(0);
        });
        const edges = () => drawing.querySelectorAll("[data-edge]").length;
        const before = edges();
        if (!before) return painted();
        new MutationObserver((_, observer) => {
            if (edges() !== before) { observer.disconnect(); painted(); }
        }).observe(drawing, { childList: true, subtree: true });
    }, { capture: true, once: true }));
}"""

_FIND_CANVAS = """function find(root) {
    return root.querySelector("[data-testid=canvas]")
        ?? [...root.querySelectorAll("*")]
            .map((part) => part.shadowRoot && find(part.shadowRoot)).find(Boolean);
}"""
# One input event in each of 120 frames, as a hand on a mouse would give.
_ANIMATION = """async (canvas, [gesture, x, y]) => {
    let messages = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { messages++; send.call(this, data); };
    const start = await new Promise(requestAnimationFrame);
    let now = start;
    for (let i = 1; i <= 120; i++) {
        const wave = Math.sin(i / 10), at = { clientX: x + 80 * wave, clientY: y + 10 };
        canvas.dispatchEvent(gesture === "drag"
            ? new PointerEvent("pointermove", { ...at, pointerId: 1 })
            : new WheelEvent("wheel", { ...at, deltaY: 3 * wave, ctrlKey: gesture === "zoom" }));
        now = await new Promise(requestAnimationFrame);
    }
    WebSocket.prototype.send = send;
    return [120000 / (now - start), messages];
}"""


def edit_to_paint() -> Iterator[Row]:
    views: dict[str, Changes] = {entry.lens.title: {LENS: entry.name} for entry in ENTRIES}
    views["Heads, nested"] = {LENS: "heads", MODEL: "nested"}
    yield ["Edit to paint, median ms", *views, "dagitty"]
    with rig.admg_serve() as server, rig.chromium() as browser:
        for n in _SIZES:
            diagram = inputs.drawn(n)
            ours = [_ours(browser, server.url, diagram, view) for view in views.values()]
            yield [f"{n} vertices", *ours, _dagitty(browser, diagram)]


def frames() -> Iterator[Row]:
    yield ["At 300 vertices", "Frames a second", "Messages while it moves"]
    with rig.admg_serve() as server, rig.chromium() as browser:
        page = open_page(browser, server.url, inputs.drawn(300))
        page.wait_for_selector(".factor")
        page.wait_for_timeout(1500)  # until the workers are idle
        page.keyboard.press("v")
        for gesture in ("drag", "pan", "zoom"):
            x, y = centre(page, '[data-vertex="v150"] .body')
            page.mouse.move(x, y)
            if gesture == "drag":
                page.mouse.down()
            found = page.get_by_test_id("canvas").evaluate(_ANIMATION, [gesture, x, y])
            page.mouse.up()
            page.wait_for_selector("[data-settled]")
            page.wait_for_timeout(1000)
            yield [gesture.capitalize(), float(found[0]), found[1]]


def first_visit() -> Iterator[Row]:
    yield ["First visit, empty cache", "MB transferred", "Ready to draw, s"]
    for name, start in (("admg serve", rig.admg_serve), ("panel serve", rig.panel_serve)):
        with start() as server, rig.chromium() as browser:
            found = [_visit(browser, server.url) for _ in range(6)][1:]
            yield [f"`{name}`", *map(median, zip(*found, strict=True))]


def _visit(browser: Browser, url: str) -> tuple[float, float]:
    page = browser.new_page()
    before = _loopback_bytes()
    page.goto(url, wait_until="commit")
    ready = f"({_FIND_CANVAS})(document)?.dataset.settled && performance.now()"
    seconds = page.wait_for_function(ready).json_value() / 1000
    page.close()
    return (_loopback_bytes() - before) / 1e6, seconds


def _loopback_bytes() -> int:
    counters = psutil.net_io_counters(pernic=True)
    return sum(found.bytes_sent for name, found in counters.items() if name.startswith("lo"))


def open_page(
    browser: Browser, url: str, diagram: admg.Diagram, view: Changes | None = None
) -> Page:
    names = diagram.graph.vertices
    query = Query(view or {}).choosing({W: names[::2], A: names[:1], B: names[-1:], C: names[2:3]})
    if query[LENS] == "effect":
        x = max(names, key=lambda v: len(admg.descendants(diagram.graph, v)))
        query = query.choosing({X: [x], Y: admg.in_order(admg.descendants(diagram.graph, x))[-1:]})
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(f"{url}#{link_of(Document(diagram), query)}")
    page.wait_for_selector("[data-settled]")
    return page


def centre(page: Page, selector: str) -> tuple[float, float]:
    box = page.locator(selector).bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _new_edges(diagram: admg.Diagram) -> list[tuple[str, str]]:
    graph = diagram.graph
    free = [pair for pair in combinations(graph.vertices, 2) if not graph.edges_between(*pair)]
    return Random(0).choices(free, k=_EDITS)


def _ours(browser: Browser, url: str, diagram: admg.Diagram, view: Changes) -> float:
    page, times = open_page(browser, url, diagram, view), []
    for ends, pause in zip(_new_edges(diagram), _PAUSES, strict=True):
        page.wait_for_selector("[data-settled]")
        page.locator(".running").first.wait_for(state="detached")
        page.wait_for_timeout(300)  # until the plots, which may resize the canvas, are there too
        start, end = (centre(page, f'[data-vertex="{v}"] .body') for v in ends)
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.get_by_test_id("canvas").evaluate(_STOPWATCH, "pointerup")
        page.wait_for_timeout(pause)
        page.mouse.up()
        times.append(page.evaluate("lap"))
        page.keyboard.press("Control+z")
    page.close()
    return float(median(times))


def _dagitty(browser: Browser, diagram: admg.Diagram) -> float | None:
    if not (folder := os.environ.get("DAGITTY")):
        return None
    page, times = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True), []
    page.goto((Path(folder).resolve() / "gui" / "dags.html").as_uri())
    first, *_, last = diagram.graph.vertices
    text = admg.dumps(
        replace(diagram, attributes={first: {"exposure": None}, last: {"outcome": None}})
    )
    for ends, pause in zip(_new_edges(diagram), _PAUSES, strict=True):
        page.evaluate("text => { adj_matrix.value = text; loadDAGFromTextData() }", text)
        start, end = (
            centre(page, f'#canvas g:has(> text:text-is("{v}")) > path:first-child') for v in ends
        )
        page.mouse.click(*start)
        page.mouse.move(*end, steps=3)
        page.locator("#canvas").evaluate(_STOPWATCH, "mousedown")
        page.wait_for_timeout(pause)
        page.mouse.click(*end)
        times.append(page.evaluate("lap"))
        assert page.evaluate("Model.dag.getEdges().length") == len(diagram.graph.edges) + 1
    page.close()
    return float(median(times))
