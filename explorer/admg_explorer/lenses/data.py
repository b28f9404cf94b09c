"""From the document's data to a fit: file → table → counts → fit, each as a job."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import admg
from admg import Diagram, Graph
from admg.formats.parsing.levels import levels_text
from admg_explorer.jobs.cache import JobCache
from admg_explorer.jobs.job import Outcome, Task, job
from admg_explorer.state.document import CountColumn, Dataset, LevelNames

if TYPE_CHECKING:
    from admg import Counts, Fit, FitCache, Table


@dataclass(frozen=True, eq=False, repr=False)
class DataResults:
    """As far as the chain has got. `pending` is the job that is running or has failed."""

    table: Table | None = None
    counts: Counts | None = None
    levels: LevelNames = field(default_factory=dict)
    pending: Outcome[Any] | None = None

    @property
    def running(self) -> bool:
        """Whether the levels are still to come."""
        return self.pending is not None and self.pending.running

    def with_data_levels(self, diagram: Diagram) -> Diagram:
        """The diagram with the levels that the data has."""
        names = {v: found for v, found in self.levels.items() if v in diagram.graph}
        if not names:
            return diagram
        graph = diagram.graph.with_levels({v: len(found) for v, found in names.items()})
        return replace(diagram, graph=graph, level_names={**diagram.level_names, **names})


def data_results(diagram: Diagram, data: Dataset | None, jobs: JobCache) -> DataResults:
    if data is None or data.source is None:
        return DataResults()
    reading, graph = table_of(data, jobs), diagram.observed
    if (table := reading.value) is None or not graph.vertices:
        return DataResults(table, pending=reading if table is None else None)
    # The counts do not depend on the edges, so an edit of those leaves them alone.
    variables = Graph(graph.vertices, levels=graph.levels)
    counting = jobs.get(
        _tabulate, variables, table, data.counts, diagram.observed_level_names, diagram.selected
    )
    if counts := counting.value:
        return DataResults(table, counts, counts.levels)
    # Until all variables can be counted together, each has the levels of its own column.
    free = (v for v in graph.vertices if v in table.columns and not levels_text(diagram, v))
    levels = {v: found for v in free if len(found := table[v].levels) > 1}
    return DataResults(table, None, levels, counting)


def table_of(data: Dataset, jobs: JobCache) -> Outcome[Table]:
    assert data.source is not None
    return jobs.get(_read, data.source, data.name, data.sheet)


def fit_cache() -> FitCache:
    """The districts' fits go to the worker and come back, so only what changed is fitted again."""
    return admg.FitCache()


@job("Fitting", cache=fit_cache)
def fit_model(task: Task, graph: Graph, counts: Counts, model: str) -> Fit:
    return admg.fit(
        graph, counts, model=model, cache=task.cache, stop=task.stop, progress=task.progress
    ).ready()


@job("Reading the table")
def _read(task: Task, source: bytes | Table, name: str, sheet: str | None) -> Table:
    table = admg.read_table(source, name, sheet=sheet) if isinstance(source, bytes) else source
    _ = table.unusable, table.count_candidates  # cleans every column, so that the server need not
    return table


@job("Counting the cases")
def _tabulate(
    task: Task,
    graph: Graph,
    table: Table,
    column: CountColumn,
    names: LevelNames,
    selected: frozenset[str],
) -> Counts:
    admg.check_selected(table, selected)
    return admg.tabulate(graph, table, column, names)
