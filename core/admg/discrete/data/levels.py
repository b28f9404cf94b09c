"""The names of levels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from admg.errors import AdmgError
from admg.graph import BINARY, Graph

LevelNames = Mapping[str, Sequence[str]]
"""For each vertex, the names of its levels, in order."""


def declared_names(graph: Graph, levels: LevelNames) -> dict[str, tuple[str, ...]]:
    """Check the names that a user gave, and return them as text."""
    graph.indexed.encode(levels)
    found = {}
    for v, given in levels.items():
        names = found[v] = () if isinstance(given, str | int) else tuple(map(str, given))
        if len(set(names)) != len(names) or len(names) < BINARY:
            raise AdmgError(f'The levels of "{v}" need a list of two or more different names.')
        if graph.levels[v] not in (BINARY, len(names)):
            raise _mismatch(graph, v, len(names))
    return found


def level_names(graph: Graph, levels: LevelNames) -> dict[str, tuple[str, ...]]:
    """Names for all levels of all vertices: those given, and otherwise 0, 1, and so on."""
    named = declared_names(graph, levels)
    for v, names in named.items():
        if len(names) != graph.levels[v]:
            raise _mismatch(graph, v, len(names))
    return {v: named.get(v) or tuple(map(str, range(k))) for v, k in graph.levels.items()}


def _mismatch(graph: Graph, v: str, names: int) -> AdmgError:
    return AdmgError(f'"{v}" has {graph.levels[v]} levels in the graph, but {names} are named.')
