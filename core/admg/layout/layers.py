"""The layered layout: every directed edge points down, or right where that suits a screen."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from statistics import fmean

from admg.bitsets import components, image, members, only, only_first
from admg.graph import Graph
from admg.indexed import Indexed
from admg.layout.shapes import RADIUS, rounded, stretch
from admg.layout.untangling import untangled
from admg.names import in_order

ASPECT = 1.65
_STEP = 160.0
_MOST_IN_A_RING = 12
_MOST_TO_UNTANGLE = 150  # vertices and edges


def layered(graph: Graph) -> dict[str, complex]:
    """Return a position for every vertex. The same graph always gets the same ones."""
    g = graph.indexed
    if not g.names:
        return {}
    if _suits_a_ring(graph):
        return _ring(graph)
    rows = _rows(g)
    if len(rows) > max(map(len, rows)) and not any(map(stretch, g.names)) and len(rows) > 2:
        # Deep and narrow, with round vertices: it is laid out upright, and then turned over.
        return {v: complex(p.imag, p.real) for v, p in _spread(graph, rows, _STEP, 0).items()}
    height = max(3.5 * RADIUS, min(_STEP, 700 / len(rows)))
    return _spread(graph, rows, height, ASPECT * height * len(rows) if len(rows) > 5 else 0)


def _suits_a_ring(graph: Graph) -> bool:
    """A small graph with a cycle and no directed edge, or with no edge yet, has no top."""
    n = len(graph.vertices)
    return (
        not graph.directed
        and (n <= len(graph.edges) or (n > 3 and not graph.edges))
        and n <= _MOST_IN_A_RING
    )


def _ring(graph: Graph) -> dict[str, complex]:
    import networkx as nx

    skeleton: nx.Graph[str] = nx.Graph()
    skeleton.add_nodes_from(in_order(graph.vertices))
    skeleton.add_edges_from(edge.ends for edge in graph.edges)
    turn = math.tau / len(graph.vertices)
    radius = (_STEP + 2 * max(map(stretch, graph.vertices))) / (2 * math.sin(turn / 2))
    return {
        name: rounded(cmath.rect(radius, (i - 0.5) * turn - math.pi / 2))
        for i, name in enumerate(nx.dfs_preorder_nodes(skeleton))
    }


def _rows(g: Indexed) -> list[list[int]]:
    depth: dict[int, int] = {}
    for v in range(len(g.names)):
        if g.pa[v] or g.ch[v]:
            depth[v] = max((depth[u] + 1 for u in members(g.pa[v])), default=0)
    for v in reversed(depth):
        if g.ch[v].bit_count() > (g.pa[v] | g.sib[v]).bit_count():  # shortens most of its edges
            depth[v] = min(depth[u] for u in members(g.ch[v])) - 1
    # A vertex with no directed edge goes beside a neighbour that has a row, or one row on.
    beside = [sib | ne for sib, ne in zip(g.sib, g.ne, strict=True)]
    known = sum(map(only, depth))
    for district in components(beside, g.everything):
        frontier, step = district & known, 0
        if not frontier:
            frontier, step = only_first(district), 1
            depth[frontier.bit_length() - 1] = 0
        while frontier:
            known |= frontier
            reached = image(beside, frontier) & ~known
            for v in members(reached):
                depth[v] = step + min(depth[u] for u in members(beside[v] & frontier))
            frontier, step = reached, 1
    by_depth = defaultdict(list)
    for v in sorted(depth):
        by_depth[depth[v]].append(v)
    longest = max(6, math.ceil(math.sqrt(2 * len(depth))))
    return [
        row[start : start + longest]
        for _, row in sorted(by_depth.items())
        for start in range(0, len(row), longest)
    ]


def _spread(graph: Graph, rows: list[list[int]], height: float, width: float) -> dict[str, complex]:
    """Order each row by the mean place of its neighbours, then untangle a small graph further."""
    g = graph.indexed
    x: dict[int, float] = {}
    for row in [*rows, *reversed(rows), *rows]:
        pull = {
            v: [x[u] for u in members(g.pa[v] | g.ch[v] | g.sib[v] | g.ne[v]) if u in x]
            or [x.get(v, 0.0)]
            for v in row
        }
        row.sort(key=lambda v: fmean(pull[v]))
        widths = [0.85 * _STEP + 2 * stretch(g.names[v]) for v in row]
        left = -sum(widths) / 2
        for v, room in zip(row, widths, strict=True):
            x[v] = left + room / 2
            left += room
    at = {g.names[v]: complex(x[v], i * height) for i, row in enumerate(rows) for v in row}
    if len(at) + len(graph.edges) <= _MOST_TO_UNTANGLE:
        at = untangled(at, sorted({edge.ends for edge in graph.edges}), width)
    return {name: rounded(point) for name, point in at.items()}
