"""The formula's derivation, or else the hedge and the edges that make it."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

import admg
from admg import AdmgError, DistrictKernel, Edge, EdgeChange, Graph, Hedge, Identification
from admg.cancellation import Stop
from admg.formula.tree import Equation
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.compare import change_row
from admg_explorer.lenses.context import LensContext, is_small
from admg_explorer.lenses.effect.question import effect_marks, given_in
from admg_explorer.lenses.fixed import FIXED, UNDONE
from admg_explorer.lenses.notices import unfinished
from admg_explorer.lenses.verma import readable
from admg_explorer.report.blocks import Block, Highlight, Mark, Paragraph, Row, ask
from admg_explorer.report.paging import cut_short
from admg_explorer.report.phrases import brief, say, shortened, text
from admg_explorer.state.query import LENS, Query, X, Y

_MOST_LISTED = 24
_LONGEST = 20_000  # characters of a formula under the canvas


class _Found(NamedTuple):
    identification: Identification
    is_written: bool
    districts: list[DistrictKernel]
    removals: list[Edge]


def identified(graph: Graph, query: Query) -> Identification:
    return admg.identify(graph, query[X], query[Y], given_in(query))


def formulas(graph: Graph, query: Query, stop: Stop) -> dict[str, Equation]:
    try:
        equation = _written(identified(graph, query), stop)
    except AdmgError:  # X or Y is still to be chosen, or the lens says what is wrong
        return {}
    return {"Effect": equation} if equation else {}


def _written(effect: Identification, stop: Stop) -> Equation | None:
    """There is none where the effect is not identified, or its formula is too long."""
    try:
        equation = effect.equation(stop=stop)
    except AdmgError:
        return None
    return equation if len(str(equation)) <= _LONGEST else None


def hedge_picture(query: Query, hedge: Hedge) -> Highlight:
    marks = [Mark("district", hedge.vertices, 2, outlined=True), Mark("tail", hedge.district, 2)]
    notes = dict.fromkeys(admg.in_order(hedge.district)[:4], "needed")
    return Highlight([*marks, *effect_marks(query)], {"path": hedge.edges}, notes)


def report(context: LensContext) -> tuple[list[Block], Highlight | None]:
    query = context.query
    outcome = context.jobs.get(_derive, context.graph, query)
    if (found := outcome.value) is None:
        return unfinished(outcome), None
    effect = found.identification
    if effect.hedge:
        picture = hedge_picture(query, effect.hedge)
        rows: list[Block] = [
            change_row(EdgeChange(edge, None)) for edge in found.removals[:_MOST_LISTED]
        ]
        return [
            say("heading", "The [hedge|]"),
            Paragraph("plain", [str(effect.hedge)], highlight=picture),
            say("heading", "Single edges without which it would be identified"),
            *(rows or [say("note", "There is none.")]),
            *cut_short(len(found.removals), _MOST_LISTED),
        ], picture
    blocks: list[Block] = []
    if not found.is_written:
        blocks.append(say("note", "The formula is too long to show. The library can write it."))
    elif effect.free:
        blocks.append(
            say("note", "The formula has the same value at every level of {}.", brief(effect.free))
        )
    return [
        *blocks,
        say("heading", "Its derivation. Click a [kernel|] to step through its fixing"),
        Row([readable(effect.decomposition)]),
        *(_kernel_row(query, step) for step in found.districts[:_MOST_LISTED]),
        *cut_short(len(found.districts), _MOST_LISTED),
    ], None


def _kernel_row(query: Query, step: DistrictKernel) -> Row:
    assert step.kernel is not None
    marks = [Mark("district", step.district, 2, outlined=True), *effect_marks(query)]
    return Row(
        [readable(step.kernel)],
        text("Fix {}.", shortened(step.sequence, 8)) if step.sequence else (),
        highlight=Highlight(marks),
        action=ask({LENS: "fixing", FIXED: step.sequence, UNDONE: max(0, len(step.sequence) - 1)}),
    )


@job("Deriving the formula", quick=is_small)
def _derive(task: Task, graph: Graph, query: Query) -> _Found:
    found, most = identified(graph, query), _MOST_LISTED + 1
    if found.hedge:
        return _Found(
            found, False, [], list(islice(found.identifying_removals(stop=task.stop), most))
        )
    is_written = _written(found, task.stop) is not None
    return _Found(found, is_written, list(islice(found.derivation(stop=task.stop), most)), [])
