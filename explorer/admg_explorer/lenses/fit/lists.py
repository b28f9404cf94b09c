"""The lists under a fit: better models, estimates and cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

import admg
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.compare import change_row
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.data import fit_cache
from admg_explorer.lenses.notices import unfinished
from admg_explorer.report.blocks import Block, Row
from admg_explorer.report.highlights import cell_picture, head_and_tail
from admg_explorer.report.paging import paged
from admg_explorer.report.phrases import Events, counted, decimal, say

if TYPE_CHECKING:
    from admg import Fit, Ranking

_PAGE_SIZE = 12
IMPROVEMENTS_SCRIPT = """\
for change in admg.rank_edge_changes(fit).changes:
    print(change, "lowers BIC by", change.improvement)
"""


def improvements(context: LensContext, fit: Fit) -> list[Block]:
    heading = say("heading", "Single edits that lower [BIC|] most. Click to apply")
    outcome = context.jobs.get(_rank, fit)
    if (ranking := outcome.value) is None:
        return [heading, *unfinished(outcome)]
    rows = [change_row(c, decimal(-c.improvement, 1)) for c in ranking.changes]
    skipped = f" {ranking.skipped:,} were too large to fit." if ranking.skipped else ""
    tried = f"{counted(ranking.tried, 'edit')} tried.{skipped}"
    return [heading, *rows, say("note", "{}{}", "" if rows else "None lowers it. ", tried)]


def estimates(context: LensContext, fit: Fit) -> list[Block]:
    shown, pager = paged(range(fit.parameter_count), context.query, _PAGE_SIZE)
    events, rows = Events(fit.counts.levels), []
    for i, (_, value, error, note) in zip(shown, fit.estimates.iloc[shown].to_numpy(), strict=True):
        parameter = fit.parametrization.parameters[i]
        figure = decimal(value, 4) + (f" ± {decimal(error, 4)}" if error == error else "")
        picture = head_and_tail(frozenset(parameter.head), frozenset(parameter.tail))
        rows.append(
            Row([events.parameter(parameter)], [note] if note else (), figure, highlight=picture)
        )
    return [say("heading", "Estimates, ± one standard error"), *rows, *pager]


def cells(context: LensContext, fit: Fit) -> list[Block]:
    table, names = fit.fitted, fit.counts.levels
    order = (-table["residual"].abs().fillna(0).to_numpy()).argsort(kind="stable")
    shown, pager = paged(order, context.query, _PAGE_SIZE)
    part, events, rows = table.iloc[shown], Events(names), []
    for levels, (observed, expected, residual) in zip(
        part.index.to_frame().to_numpy(), part.to_numpy(), strict=True
    ):
        cell = {v: names[v].index(x) for v, x in zip(fit.graph.vertices, levels, strict=True)}
        detail = f"observed {observed:,.10g}, fitted {decimal(expected)}"
        picture = cell_picture(cell, names)
        rows.append(Row(events.listed(cell), [detail], decimal(residual), highlight=picture))
    return [say("heading", "The fitted table, by size of [residual|]"), *rows, *pager]


@job("Trying each edit", cache=fit_cache)
def _rank(task: Task, fit: Fit) -> Ranking:
    return admg.rank_edge_changes(fit, cache=task.cache, stop=task.stop, progress=task.progress)
