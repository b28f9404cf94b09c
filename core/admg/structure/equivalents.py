"""Other graphs with the same independences, though not the same causal meaning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from admg.cancellation import Stop, never, poll
from admg.edges import Edge, Kind
from admg.errors import AdmgError
from admg.graph import Graph
from admg.structure.comparison import is_equivalent
from admg.structure.selection import condition_on


@dataclass(frozen=True)
class EdgeChange:
    """One edge taken out, or put in, or put in another's place."""

    removed: Edge | None = None
    added: Edge | None = None

    def applied_to(self, graph: Graph) -> Graph:
        edges = [edge for edge in (*graph.edges, self.added) if edge and edge != self.removed]
        return Graph(graph.vertices, edges=edges, levels=graph.levels)

    def __str__(self) -> str:
        removed, added = (edge and edge.pretty for edge in (self.removed, self.added))
        if removed and added:
            return f"change {removed} to {added}"
        return f"remove {removed}" if removed else f"add {added}"


def maximal_ancestral_graph(graph: Graph, *, stop: Stop = never) -> Graph:
    """Return the equivalent graph that joins, once, exactly the pairs that nothing separates.

    >>> maximal_ancestral_graph(parse("z -> x -> y; x <-> y")).directed
    (('x', 'y'), ('z', 'x'), ('z', 'y'))
    """
    return condition_on(graph, (), stop=stop)


def equivalent_changes(graph: Graph, *, stop: Stop = never) -> Iterator[EdgeChange]:
    """Yield each change of one edge that leaves the model as it is.

    >>> [str(change) for change in equivalent_changes(parse("a -> b <- c"))]
    ['add a ↔ b', 'change a → b to a ↔ b', 'add b ↔ c', 'change c → b to b ↔ c']
    """
    # Any other edge would join a pair that can now be separated.
    for joined in maximal_ancestral_graph(graph, stop=stop).edges:
        for change in changes_between(graph, *joined.ends):
            poll(stop)
            try:
                changed = change.applied_to(graph)
            except AdmgError:
                continue
            if is_equivalent(graph, changed, stop=stop):
                yield change


def changes_between(graph: Graph, a: str, b: str) -> list[EdgeChange]:
    """Every change of one edge between two vertices, valid or not. — is for graphs that use it."""
    kinds = [kind for kind in Kind if kind is not Kind.UNDIRECTED or graph.indexed.undirected_part]
    possible = [Edge.of(a, kind, b) for kind in kinds] + [Edge(b, Kind.DIRECTED, a)]
    present = [edge for edge in possible if edge in graph]
    absent = [edge for edge in possible if edge not in graph]
    return [
        EdgeChange(old, new) for old in (None, *present) for new in (None, *absent) if old or new
    ]
