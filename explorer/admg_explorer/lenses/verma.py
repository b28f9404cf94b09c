"""Verma constraints as rows, which several lenses list."""

from __future__ import annotations

from collections.abc import Sequence

from admg import VermaConstraint
from admg.formula.tree import Formula
from admg_explorer.lenses.fixed import FIXED, UNDONE
from admg_explorer.lenses.slots import SLOT
from admg_explorer.report.blocks import Block, Highlight, Mark, Row, Text, ask
from admg_explorer.report.highlights import A_COLOUR, B_COLOUR
from admg_explorer.report.paging import LISTING
from admg_explorer.report.phrases import say, shortened, statement_text, text
from admg_explorer.state.query import LENS, A, B, C, Changes

_LONGEST = 1_500  # characters of a formula


def readable(formula: Formula) -> Formula | str:
    return formula if len(str(formula)) <= _LONGEST else "A formula too long to show"


def sentence(constraint: VermaConstraint) -> Text:
    variables = [part for x in constraint.constant_in for part in (", ", x)][1:]
    return [readable(constraint.formula), " does not depend on ", *variables]


def constraint_row(constraint: VermaConstraint, where: str = "") -> Row:
    """A click replays the fixing that reveals it."""
    statement, order = constraint.statement, constraint.sequence
    a, b, fixed = statement.a, statement.b, frozenset(order)
    marks = [Mark("fixed", fixed), Mark("a", a, A_COLOUR), Mark("b", b, B_COLOUR)]
    replay: Changes = {LENS: "fixing", LISTING: "separation", FIXED: order, UNDONE: 0, SLOT: ""}
    return Row(
        sentence(constraint),
        text("{}Fix {}, and then {}.", where, shortened(order, 8), statement_text(statement)),
        highlight=Highlight(marks),
        action=ask({**replay, A: a, B: b, C: statement.given - fixed}),
        statement=None if where else constraint,
    )


def verma_list(shown: Sequence[VermaConstraint], pager: Sequence[Block]) -> list[Block]:
    if not shown:
        return [say("note", "There are none, so the [nested model|] is the ordinary one.")]
    about = "The [nested model|] adds these to the independences. Click one to see why it holds."
    return [*map(constraint_row, shown), *pager, say("hint", about)]
