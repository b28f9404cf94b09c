"""What an MCDN in the appendix's form implies beyond its graph (Silva, Blundell and Teh 2011)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from admg.cancellation import Stop, never, poll
from admg.discrete.models.mcdn.networks import product_factors
from admg.graph import Graph
from admg.names import in_order
from admg.structure.separation import is_m_separated


def extra_constraints(graph: Graph, *, stop: Stop = never) -> Iterator[tuple[str, str]]:
    """Yield pairs that are independent when all else is at its first level, yet not m-separated.

    Inclusion–exclusion then runs over the pair alone, so p splits if no factor holds both.

    >>> ("1", "5") in extra_constraints(parse("2->1 5->3 4->2 1<->3 2<->3 3<->4 4<->5"))
    True
    """
    together: dict[str, set[str]] = {v: set() for v in graph.vertices}
    for factor in product_factors(graph, stop=stop):
        for v in (held := {*factor.arguments, *factor.given}):
            together[v] |= held
    for a, b in combinations(in_order(graph.vertices), 2):
        poll(stop)
        if b not in together[a] and not is_m_separated(graph, a, b, together.keys() - {a, b}):
            yield a, b
