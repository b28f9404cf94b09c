"""The separation lens's list of the graph's independences."""

from __future__ import annotations

import admg
from admg import Independence
from admg.discrete import ChiSquareTest
from admg_explorer.jobs import on_data
from admg_explorer.lenses.highlights import query_marks
from admg_explorer.lenses.paging import listings, paged
from admg_explorer.lenses.phrases import (
    say,
    statement_text,
    test_text,
)
from admg_explorer.lenses.report import Block, Highlight, Row, ask
from admg_explorer.lenses.subject import Subject
from admg_explorer.state.query import Query

_PAGE = 8
_SECONDS = 0.25


def independences(subject: Subject) -> list[Block]:
    graph, query = subject.graph, subject.query
    which, chooser = listings(query.listing, {"": "Ordered local Markov", "pairs": "Pair by pair"})
    pairs = which == "pairs"
    blocks: list[Block] = [say("heading", "The graph’s [independences|independence]"), chooser]
    source = admg.pairwise_independences if pairs else admg.ordered_local_markov
    try:
        shown, pager = paged(source(graph, stop=admg.after(_SECONDS)), query.page, _PAGE)
    except admg.Cancelled:
        return [*blocks, say("note", "This list takes too long to make for a graph this large.")]
    if not shown:
        return [*blocks, say("note", "There are none: the model is [saturated|].")]
    if pairs:
        about = "One minimal separator for each pair that has one. These need not define the model."
    else:
        about = "The [ordered local Markov property|]: together these define the model."
    tests = _tests(subject, shown)
    rows = [_row(statement, query, tests.get(statement)) for statement in shown]
    return [*blocks, *rows, *pager, say("note", about)]


def _tests(subject: Subject, statements: list[Independence]) -> dict[Independence, ChiSquareTest]:
    counts = subject.evidence and subject.evidence.counts
    if not counts:
        return {}
    small = len(counts.weights) < 2_000
    return subject.work.get("tests", on_data.test_all, counts, statements, inline=small).value or {}


def _row(statement: Independence, query: Query, test: ChiSquareTest | None) -> Row:
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        [f"In the data: {test_text(test)}"] if test else (),
        highlight=Highlight(query_marks(a, b, c)),
        action=ask(a=a, b=b, c=c, slot="", page=query.page),
        current=({a, b}, c) == ({query.a, query.b}, query.c),
    )
