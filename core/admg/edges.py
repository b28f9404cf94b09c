"""Edges, and the paths that are made of them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from admg.names import in_order


class Kind(Enum):
    """A kind of edge. Its value is how it is typed."""

    DIRECTED = "->"
    BIDIRECTED = "<->"
    UNDIRECTED = "--"

    __hash__ = object.__hash__  # which is quicker than Enum's, and every edge's hash needs it

    @property
    def symmetric(self) -> bool:
        return self is not Kind.DIRECTED

    @property
    def arrowheads(self) -> tuple[bool, bool]:
        """Whether there is an arrowhead at the source, and at the target."""
        return self.value.startswith("<"), self.value.endswith(">")


_SYMBOLS = {(False, True): "→", (True, False): "←", (True, True): "↔", (False, False): "—"}


class Edge(NamedTuple):
    """One edge. Make it with `Edge.of`, so that a ↔ b and b ↔ a are the same."""

    source: str
    kind: Kind
    target: str

    @classmethod
    def of(cls, source: str, kind: Kind, target: str) -> Edge:
        if kind.symmetric:
            source, target = in_order((source, target))
        return cls(source, kind, target)

    @property
    def ends(self) -> tuple[str, str]:
        return self.source, self.target

    def has_arrowhead_at(self, vertex: str) -> bool:
        return self.kind.arrowheads[vertex == self.target]

    def symbol(self, start: str) -> str:
        """The arrow as it is written when the edge is walked from `start`."""
        end = self.target if start == self.source else self.source
        return _SYMBOLS[self.has_arrowhead_at(start), self.has_arrowhead_at(end)]

    @property
    def pretty(self) -> str:
        return f"{self.source} {self.symbol(self.source)} {self.target}"

    def __str__(self) -> str:
        return f"{self.source} {self.kind.value} {self.target}"


@dataclass(frozen=True, repr=False)
class Path:
    """A sequence of adjacent edges that repeats no vertex (Evans and Richardson 2014, section 2).

    A bow joins two vertices twice, so the vertices alone do not say which path is meant.
    """

    vertices: tuple[str, ...]
    edges: tuple[Edge, ...]

    @property
    def inner(self) -> tuple[str, ...]:
        """The non-endpoints."""
        return self.vertices[1:-1]

    @property
    def colliders(self) -> frozenset[str]:
        """The non-endpoints at which both edges have an arrowhead."""
        return frozenset(
            vertex
            for vertex, (before, after) in zip(self.inner, pairwise(self.edges), strict=True)
            if before.has_arrowhead_at(vertex) and after.has_arrowhead_at(vertex)
        )

    def __str__(self) -> str:
        steps = (
            f"{v} {edge.symbol(v)} " for v, edge in zip(self.vertices, self.edges, strict=False)
        )
        return "".join(steps) + self.vertices[-1]

    def __repr__(self) -> str:
        return f"<Path {self}>"
