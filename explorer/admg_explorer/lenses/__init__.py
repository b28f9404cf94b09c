"""The lenses. Each is a function from a subject, such as a graph and a query, to a report."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import admg
from admg import Graph
from admg.formula.tree import Equation
from admg_explorer.lenses import (
    compare,
    districts,
    fit,
    heads,
    mcdn,
    parameters,
    partition,
    separation,
)
from admg_explorer.lenses.report import Report
from admg_explorer.lenses.subject import Subject
from admg_explorer.state.query import Query, SetName

Pick = Callable[[Graph, Query, str], Query]
Control = Callable[[Graph, Query], Query]


@dataclass(frozen=True)
class Lens:
    title: str
    report: Callable[[Subject], Report]
    script: Callable[[Subject], str]  # Python that prints the same, of `g` and any `counts`
    pick: Pick = lambda graph, query, vertex: query
    controls: Mapping[str, Control] = field(default_factory=dict)
    hint: str = ""  # what a click on a vertex does
    shows_margin: bool = False
    self_contained: bool = True  # it starts no jobs of its own, and so can run as one


def _toggle(name: SetName) -> Pick:
    return lambda graph, query, vertex: query.choosing(**{name: query.members(name) ^ {vertex}})


_W_CONTROLS: Mapping[str, Control] = {
    "All": lambda graph, query: query.choosing(w=graph.vertices),
    "None": lambda graph, query: query.choosing(w=()),
    "Add ancestors": lambda graph, query: query.choosing(w=admg.anterior(graph, query.w)),
}
_W_HINT = "add it to W or take it out"

LENSES = {
    "districts": Lens(
        "Districts", districts.report, districts.script, _toggle("w"), _W_CONTROLS, _W_HINT, True
    ),
    "heads": Lens(
        "Heads",
        heads.report,
        heads.script,
        _toggle("h"),
        {
            "None": lambda graph, query: query.choosing(h=()),
            "Keep the barren ones": lambda graph, query: query.choosing(
                h=admg.barren(graph, query.h)
            ),
        },
        "add it to H or take it out",
    ),
    "separation": Lens(
        "Separation",
        separation.report,
        separation.script,
        separation.pick,
        {
            "Clear": lambda graph, query: query.choosing(a=(), b=(), c=()).changed(slot=""),
            "Swap": lambda graph, query: query.choosing(a=query.b, b=query.a),
        },
        "put it into {slot} or take it out",
    ),
    "partition": Lens(
        "Partition", partition.report, partition.script, _toggle("w"), _W_CONTROLS, _W_HINT, True
    ),
    "compare": Lens("Compare", compare.report, compare.script, self_contained=False),
    "parameters": Lens(
        "Parameters",
        parameters.report,
        parameters.script,
        parameters.pick,
        hint="change it in the question",
        self_contained=False,
    ),
    "fit": Lens("Fit", fit.report, fit.script, self_contained=False),
    "mcdn": Lens(
        "MCDN",
        mcdn.report,
        mcdn.script,
        parameters.next_level,
        hint="change its level in the cell",
        self_contained=False,
    ),
}


def shown_equations(graph: Graph, query: Query) -> dict[str, Equation]:
    """The factorization, and with W chosen its margin."""
    equations = {"factorization": admg.factorization(graph)} if graph.vertices else {}
    if LENSES[query.lens].shows_margin and 0 < len(query.w) < len(graph.vertices):
        equations["margin"] = admg.margin(graph, query.w)
    return equations
