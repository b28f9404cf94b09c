"""Undo and redo."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from time import monotonic

from admg import Diagram
from admg_explorer.state.query import Query

_DEPTH = 200
_PAUSE = 1.5  # seconds, which end a burst


@dataclass(frozen=True)
class Snapshot:
    """A diagram to go back to, and the query too where the change replaced it."""

    diagram: Diagram
    query: Query | None = None


class History:
    def __init__(self) -> None:
        self.past: deque[Snapshot] = deque(maxlen=_DEPTH)
        self.future: deque[Snapshot] = deque()
        self._burst, self._until = "", 0.0

    def record(self, before: Snapshot, burst: str = "") -> None:
        """Note a change. Changes in quick succession with the same `burst` are one step."""
        if not (burst and burst == self._burst and monotonic() < self._until):
            self.past.append(before)
        elif self.past[-1].query is None:
            self.past[-1] = Snapshot(self.past[-1].diagram, before.query)
        self.future.clear()
        self._burst, self._until = burst, monotonic() + _PAUSE

    def forget(self) -> None:
        self.past.clear()
        self.future.clear()
        self._burst = ""

    def travel(self, diagram: Diagram, query: Query, *, back: bool) -> Snapshot | None:
        """Take one step from the present, which is given, and return where it leads."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return None
        self._burst = ""
        target.append(Snapshot(diagram, source[-1].query and query))
        return source.pop()
