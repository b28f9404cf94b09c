"""The separation lens's list of the graph's independences."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Independence
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.slots import statement_row
from admg_explorer.lenses.testing import BOOTSTRAP, SHUFFLES
from admg_explorer.report.blocks import Block, Row
from admg_explorer.report.paging import LISTING, PAGE, listings, paged
from admg_explorer.report.phrases import say
from admg_explorer.state.query import A, B, C, Query

_PAGE_SIZE = 8
_SECONDS = 0.25


def independences(context: LensContext) -> list[Block]:
    graph, query = context.graph, context.query
    which, chooser = listings(query, {"": "Ordered local Markov", "pairs": "Pair by pair"})
    pairs = which == "pairs"
    blocks: list[Block] = [say("heading", "The graph’s [independences|independence]"), chooser]
    source = admg.pairwise_independences if pairs else admg.ordered_local_markov
    try:
        shown, pager = paged(source(graph, stop=admg.after(_SECONDS)), query, _PAGE_SIZE)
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


def _row(statement: Independence, query: Query) -> Row:
    current = ({statement.a, statement.b}, statement.given) == ({query[A], query[B]}, query[C])
    row = statement_row(statement, {PAGE: query[PAGE]})
    return replace(row, current=current, statement=statement)


def independences_script(context: LensContext) -> str:
    pairs = context.query[LISTING] == "pairs"
    source = "pairwise_independences" if pairs else "ordered_local_markov"
    lines = [f"for statement in admg.{source}(g):", "    print(statement)"]
    if context.document.data:
        lines.append("    test = admg.independence_test(counts, statement)")
        if context.query[BOOTSTRAP]:
            lines.append("    if test.df and test.p_value is None:")
            lines.append(
                f"        test = admg.independence_test(counts, statement, bootstrap={SHUFFLES})"
            )
        lines.append("    print(test)")
    return "\n".join([*lines, ""])
