"""What the Districts and Partition lenses share: the set W, its buttons, and its margin."""

from __future__ import annotations

from functools import partial

import admg
from admg import Graph
from admg.cancellation import Stop
from admg.formula.tree import Equation
from admg_explorer.lenses.context import model_with_heads
from admg_explorer.lenses.lens import Lens, toggling
from admg_explorer.state.query import Query, W


def _margin(graph: Graph, query: Query, stop: Stop) -> dict[str, Equation]:
    proper = 0 < len(query[W]) < len(graph.vertices)
    return (
        {"Margin of W": admg.margin(graph, query[W], model=model_with_heads(query))}
        if proper
        else {}
    )


subset_lens = partial(
    Lens,
    pick=toggling(W),
    hint=lambda query: "add it to W or take it out",
    controls={
        "All": lambda graph, query: query.choosing({W: graph.vertices}),
        "None": lambda graph, query: query.choosing({W: ()}),
        "Add ancestors": lambda graph, query: query.choosing({W: admg.anterior(graph, query[W])}),
    },
    formulas=_margin,
)
