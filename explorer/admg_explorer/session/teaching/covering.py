"""Covering results, so that a class can guess them: the scene is cut down to what was revealed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.exercises.lens import attempt_at
from admg_explorer.report.blocks import (
    Aside,
    Block,
    Buttons,
    Chips,
    Covered,
    Figures,
    Hasse,
    Highlight,
    Line,
    Mark,
    Message,
    Paragraph,
    Progress,
    Report,
    Row,
    ask,
)
from admg_explorer.session.options import COUNT, FACTOR, LENS_FACTOR, NOTE, RESULT, REVEALED, SIDE
from admg_explorer.session.teaching.cards import Card
from admg_explorer.state.query import HIDE, LENS, Query

Data = dict[str, Any]
_NO_RESULTS = {"heading", "hint", "prompt", "question", "running", "problem"}


class Cover:
    """Takes each part of a scene, and gives back what of it has been revealed.

    `pending` lists the parts that have more to reveal, in the order in which they were taken.
    """

    def __init__(self, query: Query, *, until_answered: bool) -> None:
        self.query, self.until_answered = query, until_answered
        self.revealed = "" if until_answered else query[REVEALED]
        self.pending: list[str] = []
        # Until the lens has told something, even that it has a formula or a plot could tell.
        self._is_untold = False
        self._pictures: dict[str, Highlight | None] = {}  # of the last factors revealed

    def reveal(self, part: str) -> Message:
        return ask({REVEALED: self.revealed + part})

    def report(self, report: Report) -> Report:
        if self.query[LENS] == "exercise":  # its report is the question
            return report
        blocks, shown = self._blocks(report.blocks)
        pictures = (b.revealing or b.highlight for b in shown if isinstance(b, Row | Paragraph))
        report = replace(
            report,
            blocks=blocks,
            highlight=[report.question, *filter(None, pictures)][-1],
            lines=report.lines if shown else _without_path(report.lines),
        )
        self._is_untold = RESULT in self.pending and not shown
        return report if SIDE in self.revealed else self._without_side(report)

    def card(self, card: Card | None) -> Card | None:
        if card and card.answer and NOTE not in self.revealed:
            return replace(card, answer=(), covered=self._covered(NOTE))
        return card

    def formulas(self, formulas: Sequence[Data]) -> list[Data]:
        """The first is the factorization. One that the lens adds is revealed before it."""
        own = [
            self._formula(formula, LENS_FACTOR) for formula in formulas[1:] if not self._is_untold
        ]
        return [*(self._formula(formula, FACTOR) for formula in formulas[:1]), *own]

    def count(self, count: Data) -> Data:
        if COUNT in self.revealed:
            return count
        kept = {key: count[key] for key in ("models", "scope")}
        return kept | {"facts": [], "fit": [], "covered": self._covered(COUNT)}

    def highlight(self, report: Report) -> Highlight:
        """The canvas shows what was revealed last."""
        last = self.revealed.rstrip(SIDE + NOTE + COUNT)[-1:]
        if factor := self._pictures.get(last):
            return Highlight([*report.question.marks, *factor.marks])
        return report.highlight

    def _formula(self, formula: Data, part: str) -> Data:
        """It is revealed factor by factor, and how many are still to come is not told."""
        pieces, wanted = formula["right"], self.revealed.count(part)
        places = [i for i, piece in enumerate(pieces) if _is_factor(piece)]
        shown = pieces[: places[:wanted][-1] + 1] if wanted and places else []
        self._pictures[part] = _picture(shown[-1]) if shown else None
        if wanted >= len(places):
            return formula
        return formula | {"right": shown, "latex": "", "omitted": 0, "covered": self._covered(part)}

    def _covered(self, part: str, label: str = "?") -> Covered:
        self.pending.append(part)
        return Covered(None if self.until_answered else self.reveal(part), label)

    def _blocks(self, blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
        """What may be seen, and the results among that. Even their number would give some away."""
        results: list[Block] = []
        for i, block in enumerate(blocks):
            is_running = isinstance(block, Progress) or getattr(block, "style", "") == "running"
            if is_running or (_is_result(block) and len(results) == self.revealed.count(RESULT)):
                stop = block if is_running else self._covered(RESULT)
                return [*blocks[:i], stop, *filter(_is_question, blocks[i:])], results
            if _is_result(block):
                results.append(block)
        return list(blocks), results

    def _without_side(self, report: Report) -> Report:
        aside: Aside | None = report.aside if report.aside and report.aside.is_question else None
        graphs = aside is not report.aside or report.projection
        if not (graphs or report.plots):
            return report
        label = "Reveal the plots" if report.plots else "Reveal the graph"
        blocks = [*report.blocks, *([] if self._is_untold else [self._covered(SIDE, label)])]
        return replace(report, blocks=blocks, aside=aside, projection=None, plots=None)


def cover_of(context: LensContext) -> Cover | None:
    """An exercise covers what would give its answer away, for as long as it is open."""
    graph, query = context.graph, context.query
    if attempt := attempt_at(graph, query):
        return None if attempt.is_over else Cover(query, until_answered=True)
    return Cover(query, until_answered=False) if query[HIDE] and graph.vertices else None


def _is_result(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return block.style not in _NO_RESULTS
    return isinstance(block, Row | Figures | Hasse)


def _is_question(block: Block) -> bool:
    return isinstance(block, Chips) or (isinstance(block, Buttons) and block.is_question)


def _without_path(lines: Sequence[Line] | None) -> list[Line] | None:
    if lines is None:
        return None
    return [replace(line, role=line.role.replace("path", "").strip()) for line in lines]


def _is_factor(piece: Any) -> bool:
    """A sum with its variables counts as one, and so does a fraction."""
    return not isinstance(piece, str)


def _picture(piece: Any) -> Highlight | None:
    if not isinstance(piece, dict):
        return None
    head, tail = frozenset(piece["head"]), frozenset(piece["tail"])
    return Highlight([Mark("head", head, 0, outlined=True), Mark("tail", tail, 0)])
