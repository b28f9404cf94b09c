"""The models that were tried, each tested against the current one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import admg
from admg import AdmgError, Graph
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.data import fit_cache
from admg_explorer.lenses.testing import BOOTSTRAP, REFITS, about_tests, run_tests, test_text
from admg_explorer.report.blocks import Block, Row
from admg_explorer.report.phrases import counted, decimal, say, shortened
from admg_explorer.state.document import KeptModel

if TYPE_CHECKING:
    from admg import ChiSquareTest, Counts, Fit, Table


@dataclass
class _Entry:
    deviance: float | None
    parameters: int
    bic: float | None
    verdict: str
    test: ChiSquareTest | None = None


def kept_model(fit: Fit) -> KeptModel:
    return KeptModel(fit.graph, fit.model, fit.counts.levels, fit.counts.column or False)


def report(context: LensContext, fit: Fit) -> list[Block]:
    models, table, current = context.document.models, context.data.table, kept_model(fit)
    assert table is not None
    outcome = context.jobs.get(_compare_with_current, fit, models, table, context.query[BOOTSTRAP])
    rows: list[Block] = []
    for i, model in reversed(list(enumerate(models))):
        detail, bic = [], ""
        if entry := outcome.value and outcome.value[i]:
            bic, test = decimal(entry.bic, 1), test_text(entry.test) if entry.test else ""
            size = f"Deviance {decimal(entry.deviance)}, {counted(entry.parameters, 'parameter')}. "
            detail = [
                size if entry.parameters else "",
                "" if model == current else f"{entry.verdict} {test}",
            ]
        title = f"{i + 1}.  {_difference(model, current)}"
        action = {"do": "revisit", "index": i}
        rows.append(Row([title], detail, bic, action=action, current=model == current))
    tests = (entry.test for entry in outcome.value or () if entry.test)
    heading = say("heading", "The models tried, with [BIC|]. Click to go back")
    return [heading, *about_tests(context.query, outcome, tests), *rows]


def script(context: LensContext) -> str:
    rows = (
        f"    ({m.text!r}, {m.family!r}, {m.counts!r}, {dict(m.levels)!r}),\n"
        for m in context.document.models
    )
    return f"""\
for text, model, column, names in [
{"".join(rows)}]:
    other = admg.fit(admg.parse(text), table, column, model, levels=names)
    print(other.graph, model, "deviance", other.deviance, "BIC", other.bic)
    for pair in [(other, fit), (fit, other)]:
        try:
            print(admg.likelihood_ratio_test(*pair))
        except admg.AdmgError as error:
            print(error)
"""


def _difference(model: KeptModel, current: KeptModel) -> str:
    def extra(one: Graph, other: Graph) -> list[str]:
        vertices = [v for v in one.vertices if v not in other]
        return vertices + [edge.pretty for edge in one.edges if edge not in other]

    sides = {
        "with": extra(model.graph, current.graph),
        "without": extra(current.graph, model.graph),
    }
    graph = "; ".join(f"{word} {shortened(items, 4)}" for word, items in sides.items() if items)
    family = "" if model.family == current.family else f", as the {admg.MODELS[model.family].noun}"
    reordered = [v for v, names in model.levels.items() if current.levels.get(v, names) != names]
    levels = f", with other levels for {shortened(reordered, 4)}" if reordered else ""
    counts = f", counted by {model.counts or 'rows'}" if model.counts != current.counts else ""
    return (graph or "this graph") + family + levels + counts


@job("Testing", cache=fit_cache)
def _compare_with_current(
    task: Task, current: Fit, models: Sequence[KeptModel], table: Table, bootstrap: bool
) -> list[_Entry]:
    """The districts' fits are in the cache, so fitting the models again is quick."""
    tables: list[Counts] = [current.counts]
    entries, nested = [], []
    for model in models:
        wanted = model.levels, model.counts
        counts = next((c for c in tables if (c.levels, c.column or False) == wanted), None)
        try:
            if counts is None:
                tables.append(
                    counts := admg.tabulate(model.graph, table, model.counts, model.levels)
                )
            other = admg.fit(
                model.graph, counts, model=model.family, cache=task.cache, stop=task.stop
            )
        except AdmgError as error:  # the file was loaded again, and has changed
            entries.append(_Entry(None, 0, None, str(error)))
            continue
        verdict, pair = _nesting(task, other, current)
        entries.append(_Entry(other.deviance, other.parameter_count, other.bic, verdict))
        if pair:
            nested.append((entries[-1], partial(admg.likelihood_ratio_test, *pair)))
    tests = run_tests(task, [test for _, test in nested], REFITS if bootstrap else 0)
    for (entry, _), test in zip(nested, tests, strict=True):
        entry.test = test
    return entries


def _nesting(task: Task, other: Fit, current: Fit) -> tuple[str, tuple[Fit, Fit] | None]:
    """How a model stands to the current one, and the two in the order of their test."""
    if other.counts.identity != current.counts.identity:
        return "On other rows or variables, so not comparable.", None
    within, contains = _is_within(task, other, current), _is_within(task, current, other)
    if within and contains:
        return "Equivalent to the current model.", None
    if within:
        return "Within the current model.", (other, current)
    if contains:
        return "Contains the current model.", (current, other)
    return "Not nested with the current model, so there is no test.", None


def _is_within(task: Task, smaller: Fit, larger: Fit) -> bool:

    try:
        larger.parametrization.check_contains(smaller.parametrization, task.stop)
    except AdmgError:
        return False
    return True
