"""Verma constraints as rows, which several lenses list."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import admg
from admg import AdmgError, Graph, Independence, VermaConstraint
from admg.formula.tree import Formula
from admg_explorer.lenses.fixed import FIXED, UNDONE
from admg_explorer.lenses.slots import SLOT
from admg_explorer.report.blocks import Block, Highlight, Row, Text
from admg_explorer.report.highlights import query_marks
from admg_explorer.report.paging import LISTING
from admg_explorer.report.phrases import say, statement_text, text
from admg_explorer.state.query import LENS, A, B, C, Changes

_MOST_TO_THIN = 60  # vertices to fix
_LONGEST = 1_500  # characters of a formula


def readable(formula: Formula) -> Formula | str:
    return formula if len(str(formula)) <= _LONGEST else "A formula too long to show"


def sentence(constraint: VermaConstraint) -> Text:
    variables = [part for x in constraint.constant_in for part in (", ", x)][1:]
    return [readable(constraint.formula), " does not depend on ", *variables]


def constraint_row(constraint: VermaConstraint, where: str = "") -> Row:
    """A click replays the fixing that reveals it."""
    statement = constraint.statement
    a, b, given = statement.a, statement.b, statement.given
    return Row(
        sentence(constraint),
        text("{}After fixing, {}.", where, statement_text(statement)),
        highlight=Highlight(query_marks(a, b, given)),
        action={"do": "replay", "order": constraint.sequence, "a": a, "b": b, "given": given},
        statement=None if where else constraint,
    )


def verma_list(shown: Sequence[VermaConstraint], pager: Sequence[Block]) -> list[Block]:
    if not shown:
        return [say("note", "There are none, so the [nested model|] is the ordinary one.")]
    about = "The [nested model|] adds these to the independences. Click one to see why it holds."
    return [*map(constraint_row, shown), *pager, say("hint", about)]


def replaying(graph: Graph, order: Sequence[str], statement: Independence) -> Changes:
    """The view that shows a constraint as a separation, with no more fixed than that needs."""
    a, b, given = statement.a, statement.b, statement.given
    for vertex in reversed(order) if len(order) <= _MOST_TO_THIN else ():
        with suppress(AdmgError):
            left = admg.fix(graph, [v for v in order if v != vertex])
            order = left.fixed if left.is_m_separated(a, b, given) else order
    view: Changes = {LENS: "fixing", LISTING: "separation", SLOT: "", UNDONE: 0}
    return {**view, FIXED: tuple(order), A: a, B: b, C: given.difference(order)}
