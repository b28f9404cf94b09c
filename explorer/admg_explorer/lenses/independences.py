"""The separation lens's list of the graph's independences."""

from __future__ import annotations

import admg
from admg import Graph, Independence
from admg_explorer.lenses.pictures import brief, query_marks
from admg_explorer.lenses.report import Block, Button, Buttons, Highlight, Row, ask, paged, say
from admg_explorer.state.query import Query

_PAGE = 8
_SECONDS = 0.25


def independences(graph: Graph, query: Query) -> list[Block]:
    pairs = query.listing == "pairs"
    blocks: list[Block] = [
        say("heading", "The graph’s [independences|independence]"),
        Buttons(
            [
                Button("Ordered local Markov", ask(listing="", page=0), current=not pairs),
                Button("Pair by pair", ask(listing="pairs", page=0), current=pairs),
            ]
        ),
    ]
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
    return [*blocks, *(_row(statement, query) for statement in shown), *pager, say("note", about)]


def statement_text(statement: Independence) -> str:
    a, b, c = (brief(s, 8)[1:-1] for s in (statement.a, statement.b, statement.given))
    return f"{a} ⊥ {b} | {c}" if statement.given else f"{a} ⊥ {b}"


def _row(statement: Independence, query: Query) -> Row:
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        highlight=Highlight(query_marks(a, b, c)),
        action=ask(a=a, b=b, c=c, slot="", page=query.page),
        current=({a, b}, c) == ({query.a, query.b}, query.c),
    )
