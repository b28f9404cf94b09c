"""Tests on the data: how they are written, and the bootstrap where one has no p-value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import admg
from admg import Independence
from admg.cancellation import poll
from admg_explorer.jobs.job import Outcome, Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.notices import unfinished
from admg_explorer.report.blocks import Block, Button, Buttons, Report, Row, ask
from admg_explorer.report.phrases import decimal, number, say
from admg_explorer.state.options import Switch
from admg_explorer.state.query import Query

if TYPE_CHECKING:
    from admg import ChiSquareTest, Counts, Fit

BOOTSTRAP = Switch("bootstrap", False)
REFITS, SHUFFLES = 199, 999  # the replicates of a bootstrap: of a fit, and of an independence
_STOP = Buttons([Button("Stop bootstrapping", ask({BOOTSTRAP: False}))])


def p_text(p: float | None) -> str:
    return "none" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def test_text(test: ChiSquareTest) -> str:
    figures = f"G² = {decimal(test.statistic)} on {number(test.df)} df"
    if not test.df:
        return " ".join([f"{figures}, so there is no test.", *test.notes])
    p = "no p-value" if test.p_value is None else p_text(test.p_value)
    return " ".join([f"{figures}, {p} (plain χ²: {p_text(test.plain_p_value)}).", *test.notes])


def about_tests(query: Query, outcome: Outcome[Any], tests: Iterable[ChiSquareTest]) -> list[Block]:
    """The progress of a job that makes tests, or else the button that bootstraps them."""
    if outcome.value is None:
        return [*unfinished(outcome), _STOP] if query[BOOTSTRAP] else unfinished(outcome)
    if any(map(_lacks_p_value, tests)):
        return [Buttons([Button("Bootstrap the p-value", ask({BOOTSTRAP: True}), current=True)])]
    return []


def run_tests(
    task: Task, tests: Sequence[Callable[..., ChiSquareTest]], replicates: int
) -> Iterator[ChiSquareTest]:
    """Make each test, with a bootstrap if it has no p-value otherwise."""

    def progress(place: int, done: int, total: int) -> None:
        task.progress(place * total + done, len(tests) * total)

    for place, test in enumerate(tests):
        poll(task.stop)
        found = test(stop=task.stop)
        if replicates and _lacks_p_value(found):
            found = test(bootstrap=replicates, stop=task.stop, progress=partial(progress, place))
        yield found


def tested(context: LensContext, fit: Fit) -> tuple[Fit, list[Block]]:
    """The fit, with its bootstrap if that is wanted and has ended, and what to say of that."""
    outcome = Outcome(_bootstrap, fit)
    if context.query[BOOTSTRAP] and _lacks_p_value(fit.test):
        outcome = context.jobs.get(_bootstrap, fit)
    fit = outcome.value or fit
    return fit, about_tests(context.query, outcome, [fit.test])


def with_tests(context: LensContext, report: Report) -> Report:
    """Put its test under each row that states an independence, or one under all Verma rows."""
    blocks, query = list(report.blocks), context.query
    rows = [
        (i, row, row.statement)
        for i, row in enumerate(blocks)
        if isinstance(row, Row) and row.statement
    ]
    if not (context.data.counts and rows):
        return report
    if not (statements := [s for _, _, s in rows if isinstance(s, Independence)]):
        blocks[rows[-1][0] + 1 : rows[-1][0] + 1] = verma_test(context)
        return replace(report, blocks=blocks)
    outcome = context.jobs.get(_test_all, context.data.counts, statements, query[BOOTSTRAP])
    for (i, row, _), test in zip(rows, outcome.value or (), strict=False):
        blocks[i] = replace(row, detail=[*row.detail, f"In the data: {test_text(test)}"])
    first = rows[0][0]
    blocks[first:first] = about_tests(query, outcome, outcome.value or ())
    return replace(report, blocks=blocks)


def verma_test(context: LensContext) -> list[Block]:
    """The nested model against the ordinary one, which tests the Verma constraints alone."""
    smaller, larger = context.fit("nested"), context.fit("ordinary")
    if not (smaller and larger):
        return []
    if not (smaller.value and larger.value):
        return unfinished(larger if smaller.value else smaller)
    outcome = context.jobs.get(_test_within, smaller.value, larger.value, context.query[BOOTSTRAP])
    words = "The [nested model|] against the ordinary one, in the data: {}"
    said = [say("plain", words, test_text(test)) for test in outcome.value or ()]
    return [*said, *about_tests(context.query, outcome, outcome.value or ())]


def verma_script(context: LensContext) -> str:
    if not context.document.data:
        return ""
    lines = [
        'fits = admg.fit(g, counts, model="nested"), admg.fit(g, counts)',
        "test = admg.likelihood_ratio_test(*fits)",
    ]
    if context.query[BOOTSTRAP]:
        lines.append("if test.df and test.p_value is None:")
        lines.append(f"    test = admg.likelihood_ratio_test(*fits, bootstrap={REFITS})")
    return "\n".join([*lines, "print(test)\n"])


def fit_script(query: Query, model: str) -> str:
    """Python that makes and prints the `fit` that the page shows."""
    lines = [f"fit = admg.fit(g, counts, model={model!r})"]
    if query[BOOTSTRAP]:
        lines.append("if fit.df and fit.p_value is None:")
        lines.append(f"    fit = fit.with_test(admg.deviance_test(fit, bootstrap={REFITS}))")
    return "\n".join([*lines, "print(fit)\n"])


def _lacks_p_value(test: ChiSquareTest) -> bool:
    return test.df > 0 and test.p_value is None


@job("Bootstrapping")
def _bootstrap(task: Task, fit: Fit) -> Fit:
    test = admg.deviance_test(fit, bootstrap=REFITS, stop=task.stop, progress=task.progress)
    return fit.with_test(test).ready()


@job("Testing", quick=lambda counts, _, bootstrap: len(counts.weights) < 2_000 and not bootstrap)
def _test_all(
    task: Task, counts: Counts, statements: Sequence[Independence], bootstrap: bool
) -> list[ChiSquareTest]:
    tests = [partial(admg.independence_test, counts, statement) for statement in statements]
    return list(run_tests(task, tests, SHUFFLES if bootstrap else 0))


@job("Testing")
def _test_within(task: Task, smaller: Fit, larger: Fit, bootstrap: bool) -> list[ChiSquareTest]:
    test = partial(admg.likelihood_ratio_test, smaller, larger)
    return list(run_tests(task, [test], REFITS if bootstrap else 0))
