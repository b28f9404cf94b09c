"""A graph as it is drawn and saved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from admg.edges import Edge
from admg.graph import Graph
from admg.projection import latent_projection

_projection = lru_cache(maxsize=8)(latent_projection)  # many views ask after each edit

Attributes = Mapping[str, str | None]
"""What a file says of a vertex or an edge and we only pass on. A flag has the value None."""


@dataclass(frozen=True)
class Diagram:
    """A graph, with all that a file says besides.

    A point is the complex number x + yi, with y growing downward. Any vertex may lack a position.
    An edge that was bent by hand has the control point of its quadratic curve in `controls`.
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

    @property
    def observed(self) -> Graph:
        """The graph on the observed vertices: the hidden ones are projected out."""
        return _projection(self.graph, self.hidden) if self.hidden else self.graph

    @property
    def observed_level_names(self) -> dict[str, tuple[str, ...]]:
        return {v: names for v, names in self.level_names.items() if v not in self.hidden}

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
        )
