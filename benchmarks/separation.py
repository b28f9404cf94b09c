"""Separation queries and separators, beside ciflypy, NetworkX and dagitty's library."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from random import Random
from typing import Any

import networkx as nx

import admg
from admg import Graph
from benchmarks import dagitty
from benchmarks.timing import Row, milliseconds
from tests import shapes

Question = tuple[str, str, list[str]]
_SIZES = (200, 500, 1000)
_RULES = """
EDGES --> <--, <->
VERTEX_SETS X, Z
START <-- AT X
OUTPUT ...

-->, <-> | <--, <-> | current in Z
...      | ...      | current not in Z
"""
_DAGITTY = "GraphAnalyzer.listDseparators(graph, [], [], 100).length"


def queries() -> Iterator[Row]:
    yield ["One m-separation query, µs", "admg", "ciflypy", "NetworkX"]
    for n in _SIZES:
        graph = shapes.sparse(n, directed=1.5, bidirected=1.0)
        yield [f"{n} vertices", *time_queries(graph, _questions(graph))]


def time_queries(graph: Graph, questions: list[Question]) -> list[float | None]:
    def ours() -> list[bool]:
        return [admg.is_m_separated(graph, a, b, c) for a, b, c in questions]

    sides = [ours, _ciflypy(graph, questions), _networkx(graph, questions)]
    assert all(side() == ours() for side in sides if side)
    return [1000 * milliseconds(side) / len(questions) if side else None for side in sides]


def separators() -> Iterator[Row]:
    yield ["The first 100 minimal separators, ms", "admg", "dagitty"]
    for n in _SIZES:
        graph = shapes.sparse(n, directed=1.5, bidirected=1.0)
        yield [f"{n} vertices", *time_separators(graph, _richest_pairs(graph))]


def time_separators(graph: Graph, pairs: list[tuple[str, str]]) -> list[float | None]:
    def ours() -> list[int]:
        return [_how_many(graph, pair) for pair in pairs]

    theirs = None
    if answer := dagitty.run(_DAGITTY, graph, pairs):
        total, found = answer
        assert found == ours()
        theirs = total / len(pairs)
    return [milliseconds(ours) / len(pairs), theirs]


def _how_many(graph: Graph, pair: tuple[str, str]) -> int:
    return len(list(islice(admg.minimal_separators(graph, *pair), 100)))


def _richest_pairs(graph: Graph) -> list[tuple[str, str]]:
    pairs = [(a, b) for a, b, _ in _questions(graph, 300)]
    return sorted(pairs, key=lambda pair: -_how_many(graph, pair))[:5]


def _questions(graph: Graph, count: int = 60) -> list[Question]:
    """Half are given a tenth of the vertices at random, and half a minimal separator, if any."""
    random, found = Random(0), []
    for i in range(count):
        a, b, *given = random.sample(graph.vertices, 2 + len(graph.vertices) // 10)
        separator = next(admg.minimal_separators(graph, a, b), None) if i % 2 else None
        found.append((a, b, given if separator is None else admg.in_order(separator)))
    return found


def _ciflypy(graph: Graph, questions: list[Question]) -> Callable[[], list[bool]] | None:
    """It gets its graph and rules ready made, and its vertices already as numbers."""
    if not find_spec("ciflypy"):
        return None
    cifly, number = import_module("ciflypy"), graph.indexed.number
    rules = cifly.Ruletable(_RULES, table_as_string=True)
    kinds = {"-->": graph.directed, "<->": graph.bidirected}
    edges = {kind: [(number[a], number[b]) for a, b in pairs] for kind, pairs in kinds.items()}
    ready = cifly.Graph(edges, rules)
    asked = [({"X": number[a], "Z": [number[v] for v in c]}, number[b]) for a, b, c in questions]
    return lambda: [b not in cifly.reach(ready, sets, rules) for sets, b in asked]


def _networkx(graph: Graph, questions: list[Question]) -> Callable[[], list[bool]]:
    dag: Any = nx.DiGraph()
    dag.add_nodes_from(graph.vertices)
    dag.add_edges_from([*graph.directed, *((pair, v) for pair in graph.bidirected for v in pair)])
    return lambda: [nx.is_d_separator(dag, {a}, {b}, set(c)) for a, b, c in questions]
