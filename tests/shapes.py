"""Graphs of any size. The benchmarks use them too."""

from __future__ import annotations

from itertools import combinations
from random import Random

import admg


def sparse(n: int, seed: int = 1, directed: float = 1.3, bidirected: float = 0.4) -> admg.Graph:
    """A random graph with so many edges of each kind per vertex. Arrows point to later names."""
    random, names = Random(seed), [f"v{i}" for i in range(n)]

    def pairs(per_vertex: float) -> list[tuple[str, str]]:
        ends = (sorted(random.sample(range(n), 2)) for _ in range(round(per_vertex * n)))
        return [(names[a], names[b]) for a, b in ends]

    return admg.Graph(names, pairs(directed), pairs(bidirected))


def complete_bidirected(n: int) -> admg.Graph:
    return admg.Graph(bidirected=combinations(map(str, range(n)), 2))


def bidirected_grid(side: int) -> admg.Graph:
    name = "v{}_{}".format
    across = [(name(r, c), name(r, c + 1)) for r in range(side) for c in range(side - 1)]
    down = [(name(r, c), name(r + 1, c)) for r in range(side - 1) for c in range(side)]
    return admg.Graph(bidirected=across + down)
