"""Jobs on data. The libraries are imported here, so that a job's time does not go on that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import admg
from admg import AdmgError, Counts, Fit, FitCache, Graph, Independence, Table
from admg.cancellation import Stop, poll
from admg.comparison import Relation
from admg.discrete import ChiSquareTest, Ranking


def read(source: bytes | Table, name: str, *, stop: Stop) -> Table:
    table = source if isinstance(source, Table) else admg.read_table(source, name)
    _ = table.unusable  # cleans every column, which the server then need not do
    return table


def tabulate(
    graph: Graph,
    table: Table,
    column: str | None,
    names: Mapping[str, Sequence[str]],
    *,
    stop: Stop,
) -> Counts:
    return admg.tabulate(graph, table, column, names)


def fit(
    graph: Graph, counts: Counts, model: str, *, cache: FitCache, stop: Stop
) -> tuple[Fit, FitCache]:
    return admg.fit(graph, counts, model=model, cache=cache, stop=stop).ready(), cache


def rank(fit: Fit, *, cache: FitCache, stop: Stop) -> tuple[Ranking, FitCache]:
    return admg.rank_edge_changes(fit, cache=cache, stop=stop), cache


def test_all(
    counts: Counts, statements: Sequence[Independence], *, stop: Stop
) -> dict[Independence, ChiSquareTest]:
    tests = {}
    for statement in statements:
        poll(stop)
        tests[statement] = admg.independence_test(counts, statement)
    return tests


def against(
    current: Fit, others: Sequence[Fit], *, stop: Stop
) -> list[tuple[Relation | None, ChiSquareTest | None]]:
    """How each other model stands to the current one, if it is on the same rows."""
    found: list[tuple[Relation | None, ChiSquareTest | None]] = []
    for other in others:
        if other.counts.identity != current.counts.identity:
            found.append((None, None))
            continue
        relation = admg.compare(other.graph, current.graph, stop=stop).relation
        nested = {"submodel": (other, current), "supermodel": (current, other)}.get(relation)
        try:
            found.append((relation, nested and admg.likelihood_ratio_test(*nested)))
        except AdmgError:  # the larger model missed its maximum
            found.append((relation, None))
    return found
