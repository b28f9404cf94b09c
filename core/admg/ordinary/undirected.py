"""The undirected part of a summary graph: Evans and Richardson (2014), section 7."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from admg.bitsets import last, only
from admg.cancellation import Stop, poll
from admg.edges import Kind
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices


def cliques(
    graph: Graph, within: Vertices | None = None, kind: Kind = Kind.UNDIRECTED
) -> Iterator[frozenset[str]]:
    """Yield the maximal sets of two or more vertices in which edges of one kind join every pair."""
    import networkx as nx

    g = graph.indexed
    kept = g.decode(g.encode_or_all(within))
    # Numbers hash alike in every run, as names do not, so the order is fixed.
    pairs = [(g.number[a], g.number[b]) for a, b in graph.pairs(kind) if a in kept and b in kept]
    return (frozenset(g.names[v] for v in clique) for clique in nx.find_cliques(nx.Graph(pairs)))


def sum_over_complete_sets(g: Indexed, weight: Sequence[int], stop: Stop) -> int:
    """The sum, over the non-empty complete sets of the undirected part, of their weights' product.

    Such a set lacks the last vertex v, or is v with a complete set of v's neighbours.
    """
    sums = {0: 1}
    parts = list(g.pieces(g.everything))
    stack = list(parts)
    while stack:
        poll(stop)
        s = stack[-1]
        v = last(s)
        without, around = s & ~only(v), s & g.ne[v]
        if waiting := {without, around}.difference(sums):
            stack += waiting
        else:
            sums[stack.pop()] = sums[without] + weight[v] * sums[around]
    return sum(sums[part] - 1 for part in parts)
