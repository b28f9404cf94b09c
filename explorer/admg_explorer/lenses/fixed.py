"""What has been fixed: the options that the Fixing lens shares with constraints and exercises."""

from __future__ import annotations

from functools import lru_cache
from urllib.parse import quote

import admg
from admg import ConditionalGraph, Diagram, Graph
from admg_explorer.state.options import Number, Option, Renaming, VertexSet, decoded
from admg_explorer.state.query import Query

_MOST_PASSED_OVER = 20


class _Sequence(Option[tuple[str, ...]]):
    shape = tuple[str, ...]

    def read(self, text: str, diagram: Diagram) -> tuple[str, ...]:
        names = tuple(map(decoded, filter(None, text.split(","))))
        diagram.graph.indexed.encode(names)
        return names

    def write(self, value: tuple[str, ...], diagram: Diagram) -> str:
        return ",".join(quote(name, safe="") for name in value)

    def renamed(self, value: tuple[str, ...], name: Renaming) -> tuple[str, ...]:
        return tuple(filter(None, map(name, value)))


FIXED = _Sequence("fixed", ())
"""The vertices to fix, in order."""
UNDONE = Number("undone", 0, per_question=True)
"""How many of the last of those are held back, while the steps are replayed."""
STUCK = VertexSet("stuck", per_lens=True)
"""The vertex that was clicked and could not be fixed."""
S = VertexSet("s")
"""The set whose closure is shown."""


def all_fixed(graph: Graph, query: Query) -> ConditionalGraph:
    admg.MODELS["nested"].check(graph)  # an equal graph in the cache may have had no selection
    return _in_turn(graph, query[FIXED])


def fixed_so_far(graph: Graph, query: Query) -> ConditionalGraph:
    fixed = all_fixed(graph, query).fixed
    return ConditionalGraph(graph, fixed[: max(0, len(fixed) - query[UNDONE])])


@lru_cache(maxsize=8)  # the lens, its formula and its script all ask
def _in_turn(graph: Graph, order: tuple[str, ...]) -> ConditionalGraph:
    """After an edit, a vertex that can no longer be fixed in its turn is passed over."""
    left, passed_over = admg.fix(graph), 0
    for vertex in order:
        try:
            left = left.fix([vertex])
        except admg.AdmgError:
            if (passed_over := passed_over + 1) > _MOST_PASSED_OVER:
                break
    return left
