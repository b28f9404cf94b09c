"""What a lens looks at."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from admg import Diagram, Graph
from admg_explorer.lenses.phrases import say
from admg_explorer.lenses.report import Block, Button, Buttons
from admg_explorer.state.evidence import Evidence
from admg_explorer.state.query import Query
from admg_explorer.state.study import Study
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
        return [say("running", doing)]
    button = go_on(outcome)
    return [say("problem", "{}", outcome.failure), *([Buttons([button])] if button else [])]


def go_on(outcome: Outcome[Any]) -> Button | None:
    if not outcome.more_seconds:
        return None
    label = f"Go on, for up to {outcome.more_seconds // 60} minutes"
    return Button(label, {"do": "go_on", "name": outcome.name})
