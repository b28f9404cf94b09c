"""The scene: everything that the browser draws, as one JSON text."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, TypeVar

from admg import AdmgError, Diagram, in_order
from admg.drawing.routing import Route, detours, routes
from admg.drawing.shapes import stretch
from admg.formats.levels import levels_text
from admg_explorer import readout
from admg_explorer.exports import EXPORTS
from admg_explorer.exports.view import View
from admg_explorer.lenses import LENSES, fit
from admg_explorer.lenses.hidden import with_projection
from admg_explorer.lenses.report import Aside, Link, Report, say
from admg_explorer.lenses.subject import Subject
from admg_explorer.state import link
from admg_explorer.state.evidence import gather
from admg_explorer.state.query import Query
from admg_explorer.state.store import Store
from admg_explorer.state.study import Study
from admg_explorer.teaching import gallery, guide

Part = TypeVar("Part")
Data = dict[str, Any]


class SceneMaker:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.plots: object = None  # the latest scene's, for the workbench
        self._tally = readout.Tally(store.work)
        self._latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def scene(self) -> Data:
        store = self.store
        diagram, query = store.diagram, store.query
        subject, report, counts = self._part(
            self._results, diagram, query, store.study, store.results
        )
        self.plots = report.plots
        return {
            "heard": store.heard,
            "picture": self._part(picture, subject.diagram, report.links)
            | {"causes": query.causes, "behind": report.behind},
            "aside": None if report.plots else self._part(_aside, report.aside),
            "blocks": report.blocks,
            "highlight": report.highlight,
            "question": report.question,
            "lens": query.lens,
            "hint": LENSES[query.lens].hint.format(slot=query.next_slot.upper()),
            "card": guide.card(diagram.graph, query),
            "formulas": self._part(readout.formulas, diagram.observed, Query(query.lens, query.w)),
            "counts": counts,
            "refusal": store.refusal,
            "problem": store.text_problem,
            "notice": store.notice,
            "link": None if store.damaged == (diagram, query) else link.to_link(diagram, query),
            "draft": store.text if store.text_problem else "",
            "fits": store.fits,
            "presenting": store.presenting,
            "dialog": _dialog(store, subject, report),
        }

    def _results(
        self, diagram: Diagram, query: Query, study: Study, _: int
    ) -> tuple[Subject, Report, Data]:
        work = self.store.work
        with work.asking():
            evidence = gather(diagram, study, work)
            subject = Subject(study.log.leveled(diagram), query, work, evidence, study)
            counts = self._tally.counts(subject, self.store.loads)
            return subject, _report(subject), counts

    def _part(self, make: Callable[..., Part], *inputs: Any) -> Part:
        if make not in self._latest or self._latest[make][0] != inputs:
            self._latest[make] = (inputs, make(*inputs))
        part: Part = self._latest[make][1]
        return part


def to_json(data: object) -> str:
    return json.dumps(data, default=_plain, separators=(",", ":"), check_circular=False)


def picture(diagram: Diagram, links: list[Link] | None = None) -> Data:
    at, levels = diagram.positions, diagram.graph.levels
    vertices = [
        {"name": v, "x": at[v].real, "y": at[v].imag, "stretch": stretch(v), "levels": levels[v]}
        | ({"hidden": True} if v in diagram.hidden else {})
        for v in diagram.graph.vertices
    ]
    if links is None:
        edges = [
            {"id": edge, "route": _route(route), "bent": edge in diagram.controls}
            for edge, route in routes(diagram).items()
        ]
    else:
        edges = [
            {"id": (line.ends[0], "", line.ends[1]), "route": _route(route), "role": line.role}
            for line, route in zip(links, detours(at, [line.ends for line in links]), strict=True)
        ]
    return {"vertices": vertices, "edges": edges}


def _report(subject: Subject) -> Report:
    """A lens that fails must not take the drawing with it."""
    lens = subject.query.lens
    try:
        if not subject.graph.vertices:
            return (
                fit.report(subject)
                if subject.evidence or lens == "fit"
                else Report(guide.welcome())
            )
        return with_projection(subject.diagram, LENSES[lens].report(subject))
    except AdmgError as error:
        return Report([say("problem", "{}", error)])
    except Exception:
        logging.getLogger(__name__).exception("The %s lens failed", lens)
        return Report([say("problem", "This lens failed on this graph. Your drawing is safe.")])


def _route(route: Route) -> tuple[float, ...]:
    return route.start, route.end, route.bend.real, route.bend.imag


def _aside(aside: Aside | None) -> Data | None:
    if aside is None:
        return None
    return {
        "title": aside.title,
        "picture": picture(aside.diagram),
        "blocks": aside.blocks,
        "lit": aside.lit,
    }


def _dialog(store: Store, subject: Subject, report: Report) -> Data | None:
    if store.dialog == "examples":
        cards = [
            {
                "key": key,
                **vars(example),
                "diagram": picture(example.diagram),
                "query": None,
                "data": None,
            }
            for key, example in gallery.examples().items()
        ]
        return {"name": "examples", "examples": cards}
    if store.dialog == "levels":
        rows = [
            (
                v,
                _typed(levels_text(store.diagram, v)),
                _typed(levels_text(subject.diagram, v)) or "2",
            )
            for v in in_order(subject.graph.vertices)
        ]
        return {"name": "levels", "rows": rows, "refusal": store.refusal}
    if store.dialog == "export":
        export = EXPORTS[store.export]
        view = View(subject.diagram, store.query, report, store.export_highlights, subject.evidence)
        data = {"name": "export", "file": export.file_name, "lit": view.highlights}
        try:
            return {"text": export.write and export.write(view), "note": export.note(view), **data}
        except AdmgError as error:
            return {"refusal": str(error), **data}
    return {"name": store.dialog} if store.dialog else None


def _typed(levels: str) -> str:
    return levels.replace("|", " | " if "," in levels else ", ")


def _plain(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Enum):
        return value.value
    if is_dataclass(value):
        fields = {key: item for key, item in vars(value).items() if item is not None}
        return {"type": type(value).__name__, **fields}
    raise TypeError(f"{value!r} does not belong in a scene")
