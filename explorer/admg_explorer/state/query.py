"""What the user is asking of the graph: the lens, the model, the vertex sets, and any options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from admg import Graph
from admg_explorer.state.options import Number, Option, Renaming, Switch, Value, VertexSet, Word

Changes = Mapping[Option[Any], Any]

LENS = Word("lens", "districts")
MODEL = Word("model", "ordinary")
W, H, A, B, C = VERTEX_SETS = tuple(map(VertexSet, "whabc"))
SEPARATION_SETS = (A, B, C)
"""The sets of a separation query, which stay disjoint."""
X, Y, Z = EFFECT_SETS = tuple(map(VertexSet, "xyz"))
"""The exposures, outcomes and adjusted vertices. They mirror the drawing's flags: `roles.py`."""
TOUR_STEP = Number("tour", 0)
"""Counted from 1."""
HIDE = Switch("hide", False)
"""Whether the results are covered, so that a class can guess them."""


@dataclass(frozen=True)
class Query:
    """A value for each option: `query[W]`. Only those that differ from their default are held."""

    values: Changes = field(default_factory=dict)

    def __getitem__(self, option: Option[Value]) -> Value:
        value: Value = self.values.get(option, option.default)
        return value

    @property
    def abc(self) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
        return self[A], self[B], self[C]

    def changed(self, changes: Changes) -> Query:
        merged = {**self.values, **changes}
        return Query({option: v for option, v in merged.items() if v != option.default})

    def choosing(self, sets: Mapping[VertexSet, Iterable[str]]) -> Query:
        """Replace some sets, and start their question afresh."""
        kept = Query({option: v for option, v in self.values.items() if not option.per_question})
        return kept.changed({option: frozenset(names) for option, names in sets.items()})

    def in_lens(self, lens: str) -> Query:
        if lens == self[LENS]:
            return self
        return Query({o: v for o, v in self.values.items() if not o.per_lens}).changed({LENS: lens})

    def renamed(self, name: Renaming) -> Query:
        return self.changed({option: option.renamed(v, name) for option, v in self.values.items()})

    def within(self, graph: Graph) -> Query:
        return self.renamed(lambda vertex: vertex if vertex in graph else None)

    def asks_the_same(self, other: Query) -> bool:
        return not any(option.asks for option in self.differences(other))

    def differences(self, other: Query) -> Changes:
        """The changes that lead from the other query back to this one."""
        options = {o for o in (*self.values, *other.values) if self[o] != other[o]}
        return {
            o: self[o]
            for o in (
                options if options.isdisjoint(SEPARATION_SETS) else {*options, *SEPARATION_SETS}
            )
        }
