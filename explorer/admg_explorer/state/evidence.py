"""What the data says of the graph as it is now: file → table → counts → fit, each as a job."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, cast

from admg import Counts, Diagram, Fit, Graph, Table
from admg.formats.levels import levels_text
from admg_explorer.jobs import on_data
from admg_explorer.state.study import Study
from admg_explorer.state.work import Outcome, Work


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """As far as the chain has got. `holdup` is the link that is running or has failed."""

    table: Table | None = None
    counts: Counts | None = None
    fit: Fit | None = None
    holdup: Outcome[Any] | None = None

    @property
    def levels_pending(self) -> bool:
        return self.counts is None and self.holdup is not None and not self.holdup.failure


def gather(diagram: Diagram, study: Study, work: Work) -> Evidence | None:
    if study.source is None:
        return None
    study.log.levels = {}
    table = work.get("table", on_data.read, study.source, study.name, study.sheet, inline=False)
    graph = diagram.observed
    if table.value is None or not graph.vertices:
        return Evidence(table.value, holdup=table if table.value is None else None)
    # The counts do not depend on the edges, so an edit of those leaves them alone.
    variables = Graph(graph.vertices, levels=graph.levels)
    names = diagram.observed_level_names
    arguments = variables, table.value, study.counts_column, names
    counts = work.get("counts", on_data.tabulate, *arguments, inline=False)
    if counts.value is None:
        # Until all variables can be counted together, each has the levels of its own column.
        free = (
            v for v in graph.vertices if v in table.value.columns and not levels_text(diagram, v)
        )
        study.log.levels = {v: found for v in free if len(found := table.value[v].levels) > 1}
        return Evidence(table.value, holdup=counts)
    study.log.levels = counts.value.levels
    fit = fitted(graph, counts.value, "complete", study, work)
    if fit.value is None:
        return Evidence(table.value, counts.value, holdup=fit)
    study.log.record(fit.value)
    return Evidence(table.value, counts.value, fit.value)


def fitted(graph: Graph, counts: Counts, model: str, study: Study, work: Work) -> Outcome[Fit]:
    """The districts' fits go to the worker and come back, so only what changed is fitted again."""
    caches = study.log.caches
    outcome = work.get(
        f"{model} fit", on_data.fit, graph, counts, model, inline=False, cache=caches[model]
    )
    if outcome.value is None:
        return cast("Outcome[Fit]", outcome)
    fit, caches[model] = outcome.value
    return Outcome(outcome.name, fit)
