"""Jobs on data. The libraries are imported here, so that a job's time does not go on that."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import admg
from admg import AdmgError, Counts, Fit, FitCache, Graph, Independence, Table
from admg.cancellation import Stop, poll
from admg.discrete import ChiSquareTest, Ranking
from admg_explorer.jobs.workers import report
from admg_explorer.state.study import CountColumn

REFITS, SHUFFLES = 199, 999  # the replicates of a bootstrap


def read(source: bytes | Table, name: str, sheet: str | None, *, stop: Stop) -> Table:
    table = source if isinstance(source, Table) else admg.read_table(source, name, sheet=sheet)
    _ = (
        table.unusable,
        table.count_candidates,
    )  # cleans every column, which the server then need not do
    return table


def tabulate(
    graph: Graph,
    table: Table,
    column: CountColumn,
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
    return admg.rank_edge_changes(fit, cache=cache, stop=stop, progress=report), cache


def bootstrapped(fit: Fit, *, stop: Stop) -> Fit:
    test = admg.deviance_test(fit, bootstrap=REFITS, stop=stop, progress=report)
    return fit.with_test(test).ready()


def test_all(
    counts: Counts, statements: Sequence[Independence], bootstrap: bool, *, stop: Stop
) -> list[ChiSquareTest]:
    tests = []
    for i, statement in enumerate(statements):
        poll(stop)
        test = partial(admg.independence_test, counts, statement, stop=stop)
        tests.append(_settled(test, SHUFFLES if bootstrap else 0, i, len(statements)))
    return tests


def against(
    current: Fit, others: Sequence[Fit], bootstrap: bool, *, stop: Stop
) -> list[tuple[str | None, ChiSquareTest | None]]:
    """How each other model stands to the current one, if it is on the same rows."""
    found: list[tuple[str | None, ChiSquareTest | None]] = []
    for i, other in enumerate(others):
        if other.counts.identity != current.counts.identity:
            found.append((None, None))
            continue
        relation = admg.compare(other.graph, current.graph, stop=stop).relation
        nested = {"submodel": (other, current), "supermodel": (current, other)}.get(relation)
        try:
            test = partial(admg.likelihood_ratio_test, *nested, stop=stop) if nested else None
            replicates = REFITS if bootstrap else 0
            found.append((relation, _settled(test, replicates, i, len(others)) if test else None))
        except AdmgError:  # the larger model missed its maximum
            found.append((relation, None))
    return found


def lacks_p_value(test: ChiSquareTest) -> bool:
    return test.df > 0 and test.p_value is None


def _settled(
    test: Callable[..., ChiSquareTest], replicates: int, place: int, tests: int
) -> ChiSquareTest:
    """One of several tests, with a bootstrap if it has no p-value otherwise."""
    if lacks_p_value(found := test()) and replicates:
        return test(bootstrap=replicates, progress=lambda i, n: report(place * n + i, tests * n))
    return found
