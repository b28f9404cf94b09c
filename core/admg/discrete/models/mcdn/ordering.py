"""Where an MCDN depends on the order of levels, and whether anybody gave that order.

A vertex with no bidirected edge has any distribution given its parents, so its order is of no
account. With one such edge, reversing its levels just changes the sign of θ.
"""

from __future__ import annotations

from collections.abc import Iterable

from admg.discrete.data.columns import are_numbers
from admg.discrete.data.counts import Counts
from admg.errors import OrderNeeded
from admg.graph import BINARY, Graph
from admg.names import in_order
from admg.structure.ancestry import siblings

_SHOWN = 10


def order_matters(graph: Graph, counts: Counts) -> list[str]:
    """The vertices for which another order of the levels gives another MCDN."""
    least = {v: 2 if len(names) == BINARY else 1 for v, names in counts.levels.items()}
    return [v for v in in_order(graph.vertices) if len(siblings(graph, v)) >= least[v]]


def require_order(counts: Counts, vertices: Iterable[str]) -> None:
    """Refuse those of these vertices that have three or more text levels in no given order."""
    unordered = in_order(counts.unordered.intersection(vertices))
    if levels := {v: counts.levels[v] for v in unordered if len(counts.levels[v]) > BINARY}:
        shown = _listed([f'"{v}" ({", ".join(names[:_SHOWN])})' for v, names in levels.items()])
        raise OrderNeeded(
            f"An MCDN depends on the order of levels, and none was given for {shown}. "
            "Put the levels in order, from the lowest to the highest.",
            levels,
        )


def order_notes(graph: Graph, counts: Counts) -> list[str]:
    """Say which order was used, for the text levels whose order changes the model."""
    text = [v for v in order_matters(graph, counts) if not are_numbers(counts.levels[v])]
    orders = [f'{" < ".join(counts.levels[v])} for "{v}"' for v in text]
    note = f"The MCDN depends on the order of levels, which was {_listed(orders)}."
    if counts.unordered.intersection(text):
        note += " Where none was given it is alphabetical, and the reverse may fit otherwise."
    return [note] if text else []


def _listed(items: list[str]) -> str:
    more = f"; and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return "; ".join(items[:_SHOWN]) + more
