"""The sets of a query, such as A, B and C, and how clicks fill them."""

from __future__ import annotations

from itertools import zip_longest

from admg import Graph, Independence
from admg_explorer.report.blocks import Block, Chips, Highlight, Row, ask
from admg_explorer.report.highlights import A_COLOUR, B_COLOUR, query_marks
from admg_explorer.report.paging import PAGE
from admg_explorer.report.phrases import say, statement_text
from admg_explorer.state.options import VertexSet, Word
from admg_explorer.state.query import SEPARATION_SETS, A, B, C, Changes, Query

Slots = tuple[VertexSet, ...]
SLOT = Word("slot", "", asks=False)
"""The set that clicks go to. If empty: the first, then the second, then the third."""
HOW_TO_FILL = say("hint", "Click a vertex for *A*, one for *B*, then any for *C*.")


def next_slot(query: Query, slots: Slots = SEPARATION_SETS) -> VertexSet:
    chosen = (slot for slot in slots if slot.key == query[SLOT])
    return next(chosen, next((slot for slot in slots[:2] if not query[slot]), slots[2]))


def fill_slot(graph: Graph, query: Query, vertex: str, slots: Slots = SEPARATION_SETS) -> Query:
    """A click takes a vertex out of its set, unless another slot was chosen to move it to."""
    sets, target = {slot: query[slot] - {vertex} for slot in slots}, next_slot(query, slots)
    if not any(
        vertex in query[slot] for slot in ([target] if query[SLOT] == target.key else slots)
    ):
        sets[target] |= {vertex}
    return query.choosing(sets).changed({PAGE: query[PAGE]})


def slot_chips(query: Query, slots: Slots = SEPARATION_SETS) -> list[Block]:
    current = next_slot(query, slots)
    return [
        Chips(
            slot.key.upper() if len(slot.key) == 1 else slot.key,
            query[slot],
            "…" if slot in slots[:2] else "∅",
            colour,
            ask({SLOT: "" if query[SLOT] == slot.key else slot.key}),
            current=slot == current,
            key=slot.key,
        )
        for slot, colour in zip_longest(slots, (A_COLOUR, B_COLOUR))
    ]


def statement_row(statement: Independence, also: Changes) -> Row:
    """A click makes the statement the query, with any other changes."""
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        highlight=Highlight(query_marks(a, b, c)),
        action=ask({A: a, B: b, C: c, SLOT: "", **also}),
    )
