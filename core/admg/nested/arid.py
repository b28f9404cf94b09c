"""The maximal arid graph: Shpitser, Evans and Richardson (2018)."""

from __future__ import annotations

from itertools import combinations

from admg.bitsets import members, only
from admg.cancellation import Stop, never, poll
from admg.graph import Graph
from admg.nested.intrinsic import closed, indexed, is_connected


def maximal_arid_graph(graph: Graph, *, stop: Stop = never) -> Graph:
    """Return a graph with the same nested model, which joins once each pair that nothing parts.

    It has a → b where a is a parent of ⟨b⟩, and otherwise a ↔ b where ⟨{a, b}⟩ is one district.

    >>> print(maximal_arid_graph(parse("z -> x -> y <-> x")))
    x → y, z → x, z → y
    """
    g = indexed(graph)
    parents, bidirected = [], []
    for v in range(len(g.names)):
        poll(stop)
        parents.append(g.parents(closed(g, only(v))))
    for district in g.districts(g.everything):
        for a, b in combinations(members(district), 2):
            poll(stop)
            if not only(a) & parents[b] and is_connected(g, closed(g, only(a) | only(b))):
                bidirected.append((g.names[a], g.names[b]))
    directed = [(g.names[a], b) for b, s in zip(g.names, parents, strict=True) for a in members(s)]
    return Graph(graph.vertices, directed, bidirected, levels=graph.levels)
