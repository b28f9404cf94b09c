"""The scene: everything that the browser draws, as one JSON text."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from decimal import Decimal
from enum import Enum
from typing import Any, TypeVar

import admg
from admg import AdmgError, Diagram, Graph
from admg.drawing.routing import Route, detours, routes
from admg.drawing.shapes import stretch
from admg.formula.tree import Equation, Probability, Product, Sum, Variable
from admg_explorer.exports import EXPORTS
from admg_explorer.exports.view import View
from admg_explorer.lenses import LENSES, shown_equations
from admg_explorer.lenses.report import Link, Report, counted, number
from admg_explorer.state import link
from admg_explorer.state.query import Query
from admg_explorer.state.store import Store
from admg_explorer.state.tally import Counts
from admg_explorer.teaching import gallery, guide

Part = TypeVar("Part")
Data = dict[str, Any]
_MOST_ON_THE_LEFT = 36  # characters, beyond which p(x₁, x₂, …) is written p(x_V)


class SceneMaker:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self) -> None:
        self._latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def scene(self, store: Store, counts: Counts) -> Data:
        diagram, query, graph = store.diagram, store.query, store.diagram.graph
        report = self._part(_report, graph, query)
        draft = store.refusal and store.refusal.place == "text"
        return {
            "heard": store.heard,
            "picture": self._part(picture, diagram, report.links) | {"causes": query.causes},
            "blocks": report.blocks,
            "highlight": report.highlight,
            "question": report.question,
            "lens": query.lens,
            "hint": LENSES[query.lens].hint.format(slot=query.next_slot.upper()),
            "card": guide.card(graph, query),
            "formulas": self._part(_formulas, graph, Query(query.lens, query.w)),
            "counts": _counts(counts),
            "refusal": store.refusal,
            "link": None if store.damaged == (diagram, query) else link.to_link(diagram, query),
            "draft": store.text if draft else "",
            "fits": store.fits,
            "presenting": store.presenting,
            "dialog": _dialog(store, report),
        }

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


def _report(graph: Graph, query: Query) -> Report:
    return LENSES[query.lens].report(graph, query) if graph.vertices else Report(guide.welcome())


def _formulas(graph: Graph, query: Query) -> list[Data]:
    return [_formula(name, equation) for name, equation in shown_equations(graph, query).items()]


def _formula(name: str, equation: Equation) -> Data:
    left, right = equation.left, equation.right
    product = right.body if isinstance(right, Sum) else right
    assert isinstance(left, Probability) and isinstance(product, Product)
    long = sum(len(variable.vertex) + 3 for variable in left.of) > _MOST_ON_THE_LEFT
    return {
        "name": name,
        "latex": equation.latex(),
        "left": [Variable("", "x", "W" if name == "margin" else "V")] if long else left.of,
        "sum": right.over if isinstance(right, Sum) else (),
        "factors": product.factors,
    }


def _counts(counts: Counts) -> Data:
    saturated = admg.saturated_count(counts.graph)
    facts = [["saturated", f"saturated {_short(saturated)}"]]
    if counts.parameters is None or counts.heads is None:
        return {"failure": counts.failure, "facts": facts}
    change = 0 if counts.previous is None else counts.parameters - counts.previous
    constraints = saturated - counts.parameters
    return {
        "value": str(Decimal(counts.parameters)),  # as text: JSON's numbers end at 2^53
        "shown": number(counts.parameters),
        "change": ("+" if change > 0 else "−") + _short(abs(change)) if change else "",
        "facts": [
            ["head", counted(counts.heads, "head")],
            *facts,
            ["constraints", f"{_short(constraints)} constraint{'' if constraints == 1 else 's'}"],
        ],
    }


def _short(n: int) -> str:
    if n < 10**15:
        return number(n)
    digits, power = f"{Decimal(n):.2e}".split("e+")
    return f"≈{digits}×10" + power.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _dialog(store: Store, report: Report) -> Data | None:
    if store.dialog == "examples":
        cards = [
            {"key": key, **vars(example), "diagram": picture(example.diagram), "query": None}
            for key, example in gallery.examples().items()
        ]
        return {"name": "examples", "examples": cards}
    if store.dialog == "export":
        export = EXPORTS[store.export]
        data = {"file": export.file_name, "note": export.note, "lit": store.export_highlights}
        try:
            view = View(store.diagram, store.query, report, store.export_highlights)
            return {"name": "export", "text": export.write and export.write(view), **data}
        except AdmgError as error:
            return {"name": "export", "refusal": str(error), **data}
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
