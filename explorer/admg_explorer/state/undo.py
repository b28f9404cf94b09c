"""Undo and redo."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from time import monotonic

from admg_explorer.state.document import MAX_DATA_BYTES, Document
from admg_explorer.state.query import Changes, Query

_MOST_STEPS = 200
_MOST_ITEMS = 250_000  # vertices, edges and parameters, so a large graph has fewer steps
_MOST_BYTES = 3 * MAX_DATA_BYTES
_PAUSE_SECONDS = 1.5  # which ends a burst


@dataclass(frozen=True, eq=False)
class Step:
    """A document to go back to, with those options that changed along with it."""

    document: Document
    options: Changes
    items: int


def step_to(document: Document, options: Changes) -> Step:
    graphs = [diagram.graph for diagram in (document.diagram, document.pinned) if diagram]
    drawn = sum(len(graph.vertices) + len(graph.edges) for graph in graphs)
    moved = len(document.parameters.values) if document.parameters else 0
    return Step(document, options, max(drawn + moved, len(document.text) // 20))


class UndoStack:
    def __init__(self) -> None:
        self.past: deque[Step] = deque(maxlen=_MOST_STEPS)
        self.future: deque[Step] = deque()
        self._burst, self._until = "", 0.0

    def record(self, before: Document, options: Changes, burst: str = "") -> None:
        """Note a change. Changes in quick succession with the same `burst` are one step."""
        if burst and burst == self._burst and monotonic() < self._until:
            first = self.past.pop()
            before, options = first.document, {**options, **first.options}
        self.past.append(step_to(before, options))
        self.future.clear()
        while len(self.past) > 1 and self._is_too_large():
            self.past.popleft()
        self._burst, self._until = burst, monotonic() + _PAUSE_SECONDS

    def undo_or_redo(
        self, document: Document, query: Query, *, back: bool
    ) -> tuple[Document, Query]:
        """Take one step from the present, which is given, and return where it leads."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return document, query
        self.end_burst()
        step = source.pop()
        target.append(step_to(document, {option: query[option] for option in step.options}))
        there = step.document
        # Undoing an edge takes no model off the list of those that were tried.
        if there.data and there.data.has_rows_of(document.data):
            there = replace(there, models=document.models)
        return there, query.changed(step.options).within(there.diagram.observed)

    def forget_data(self, present: Document) -> None:
        """Take the data out of every step, and drop those that then change nothing."""
        for steps in (self.past, self.future):
            cleared, later = [], present
            for step in reversed(steps):
                if (document := step.document.without_any_data()) != later:
                    cleared.append(replace(step, document=(later := document)))
            steps.clear()
            steps.extend(reversed(cleared))
        self.end_burst()

    def end_burst(self) -> None:
        self._burst = ""

    def _is_too_large(self) -> bool:
        sources = {
            d.key: d.source
            for step in self.past
            if (d := step.document.data) and isinstance(d.source, bytes)
        }
        items = sum(step.items for step in self.past)
        return items > _MOST_ITEMS or sum(map(len, sources.values())) > _MOST_BYTES
