"""The scene: everything that the browser draws, as one JSON text."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, TypeVar

from admg import AdmgError, Diagram
from admg.drawing.routing import Route, detours, routes
from admg.drawing.shapes import stretch
from admg_explorer import readout
from admg_explorer.exports import EXPORTS
from admg_explorer.exports.view import View
from admg_explorer.lenses import LENSES
from admg_explorer.lenses.hidden import with_projection
from admg_explorer.lenses.report import Aside, Link, Report
from admg_explorer.lenses.subject import Subject
from admg_explorer.state import link
from admg_explorer.state.query import Query
from admg_explorer.state.store import Store
from admg_explorer.teaching import gallery, guide

Part = TypeVar("Part")
Data = dict[str, Any]


class SceneMaker:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._tally = readout.Tally(store.work)
        self._latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def scene(self) -> Data:
        store = self.store
        diagram, query = store.diagram, store.query
        report, counts = self._part(
            self._results, Subject(diagram, query, store.work, store.results)
        )
        return {
            "heard": store.heard,
            "picture": self._part(picture, diagram, report.links)
            | {"causes": query.causes, "behind": report.behind},
            "aside": self._part(_aside, report.aside),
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
            "dialog": _dialog(store, report),
        }

    def _results(self, subject: Subject) -> tuple[Report, Data]:
        with subject.work.asking():
            counts = self._tally.counts(subject.diagram, self.store.loads)
            if not subject.diagram.graph.vertices:
                return Report(guide.welcome()), counts
            report = (
                LENSES[subject.query.lens].report(subject) if subject.graph.vertices else Report([])
            )
            return with_projection(subject.diagram, report), counts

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


def _dialog(store: Store, report: Report) -> Data | None:
    if store.dialog == "examples":
        cards = [
            {"key": key, **vars(example), "diagram": picture(example.diagram), "query": None}
            for key, example in gallery.examples().items()
        ]
        return {"name": "examples", "examples": cards}
    if store.dialog == "export":
        export = EXPORTS[store.export]
        view = View(store.diagram, store.query, report, store.export_highlights)
        data = {"name": "export", "file": export.file_name, "lit": view.highlights}
        try:
            return {"text": export.write and export.write(view), "note": export.note(view), **data}
        except AdmgError as error:
            return {"refusal": str(error), **data}
    return {"name": store.dialog} if store.dialog else None


def _plain(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Enum):
        return value.value
    if is_dataclass(value):
        fields = {key: item for key, item in vars(value).items() if item is not None}
        return {"type": type(value).__name__, **fields}
    raise TypeError(f"{value!r} does not belong in a scene")
