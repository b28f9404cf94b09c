"""How tests are written, and the bootstrap that is offered where one has no p-value."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from admg import Fit
from admg.discrete import ChiSquareTest
from admg_explorer.jobs import on_data
from admg_explorer.lenses.phrases import decimal, number
from admg_explorer.lenses.report import Block, Button, Buttons, ask
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.state.work import Outcome

_STOP = Buttons([Button("Stop bootstrapping", ask(bootstrap=False))])


def p_text(p: float | None) -> str:
    return "none" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def test_text(test: ChiSquareTest) -> str:
    figures = f"G² = {decimal(test.statistic)} on {number(test.df)} df"
    if not test.df:
        return " ".join([f"{figures}, so there is no test.", *test.notes])
    p = "no p-value" if test.p_value is None else p_text(test.p_value)
    return " ".join([f"{figures}, {p} (plain χ²: {p_text(test.plain_p_value)}).", *test.notes])


def bootstrap_offer(tests: Iterable[ChiSquareTest]) -> list[Block]:
    tests = list(tests)
    if any(map(on_data.lacks_p_value, tests)):
        return [Buttons([Button("Bootstrap the p-value", ask(bootstrap=True), current=True)])]
    return [_STOP] if any(test.replicates for test in tests) else []


def testing(subject: Subject, outcome: Outcome[Any]) -> list[Block]:
    """What stands in for tests that are not there."""
    if subject.query.bootstrap:
        return [*unfinished(outcome, "Bootstrapping"), _STOP]
    return unfinished(outcome, "Testing")


def tested(subject: Subject, fit: Fit) -> tuple[Fit, list[Block]]:
    """The fit, with its bootstrap if that is wanted and has ended, and what to say of that."""
    if subject.query.bootstrap and on_data.lacks_p_value(fit.test):
        outcome = subject.work.get("bootstrap", on_data.bootstrapped, fit, inline=False)
        if outcome.value is None:
            return fit, testing(subject, outcome)
        fit = outcome.value
    return fit, bootstrap_offer([fit.test])


def fit_script(subject: Subject, model: str) -> str:
    """Python that makes the `fit` that the page shows."""
    lines = f"fit = admg.fit(g, counts, model={model!r})"
    if subject.query.bootstrap:
        lines += f"""
if fit.df and fit.p_value is None:
    fit = fit.with_test(admg.deviance_test(fit, bootstrap={on_data.REFITS}))"""
    return lines
