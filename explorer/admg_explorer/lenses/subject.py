"""What a lens looks at."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from admg import CountsUnclear, Diagram, Graph, OrderNeeded
from admg_explorer.lenses.phrases import say
from admg_explorer.lenses.report import Block, Button, Buttons, Progress
from admg_explorer.state.evidence import Evidence
from admg_explorer.state.query import Query
from admg_explorer.state.study import CountColumn, Study
from admg_explorer.state.work import Outcome, Work

_LARGE = 250


@dataclass(frozen=True)
class Subject:
    diagram: Diagram  # with the levels that the data has, if there is any
    query: Query
    work: Work
    evidence: Evidence | None = None
    study: Study = Study()

    @property
    def graph(self) -> Graph:
        """The graph of the observed variables, of which every lens speaks."""
        return self.diagram.observed

    @property
    def is_large(self) -> bool:
        """Whether even work that takes polynomial time could delay other visitors."""
        return any(
            len(g.vertices) + len(g.edges) / 4 > _LARGE for g in (self.graph, self.diagram.graph)
        )


def unfinished(outcome: Outcome[Any], doing: str) -> list[Block]:
    """What stands in for a result that is not there."""
    if not outcome.failure:
        done, total = outcome.progress
        return [Progress(doing, done, total) if total else say("running", doing)]
    buttons = [button] if (button := go_on(outcome)) else []
    if isinstance(outcome.refusal, OrderNeeded):
        buttons = [Button("Give the order…", {"do": "act", "action": "levels"}, current=True)]
    elif isinstance(outcome.refusal, CountsUnclear):
        buttons = count_choices(outcome.refusal.columns)
    return [say("problem", "{}", outcome.failure), *([Buttons(buttons)] if buttons else [])]


def count_choices(columns: Sequence[str], current: CountColumn = None) -> list[Button]:
    labels: dict[CountColumn, str] = {name: f"Count by {name}" for name in columns[:40]}
    labels[False] = "Each row is one case"
    return [
        Button(label, {"do": "count_by", "column": column}, column == current)
        for column, label in labels.items()
    ]


def go_on(outcome: Outcome[Any]) -> Button | None:
    if not outcome.more_seconds:
        return None
    label = f"Go on, for up to {outcome.more_seconds // 60} minutes"
    return Button(label, {"do": "go_on", "name": outcome.name})
