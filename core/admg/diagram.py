"""A graph as it is drawn and saved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from admg.edges import Edge
from admg.graph import BINARY, Graph
from admg.names import Vertices
from admg.structure.projection import latent_projection
from admg.structure.selection import condition_on

Attributes = Mapping[str, str | None]
"""What a file says of a vertex or an edge and we only pass on. A flag has the value None."""
ROLE_SPELLINGS = {
    "exposure": ("exposure", "source", "e"),
    "outcome": ("outcome", "target", "o"),
    "adjusted": ("adjusted", "a"),
}
"""dagitty's flags for the roles in a causal effect. Other formats' are read as the first."""


@dataclass(frozen=True)
class Diagram:
    """A graph, with all that a file says besides.

    A point is the complex number x + yi, with y growing downward. Any vertex may lack a position.
    An edge that was bent by hand has the control point of its quadratic curve in `controls`.
    A vertex is observed, or in one of `hidden` and `selected`.
    `settings` are the file's `key="value"` lines, such as a title. `notes` are sentences from the
    reader, wherever it chose a reading or left something out.
    """

    graph: Graph = field(default_factory=Graph)
    positions: Mapping[str, complex] = field(default_factory=dict)
    controls: Mapping[Edge, complex] = field(default_factory=dict)
    attributes: Mapping[str | Edge, Attributes] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    level_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = field(default=(), compare=False)
    selected: frozenset[str] = frozenset()

    @property
    def observed(self) -> Graph:
        """The graph with the hidden vertices projected out, and the selected conditioned on."""
        return _observed(self.graph, self.hidden, self.selected) if self.unobserved else self.graph

    @property
    def unobserved(self) -> frozenset[str]:
        return self.hidden | self.selected

    @property
    def observed_level_names(self) -> dict[str, tuple[str, ...]]:
        unobserved = self.unobserved
        return {v: names for v, names in self.level_names.items() if v not in unobserved}

    @property
    def assumed_levels(self) -> str:
        """What a count takes for granted, where some variables' levels were never given."""
        levels = self.observed.levels
        plain = [v for v, k in levels.items() if k == BINARY and v not in self.level_names]
        if not plain:
            return ""
        return "if all are binary" if len(plain) == len(levels) else "if the rest are binary"

    @property
    def exposures(self) -> frozenset[str]:
        return self._flagged("exposure")

    @property
    def outcomes(self) -> frozenset[str]:
        return self._flagged("outcome")

    @property
    def adjusted(self) -> frozenset[str]:
        return self._flagged("adjusted")

    def with_roles(
        self,
        *,
        exposures: Vertices | None = None,
        outcomes: Vertices | None = None,
        adjusted: Vertices | None = None,
    ) -> Diagram:
        """Return a diagram in which just these vertices have each role that is given.

        >>> diagram = Diagram(parse("x -> y")).with_roles(exposures="x", outcomes="y")
        >>> diagram.exposures, diagram.attributes["y"]
        (frozenset({'x'}), {'outcome': None})
        """
        g, attributes = self.graph.indexed, dict(self.attributes)
        for role, vertices in zip(ROLE_SPELLINGS, (exposures, outcomes, adjusted), strict=True):
            if vertices is None:
                continue
            wanted, flagged = g.decode(g.encode(vertices)), self._flagged(role)
            for v in flagged - wanted:
                pairs = attributes[v].items()
                attributes[v] = {k: x for k, x in pairs if k.lower() not in ROLE_SPELLINGS[role]}
            for v in wanted - flagged:
                attributes[v] = {**attributes.get(v, {}), role: None}
        return replace(self, attributes={item: said for item, said in attributes.items() if said})

    def roles_of(self, vertex: str) -> list[str]:
        """Which of "exposure", "outcome" and "adjusted" a vertex is."""
        said = {key.lower() for key in self.attributes.get(vertex, ())}
        return [role for role, spellings in ROLE_SPELLINGS.items() if said.intersection(spellings)]

    def _flagged(self, role: str) -> frozenset[str]:
        vertices = (item for item in self.attributes if isinstance(item, str))
        return frozenset(v for v in vertices if role in self.roles_of(v))

    def with_graph(self, graph: Graph) -> Diagram:
        """Return a diagram of another graph that keeps all that is known of what the two share."""
        return Diagram(
            graph,
            {vertex: point for vertex, point in self.positions.items() if vertex in graph},
            {edge: point for edge, point in self.controls.items() if edge in graph},
            {item: values for item, values in self.attributes.items() if item in graph},
            self.settings,
            frozenset(vertex for vertex in self.hidden if vertex in graph),
            {
                v: names
                for v, names in self.level_names.items()
                if len(names) == graph.levels.get(v)
            },
            selected=frozenset(vertex for vertex in self.selected if vertex in graph),
        )


@lru_cache(maxsize=8)  # many views ask after each edit
def _observed(graph: Graph, hidden: frozenset[str], selected: frozenset[str]) -> Graph:
    projected = latent_projection(graph, hidden)
    return condition_on(projected, selected) if selected else projected
