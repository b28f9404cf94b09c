"""The three sets of a separation query, and how clicks fill them."""

from __future__ import annotations

from admg import Graph, Independence
from admg_explorer.report.blocks import Block, Chips, Highlight, Row, ask
from admg_explorer.report.highlights import A_COLOUR, B_COLOUR, query_marks
from admg_explorer.report.paging import PAGE
from admg_explorer.report.phrases import say, statement_text
from admg_explorer.state.options import VertexSet, Word
from admg_explorer.state.query import SEPARATION_SETS, A, B, C, Changes, Query

SLOT = Word("slot", "", asks=False)
"""The set that clicks go to. If empty: A, then B, then C."""
HOW_TO_FILL = say("hint", "Click a vertex for *A*, one for *B*, then any for *C*.")


def next_slot(query: Query) -> VertexSet:
    chosen = (slot for slot in SEPARATION_SETS if slot.key == query[SLOT])
    return next(chosen, A if not query[A] else B if not query[B] else C)


def fill_slot(graph: Graph, query: Query, vertex: str) -> Query:
    """A click takes a vertex out of its set, unless another slot was chosen to move it to."""
    sets = {slot: query[slot] - {vertex} for slot in SEPARATION_SETS}
    held = query[next_slot(query)] if query[SLOT] else frozenset().union(*query.abc)
    if vertex not in held:
        sets[next_slot(query)] |= {vertex}
    return query.choosing(sets).changed({PAGE: query[PAGE]})


def slot_chips(query: Query) -> list[Block]:
    return [
        Chips(
            slot.key.upper(),
            query[slot],
            "∅" if slot == C else "…",
            colour,
            ask({SLOT: "" if query[SLOT] == slot.key else slot.key}),
            current=slot == next_slot(query),
        )
        for slot, colour in zip(SEPARATION_SETS, (A_COLOUR, B_COLOUR, None), strict=True)
    ]


def statement_row(statement: Independence, also: Changes) -> Row:
    """A click makes the statement the query, with any other changes."""
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        highlight=Highlight(query_marks(a, b, c)),
        action=ask({A: a, B: b, C: c, SLOT: "", **also}),
    )
