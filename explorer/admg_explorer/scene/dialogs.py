"""The part of the scene that fills the open dialog."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from admg import Diagram, in_order
from admg.cancellation import Stop
from admg.formats.levels import levels_text
from admg_explorer.exports import EXPORTS, script
from admg_explorer.exports.view import View
from admg_explorer.lenses.report import Report
from admg_explorer.lenses.subject import Subject
from admg_explorer.lenses.testing import tested
from admg_explorer.scene.encoding import Data
from admg_explorer.scene.pictures import picture
from admg_explorer.state.evidence import fitted
from admg_explorer.state.store import Store
from admg_explorer.teaching import gallery


def dialog(store: Store, subject: Subject, report: Report) -> Data | None:
    fill = _FILLERS.get(store.dialog)
    return (
        {"name": store.dialog, **(fill(store, subject, report) if fill else {})}
        if store.dialog
        else None
    )


def _examples(*_: object) -> Data:
    shown = ("group", "title", "note", "broken")
    cards = [
        {"key": key, "diagram": picture(example.diagram)} | {k: getattr(example, k) for k in shown}
        for key, example in gallery.examples().items()
    ]
    return {"examples": cards}


def _levels(store: Store, subject: Subject, _: Report) -> Data:
    def typed(diagram: Diagram, vertex: str) -> str:
        text = levels_text(diagram, vertex)
        return text.replace("|", " | " if "," in text else ", ")

    names = in_order(subject.graph.vertices)
    rows = [(v, typed(store.diagram, v), typed(subject.diagram, v) or "2") for v in names]
    return {"rows": rows, "refusal": store.refusal}


def _export(store: Store, subject: Subject, report: Report) -> Data:
    # The numbers of levels may be the data's, but their names are data, and stay here.
    diagram = replace(subject.diagram, level_names=store.diagram.level_names)
    fit = subject.evidence.fit if subject.evidence else None
    if store.query.lens == "mcdn" and subject.evidence and (counts := subject.evidence.counts):
        fit = fitted(subject.graph, counts, "mcdn", subject.study, subject.work).value
    fit = fit and tested(subject, fit)[0]
    code = script.python(store.diagram, subject) if store.export == "python" else ""
    shown = replace(report, plots=None)
    view = View(diagram, store.query, shown, store.export_highlights, fit, code)
    small = not subject.is_large and (not fit or len(fit.fitted) < 1_000)
    outcome = store.work.get("export", _written, store.export, view, inline=small)
    data = {"file": EXPORTS[store.export].file_name, "lit": view.highlights}
    return data | (outcome.value or {"refusal": outcome.failure, "waiting": not outcome.failure})


def _written(name: str, view: View, *, stop: Stop) -> Data:
    export = EXPORTS[name]
    return {"text": export.write and export.write(view), "note": export.note(view)}


_FILLERS: dict[str, Callable[[Store, Subject, Report], Data]] = {
    "examples": _examples,
    "levels": _levels,
    "export": _export,
}
