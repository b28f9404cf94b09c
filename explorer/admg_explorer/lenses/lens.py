"""What a lens is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from admg import Graph
from admg.cancellation import Stop
from admg.formula.tree import Equation
from admg_explorer.lenses.context import LensContext
from admg_explorer.report.blocks import Report
from admg_explorer.state.options import Option, VertexSet
from admg_explorer.state.query import Query

Pick = Callable[[Graph, Query, str], Query]
Control = Callable[[Graph, Query], Query]


@dataclass(frozen=True, kw_only=True)
class Lens:
    """One way of looking at the graph: a tab, with its report and what clicks do in it."""

    title: str
    report: Callable[[LensContext], Report]
    script: Callable[[LensContext], str]
    """Returns Python that prints what the report shows. It may use `g`, `levels` and `counts`."""
    options: Sequence[Option[Any]] = ()
    """Its own settings, which links keep."""
    pick: Pick = lambda graph, query, vertex: query
    """What a click on a vertex does."""
    hint: Callable[[Query], str] = lambda query: ""
    """The same in words, which go on from "click a vertex to"."""
    controls: Mapping[str, Control] = field(default_factory=dict)
    """The buttons above its report, by label."""
    formulas: Callable[[Graph, Query, Stop], Mapping[str, Equation]] = lambda graph, query, stop: {}
    """What it sets under the factorization, by title."""
    model: str = ""
    """The model whose fit it shows and exports, if not the chosen one."""
    starts_jobs: bool = False
    """If it does not, its whole report on a large graph is made as one job."""


def toggling(option: VertexSet) -> Pick:
    return lambda graph, query, vertex: query.choosing({option: query[option] ^ {vertex}})
