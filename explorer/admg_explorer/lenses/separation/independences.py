"""The separation lens's list of the graph's independences."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Independence
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.slots import statement_row
from admg_explorer.lenses.testing import BOOTSTRAP, SHUFFLES, verma_script
from admg_explorer.lenses.verma import verma_list
from admg_explorer.report.blocks import Block, Row
from admg_explorer.report.paging import LISTING, PAGE, listings, paged
from admg_explorer.report.phrases import say
from admg_explorer.state.query import A, B, C, Query

_LISTINGS = {"": "Local Markov", "pairs": "Pair by pair", "verma": "Verma"}
_PAGE_SIZE = 8
_SECONDS = 0.25


def independences(context: LensContext) -> list[Block]:
    graph, query = context.graph, context.query
    which, chooser = listings(query, _LISTINGS)
    pairs = which == "pairs"
    blocks: list[Block] = [say("heading", "The graph’s [independences|independence]"), chooser]
    if which == "verma" and (refusal := context.refusal("nested")):
        return [*blocks, say("note", "{}", refusal)]
    source, stop = (
        admg.pairwise_independences if pairs else admg.ordered_local_markov,
        admg.after(_SECONDS),
    )
    try:
        if which == "verma":
            found = admg.verma_constraints(graph, stop=stop)
            return [*blocks, *verma_list(*paged(found, query, _PAGE_SIZE))]
        shown, pager = paged(source(graph, stop=stop), query, _PAGE_SIZE)
    except admg.Cancelled:
        return [*blocks, say("note", "This list takes too long to make for a graph this large.")]
    if not shown:
        return [*blocks, say("note", "There are none: the ordinary model is [saturated|].")]
    if pairs:
        about = "One minimal separator for each pair that has one. These need not define the model."
    else:
        about = "The [ordered local Markov property|]: together these define the ordinary model."
    rows = [_row(statement, query) for statement in shown]
    return [*blocks, *rows, *pager, say("note", about)]


def _row(statement: Independence, query: Query) -> Row:
    current = ({statement.a, statement.b}, statement.given) == ({query[A], query[B]}, query[C])
    row = statement_row(statement, {PAGE: query[PAGE]})
    return replace(row, current=current, statement=statement)


def independences_script(context: LensContext) -> str:
    if context.query[LISTING] == "verma":
        return (
            "for constraint in admg.verma_constraints(g):\n    print(constraint)\n"
            + verma_script(context)
        )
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
