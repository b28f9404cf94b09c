"""Undo and redo."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from time import monotonic

from admg import Diagram
from admg_explorer.state.query import SLOTS, Query
from admg_explorer.state.study import Study

_DEPTH = 200
_MOST_KEPT = 250_000  # vertices and edges, which makes for fewer steps on a large graph
_PAUSE = 1.5  # seconds, which end a burst


@dataclass(frozen=True)
class Snapshot:
    """A diagram to go back to, with those parts of the query, and the data, that changed too."""

    diagram: Diagram
    asked: Mapping[str, object] = field(default_factory=dict)
    study: Study | None = None

    @property
    def size(self) -> int:
        return len(self.diagram.graph.vertices) + len(self.diagram.graph.edges)


def replaced(old: Query, new: Query) -> dict[str, object]:
    """The parts of a query that another lacks. A, B and C go together, to stay disjoint."""
    keys = {key for key, value in vars(old).items() if value != getattr(new, key)}
    return {key: getattr(old, key) for key in (keys if keys.isdisjoint(SLOTS) else {*keys, *SLOTS})}


class History:
    def __init__(self) -> None:
        self.past: deque[Snapshot] = deque(maxlen=_DEPTH)
        self.future: deque[Snapshot] = deque()
        self._burst, self._until = "", 0.0

    def record(self, before: Snapshot, burst: str = "") -> None:
        """Note a change. Changes in quick succession with the same `burst` are one step."""
        if before.study:
            self.forget_data()  # a table is large, so only the last is kept
        if burst and burst == self._burst and monotonic() < self._until:
            first = self.past.pop()
            before = replace(first, asked={**before.asked, **first.asked})
        self.past.append(before)
        self.future.clear()
        while len(self.past) > 1 and sum(step.size for step in self.past) > _MOST_KEPT:
            self.past.popleft()
        self._burst, self._until = burst, monotonic() + _PAUSE

    def forget(self) -> None:
        self.past.clear()
        self.future.clear()
        self._burst = ""

    def forget_data(self) -> None:
        self.past = deque((replace(step, study=None) for step in self.past), _DEPTH)
        self.future = deque(replace(step, study=None) for step in self.future)

    def travel(
        self, diagram: Diagram, query: Query, study: Study, *, back: bool
    ) -> Snapshot | None:
        """Take one step from the present, which is given, and return where it leads."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return None
        self._burst, step = "", source.pop()
        asked = {key: getattr(query, key) for key in step.asked}
        target.append(Snapshot(diagram, asked, step.study and study))
        return step
