"""The instruments, each with its reason."""

from __future__ import annotations

from itertools import islice

import admg
from admg import Graph, Instrument
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_small
from admg_explorer.lenses.effect.question import effect_marks
from admg_explorer.lenses.notices import unfinished
from admg_explorer.report.blocks import Block, Highlight, Mark, Row, Span
from admg_explorer.report.paging import needed, paged
from admg_explorer.report.phrases import brief, say
from admg_explorer.state.query import Query, X, Y

_PAGE_SIZE, _MOST_CHOICES = 5, 3


def report(context: LensContext) -> tuple[list[Block], Highlight | None]:
    query = context.query
    outcome = context.jobs.get(_find, context.graph, query[X], query[Y], needed(query, _PAGE_SIZE))
    heading = say("heading", "[Instruments|instrument]")
    if outcome.value is None:
        return [heading, *unfinished(outcome)], None
    shown, pager = paged(outcome.value, query, _PAGE_SIZE)
    if not shown:
        return [heading, say("note", "There is none, given any set.")], None
    rows = [_row(query, choices) for choices in shown]
    return [heading, *rows, *pager], rows[0].highlight


def picture(query: Query, instrument: Instrument) -> Highlight:
    marks = [*effect_marks(query), Mark("chosen", frozenset({instrument.vertex}))]
    notes = {instrument.vertex: "instrument"} | dict.fromkeys(instrument.given, "given")
    return Highlight(
        [*marks, Mark("given", instrument.given)], {"path": instrument.path.edges}, notes
    )


def _row(query: Query, choices: list[Instrument]) -> Row:
    first, *others = choices
    also = "".join(f", or given {brief(other.given)}" for other in others)
    return Row(
        [str(first), Span(also, "muted")],
        [first.reason, " ", first.assumes],
        highlight=picture(query, first),
    )


@job("Looking for instruments", quick=is_small)
def _find(
    task: Task, graph: Graph, x: frozenset[str], y: frozenset[str], most: int
) -> list[list[Instrument]]:
    """For each, a few of the sets that it may be given."""
    found = islice(admg.instruments(graph, x, y, stop=task.stop), most)
    choices = (admg.instrument_choices(graph, x, y, one.vertex, stop=task.stop) for one in found)
    return [list(islice(some, _MOST_CHOICES)) for some in choices]
