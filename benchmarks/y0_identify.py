"""Time y0 on the questions from standard input. It needs only y0, so any Python can run it."""

from __future__ import annotations

import json
import sys
from functools import partial
from importlib import import_module

from benchmarks.timing import milliseconds

if __name__ == "__main__":
    dsl, graphs, algorithms = (
        import_module(f"y0.{name}") for name in ("dsl", "graph", "algorithm.identify")
    )
    sys.setrecursionlimit(20_000)
    vertices, directed, bidirected, pairs = json.load(sys.stdin)
    graph = graphs.NxMixedGraph.from_str_edges(vertices, directed, bidirected)
    found = []
    for pair in pairs:
        work = partial(algorithms.identify_outcomes, graph, *map(dsl.Variable, pair))
        found.append([work() is not None, milliseconds(work, budget=0.1)])
    print(json.dumps(found))
