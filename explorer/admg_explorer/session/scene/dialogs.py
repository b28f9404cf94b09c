"""The part of the scene that fills the open dialog."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from admg import AdmgError, Diagram, in_order
from admg.formats.parsing.levels import levels_text
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_large
from admg_explorer.lenses.table import LENSES
from admg_explorer.lenses.testing import tested
from admg_explorer.report.blocks import Report
from admg_explorer.session import gallery
from admg_explorer.session.exports import script
from admg_explorer.session.exports.table import EXPORTS
from admg_explorer.session.exports.view import View
from admg_explorer.session.scene.encoding import Data
from admg_explorer.session.scene.pictures import picture
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.covering import cover_of
from admg_explorer.state.query import HIDE, LENS


def dialog_part(store: Store, context: LensContext, report: Report) -> Data | None:
    if not store.dialog:
        return None
    fill = _FILLERS.get(store.dialog)
    return {"name": store.dialog, **(fill(store, context, report) if fill else {})}


def _examples(store: Store, context: LensContext, _: Report) -> Data:
    covered = store.query[HIDE] or cover_of(context)
    cards = [
        {"key": key, "diagram": picture(example.saved.diagram)}
        | {k: getattr(example, k) for k in ("group", "title", "broken")}
        | {"note": example.note or ("" if covered else example.answer)}
        for key, example in gallery.examples().items()
    ]
    return {"examples": cards}


def _levels(store: Store, context: LensContext, _: Report) -> Data:
    def typed(diagram: Diagram, vertex: str) -> str:
        text = levels_text(diagram, vertex)
        return text.replace("|", " | " if "," in text else ", ")

    names = in_order(context.graph.vertices)
    rows = [(v, typed(store.diagram, v), typed(context.diagram, v) or "2") for v in names]
    return {"rows": rows, "rejected": list(store.rejected_levels.values())}


def _export(store: Store, context: LensContext, report: Report) -> Data:
    # The numbers of levels may be the data's, but their names are data, and stay here.
    diagram = replace(context.diagram, level_names=store.diagram.level_names)
    fitting = context.fit(LENSES[store.query[LENS]].model)
    fit = tested(context, fitting.value)[0] if fitting and fitting.value else None
    data = {"file": EXPORTS[store.export].file_name, "lit": store.export_highlights}
    try:
        code = script.python(context) if store.export == "python" else ""
    except AdmgError as error:
        return data | {"refusal": str(error)}
    view = View(
        diagram, store.query, replace(report, plots=None), store.export_highlights, fit, code
    )
    outcome = context.jobs.get(_write, store.export, view)
    return data | (
        outcome.value or {"refusal": str(outcome.failure or ""), "waiting": outcome.running}
    )


def _is_small(name: str, view: View) -> bool:
    graphs = view.diagram.graph, view.diagram.observed
    return not any(map(is_large, graphs)) and (not view.fit or len(view.fit.fitted) < 1_000)


@job("Writing", quick=_is_small)
def _write(task: Task, name: str, view: View) -> Data:
    export = EXPORTS[name]
    return {"text": export.write and export.write(view), "note": export.note(view)}


_FILLERS: dict[str, Callable[[Store, LensContext, Report], Data]] = {
    "examples": _examples,
    "levels": _levels,
    "export": _export,
}
