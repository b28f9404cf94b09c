"""What a lens is given to look at."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import admg
from admg import AdmgError, Diagram, Graph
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

    @property
    def model_with_heads(self) -> str:
        """As the function of that name, unless that model refuses the drawing."""
        if refusal := self.refusal(model := model_with_heads(self.query)):
            raise refusal
        return model

    def refusal(self, model: str = "") -> AdmgError | None:
        """Why a model, by default the chosen one, cannot take the drawing."""
        try:
            admg.MODELS[model or self.query[MODEL]].check(self.diagram.observed)
        except AdmgError as error:
            return error
        return None

    def fit(self, model: str = "") -> Outcome[Fit] | None:
        """The fit of a model, by default the chosen one, or the job that it is waiting for."""
        if self.data.counts is None:
            return self.data.pending
        if refusal := self.refusal(model):
            return Outcome(fit_model, failure=refusal)
        return self.jobs.get(fit_model, self.graph, self.data.counts, model or self.query[MODEL])


def model_with_heads(query: Query) -> str:
    """The chosen model, or the ordinary one if that has no heads."""
    return query[MODEL] if admg.MODELS[query[MODEL]].heads else MODEL.default


def is_recursive(model: str) -> bool:
    """Whether a model's heads are those of intrinsic sets."""
    return admg.MODELS[model].verma_constraints is not None


def is_large(graph: Graph) -> bool:
    """Whether even work that takes polynomial time could delay other visitors."""
    return len(graph.vertices) + len(graph.edges) / 4 > _LARGE


def is_small(graph: Graph, *_: object) -> bool:
    """For `quick=`, in a job whose first argument is the graph."""
    return not is_large(graph)
