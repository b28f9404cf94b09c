"""What a lens is given to look at."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from admg import Diagram, Graph
from admg_explorer.jobs.cache import JobCache
from admg_explorer.jobs.job import Outcome
from admg_explorer.lenses.data import DataResults, data_results, fit_model
from admg_explorer.state.document import Document
from admg_explorer.state.query import MODEL, Query

if TYPE_CHECKING:
    from admg import Fit

_LARGE = 250


@dataclass(frozen=True)
class LensContext:
    """The document and the query, and what is derived from them."""

    document: Document
    query: Query
    jobs: JobCache
    holds_data: Callable[[], bool] = lambda: False
    """Whether there is data here, or where undo or the tour could bring it back."""

    @cached_property
    def data(self) -> DataResults:
        return data_results(self.document.diagram, self.document.data, self.jobs)

    @cached_property
    def diagram(self) -> Diagram:
        """The drawing, with the levels that the data has, if there is any."""
        return (
            self.data.with_data_levels(self.document.diagram)
            if self.data.levels
            else self.document.numbered
        )

    @property
    def graph(self) -> Graph:
        """The graph of the observed variables, of which every lens speaks."""
        return self.diagram.observed

    def fit(self, model: str = "") -> Outcome[Fit] | None:
        """The fit of a model, by default the chosen one, or the job that it is waiting for."""
        if self.data.counts is None:
            return self.data.pending
        return self.jobs.get(fit_model, self.graph, self.data.counts, model or self.query[MODEL])


def is_large(graph: Graph) -> bool:
    """Whether even work that takes polynomial time could delay other visitors."""
    return len(graph.vertices) + len(graph.edges) / 4 > _LARGE
