"""The separation lens's list of the graph's independences."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Independence
from admg_explorer.jobs import on_data
from admg_explorer.lenses.highlights import query_marks
from admg_explorer.lenses.paging import listings, paged
from admg_explorer.lenses.phrases import say, statement_text
from admg_explorer.lenses.report import Block, Highlight, Report, Row, ask
from admg_explorer.lenses.subject import Subject
from admg_explorer.lenses.testing import bootstrap_offer, test_text, testing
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
    rows = [_row(statement, query) for statement in shown]
    return [*blocks, *rows, *pager, say("note", about)]


def with_tests(subject: Subject, report: Report) -> Report:
    """Put its test on the data under each row that states an independence."""
    counts = subject.evidence and subject.evidence.counts
    rows = {i: b for i, b in enumerate(report.blocks) if isinstance(b, Row) and b.statement}
    if not (counts and rows):
        return report
    bootstrap, statements = subject.query.bootstrap, [row.statement for row in rows.values()]
    small = len(counts.weights) < 2_000 and not bootstrap
    tests = subject.work.get("tests", on_data.test_all, counts, statements, bootstrap, inline=small)
    blocks = list(report.blocks)
    for (i, row), test in zip(rows.items(), tests.value or (), strict=False):
        blocks[i] = replace(row, detail=[*row.detail, f"In the data: {test_text(test)}"])
    blocks[min(rows) : min(rows)] = (
        bootstrap_offer(tests.value) if tests.value else testing(subject, tests)
    )
    return replace(report, blocks=blocks)


def _row(statement: Independence, query: Query) -> Row:
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        highlight=Highlight(query_marks(a, b, c)),
        action=ask(a=a, b=b, c=c, slot="", page=query.page),
        current=({a, b}, c) == ({query.a, query.b}, query.c),
        statement=statement,
    )


def independences_script(subject: Subject) -> str:
    pairs = subject.query.listing == "pairs"
    source = "pairwise_independences" if pairs else "ordered_local_markov"
    lines = [f"for statement in admg.{source}(g):", "    print(statement)"]
    if subject.evidence:
        lines.append("    test = admg.independence_test(counts, statement)")
        if subject.query.bootstrap:
            lines += [
                "    if test.df and test.p_value is None:",
                "        test = admg.independence_test(counts, statement, "
                f"bootstrap={on_data.SHUFFLES})",
            ]
        lines.append("    print(test)")
    return "\n".join([*lines, ""])
