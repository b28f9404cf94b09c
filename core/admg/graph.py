"""The graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from html import escape
from numbers import Integral
from types import MappingProxyType
from typing import Any, NoReturn

from admg.edges import Edge, Kind
from admg.errors import AdmgError
from admg.indexed import Indexed, unknown_vertex
from admg.names import Vertices, braces, check_name, in_order, listed

Pairs = Iterable[tuple[str, str]]
BINARY = 2


class Graph:
    """An acyclic directed mixed graph, with a number of levels for each vertex.

    It cannot be changed. Two graphs are equal when their vertices, edges and levels are, in
    whatever order these were given. With `vertices` left out, they are the ends of the edges.
    With undirected edges, which may join only vertices that have no arrowhead, it is a summary
    graph (Evans and Richardson 2014, section 7).

    `selected_on` names the variables whose selection made this the graph of a subpopulation. It is
    no part of equality. Such a graph has only independences, so the nested model refuses it.

    >>> g = Graph(["a", "b", "c"], directed=[("a", "b")], bidirected=[("c", "b")], levels={"a": 3})
    >>> g.bidirected, g.levels["a"], g.levels["b"]
    ((('b', 'c'),), 3, 2)
    """

    __slots__ = ("_identity", "edges", "indexed", "levels", "selected_on", "vertices")

    vertices: tuple[str, ...]
    edges: tuple[Edge, ...]
    levels: Mapping[str, int]
    selected_on: frozenset[str]
    indexed: Indexed
    _identity: tuple[frozenset[tuple[str, int]], frozenset[Edge]]

    def __init__(
        self,
        vertices: Vertices | None = None,
        directed: Pairs = (),
        bidirected: Pairs = (),
        undirected: Pairs = (),
        *,
        edges: Iterable[Edge] = (),
        levels: Mapping[str, int] | None = None,
        selected_on: Iterable[str] = (),
    ) -> None:
        by_kind = zip(Kind, (directed, bidirected, undirected), strict=True)
        given = [*edges, *(edge for kind, pairs in by_kind for edge in _edges(kind, pairs))]
        names = [v for e in given for v in e.ends] if vertices is None else listed(vertices)
        for name in names:
            check_name(name)
        all_levels = _levels(names, levels or {})
        ordered = _in_order(given, all_levels)
        _check_undirected(ordered)
        freeze = partial(object.__setattr__, self)
        freeze("vertices", tuple(all_levels))
        freeze("edges", ordered)
        freeze("levels", MappingProxyType(all_levels))
        freeze("selected_on", frozenset(selected_on))
        freeze("indexed", Indexed(all_levels, ordered))
        freeze("_identity", (frozenset(all_levels.items()), frozenset(ordered)))

    @property
    def directed(self) -> tuple[tuple[str, str], ...]:
        """The pairs (parent, child)."""
        return self.pairs(Kind.DIRECTED)

    @property
    def bidirected(self) -> tuple[tuple[str, str], ...]:
        return self.pairs(Kind.BIDIRECTED)

    @property
    def undirected(self) -> tuple[tuple[str, str], ...]:
        return self.pairs(Kind.UNDIRECTED)

    @property
    def lone_vertices(self) -> list[str]:
        return in_order(set(self.vertices).difference(*(edge.ends for edge in self.edges)))

    def pairs(self, kind: Kind) -> tuple[tuple[str, str], ...]:
        return tuple(edge.ends for edge in self.edges if edge.kind is kind)

    def edges_between(self, a: str, b: str) -> tuple[Edge, ...]:
        """The edges that join two vertices: none, one, or the two of a bow."""
        possible = [Edge.of(a, kind, b) for kind in Kind] + [Edge(b, Kind.DIRECTED, a)]
        return tuple(edge for edge in possible if edge in self)

    def refuse(self, kind: Kind, noun: str) -> None:
        """Refuse any edge of a kind, by name, on behalf of a model that cannot have it."""
        if kind is not Kind.UNDIRECTED or self.indexed.undirected_part:
            for a, b in self.pairs(kind):
                edge = f'the {kind.name.lower()} edge "{a} {kind.value} {b}"'
                raise AdmgError(f"The {noun} cannot have {edge}.")

    def refuse_selection(self, noun: str) -> None:
        if self.selected_on:
            raise AdmgError(
                f"The {noun} cannot have selected vertices, here {braces(self.selected_on)}: "
                "the graph of a selected population keeps only its independences."
            )

    def with_levels(self, levels: Mapping[str, int]) -> Graph:
        """Return the graph with other numbers of levels for some vertices."""
        if levels.items() <= self.levels.items():
            return self
        levels = {**self.levels, **levels}
        return Graph(self.vertices, edges=self.edges, levels=levels, selected_on=self.selected_on)

    def subgraph(self, vertices: Vertices) -> Graph:
        """Return the induced subgraph."""
        kept = self.indexed.decode(self.indexed.encode(vertices))
        return Graph(
            [v for v in self.vertices if v in kept],
            edges=[edge for edge in self.edges if kept.issuperset(edge.ends)],
            levels={v: self.levels[v] for v in kept},
            selected_on=self.selected_on,
        )

    def __contains__(self, item: object) -> bool:
        """Whether this is a vertex or an edge of the graph."""
        return item in (self._identity[1] if isinstance(item, Edge) else self.levels)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Graph) and self._identity == other._identity)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Graph cannot be changed. Make a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Graph cannot be changed. Make a new one.")

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(
            Graph, edges=self.edges, levels=dict(self.levels), selected_on=self.selected_on
        )
        return make, (self.vertices,)

    def __str__(self) -> str:
        return ", ".join([*(edge.pretty for edge in self.edges), *self.lone_vertices]) or "∅"

    def _repr_html_(self) -> str:
        return f"<p><b>Graph</b> on {len(self.vertices)} vertices: {escape(str(self))}</p>"

    def __repr__(self) -> str:
        parts = {kind.name.lower(): list(self.pairs(kind)) for kind in Kind} | {
            "levels": {v: k for v, k in self.levels.items() if k != BINARY}
        }
        keywords = "".join(f", {key}={value!r}" for key, value in parts.items() if value)
        return f"Graph({list(self.vertices)!r}{keywords})"


def _edges(kind: Kind, pairs: Pairs) -> Iterable[Edge]:
    for pair in pairs:
        if len(ends := listed(pair)) != 2:
            raise AdmgError(f'An edge is a pair of names, such as ("a", "b"), not {pair!r}.')
        yield Edge(ends[0], kind, ends[1])


def _check_undirected(edges: tuple[Edge, ...]) -> None:
    lines = {end: edge for edge in edges if edge.kind is Kind.UNDIRECTED for end in edge.ends}
    for edge in edges if lines else ():
        for end in edge.ends:
            if end in lines and edge.has_arrowhead_at(end):
                raise AdmgError(
                    f'"{lines[end]}" and "{edge}" cannot both be there: an undirected edge may '
                    f'join only vertices with no arrowhead, and "{end}" would have one.'
                )


def _levels(names: Iterable[str], declared: Mapping[str, int]) -> dict[str, int]:
    levels = dict.fromkeys(names, BINARY)
    for name, k in declared.items():
        if name not in levels:
            raise unknown_vertex(name)
        if not isinstance(k, Integral) or k < BINARY:
            raise AdmgError(f'"{name}" needs a whole number of levels, at least 2, not {k!r}.')
        levels[name] = int(k)
    return levels


def _in_order(edges: Iterable[Edge], names: Iterable[str]) -> tuple[Edge, ...]:
    """Each edge once, checked, by kind and then by the names of its ends."""
    rank = {name: i for i, name in enumerate(in_order(names))}
    kinds = list(Kind)
    found = {}
    for edge in edges:
        source, kind, target = edge
        for end in (source, target):
            if not isinstance(end, str) or end not in rank:
                raise AdmgError(f"{edge}: {unknown_vertex(end)}")
        if source == target:
            raise AdmgError(f'"{edge}" is a loop: an edge joins two different vertices.')
        if rank[source] > rank[target] and kind.symmetric:
            edge = Edge(target, kind, source)
        found[kinds.index(kind), rank[edge.source], rank[edge.target]] = edge
    return tuple(found[key] for key in sorted(found))
