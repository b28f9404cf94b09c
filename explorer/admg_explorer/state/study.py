"""A visitor's data and parameter values. They stay in memory: never on disk, in a link or a log."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from admg import Diagram, Fit, FitCache, Graph, Table

MAX_DATA_BYTES = 10_000_000
_MOST_REMEMBERED = 30

CountColumn = str | Literal[False] | None
"""The column of counts. With False each row is one case, and with None the table decides."""


class FitLog:
    """What has been learnt from one table: its levels, the fits of districts, the models tried."""

    def __init__(self) -> None:
        self.levels: Mapping[str, tuple[str, ...]] = {}
        self.caches: defaultdict[str, FitCache] = defaultdict(FitCache)  # by model
        self.tried: dict[tuple[Graph, str], Fit] = {}  # by graph and rows, oldest first

    def record(self, fit: Fit) -> None:
        key = fit.graph, fit.counts.identity
        if key not in self.tried:
            same = (old.counts for (_, rows), old in self.tried.items() if rows == key[1])
            self.tried[key] = replace(fit, counts=next(same, fit.counts))  # without its tables
        if len(self.tried) > _MOST_REMEMBERED:
            del self.tried[next(iter(self.tried))]

    def leveled(self, diagram: Diagram) -> Diagram:
        """The diagram with the levels that the data has."""
        graph = diagram.graph
        names = {v: found for v, found in self.levels.items() if v in graph}
        if not names:
            return diagram
        graph = graph.with_levels({v: len(found) for v, found in names.items()})
        return replace(diagram, graph=graph, level_names={**diagram.level_names, **names})


@dataclass(frozen=True)
class Values:
    """Parameters that were set by hand. They mean nothing for another graph or order of levels."""

    graph: Graph
    names: Mapping[str, tuple[str, ...]]
    q: tuple[float, ...]

    @classmethod
    def of(cls, diagram: Diagram, q: Iterable[float]) -> Values:
        return cls(diagram.observed, diagram.observed_level_names, tuple(map(float, q)))

    def suit(self, diagram: Diagram) -> bool:
        return (self.graph, self.names) == (diagram.observed, diagram.observed_level_names)


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    source: bytes | Table | None = None
    name: str = ""
    counts_column: CountColumn = None
    sheet: str | None = None
    values: Values | None = None
    log: FitLog = field(default_factory=FitLog)
