"""The effect in the data: its estimate, or else the bounds that an instrument gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import TYPE_CHECKING, Any

import admg
from admg import Graph, Identification
from admg.formula.tree import Do, Probability
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.data import fit_cache
from admg_explorer.lenses.notices import LEVELS, unfinished
from admg_explorer.report.blocks import Block, Button, Buttons, Paragraph, Row, Text
from admg_explorer.report.paging import paged
from admg_explorer.report.phrases import Events, decimal, say

if TYPE_CHECKING:
    from admg import Bounds, Counts, EffectEstimate

_PAGE_SIZE, _MOST_PLOTTED = 8, 16
Record = Mapping[Any, Any]


@dataclass(frozen=True, eq=False)
class Intervals:
    """What the workbench plots: for each label, an effect and the plain proportion beside it.

    Each is a value with its two ends. Bounds have no value, and no proportion.
    """

    caption: str
    labels: Sequence[str]
    effects: Sequence[tuple[float, float, float]]
    unadjusted: Sequence[tuple[float, float, float]] = ()


def report(context: LensContext, effect: Identification) -> tuple[list[Block], object]:
    """The blocks, and what is plotted."""
    counts, graph, pending = context.data.counts, context.graph, context.data.pending
    if counts is None:
        load = Button("Load data", {"do": "browse", "as": "data"}, current=True)
        example = Button("Try simulated data", {"do": "example", "key": "smoking"})
        invitation = [say("prompt", "A table with a column for each vertex gives the estimate.")]
        return [*(unfinished(pending) if pending else invitation), Buttons([load, example])], None
    outcome = context.jobs.get(_work_out, graph, counts, effect.x, effect.y, effect.given)
    if outcome.value is None:
        return unfinished(outcome), graph if outcome.running else None
    if isinstance(outcome.value, str):
        return [say("note", "{}", outcome.value)], None
    return _Tables(context, effect, counts).of(outcome.value)


def script(effect: Identification) -> str:
    if effect.identified:
        call = f"admg.estimate_effect(g, counts, x, y, given={admg.in_order(effect.given)!r})"
    elif len(effect.x | effect.y | effect.given) == 2 and any(
        admg.instruments(effect.graph, effect.x, effect.y)
    ):
        call = "admg.effect_bounds(g, counts, x, y)"
    else:
        return ""
    return f"""\
result = {call}
for part in (result.contrasts, result.table):
    print("" if part is None else part.to_string(float_format="%.6f"))
print(*result.notes, sep="\\n")
"""


class _Tables:
    def __init__(self, context: LensContext, effect: Identification, counts: Counts) -> None:
        self.query, self.effect, self.names = context.query, effect, counts.levels
        self.events, self.read = Events(counts.levels), counts.notes

    def of(self, found: EffectEstimate | Bounds) -> tuple[list[Block], Intervals | None]:
        notes = [say("note", "{}", note) for note in found.notes if note not in self.read]
        if found.table is None:
            return [Paragraph("no", ["The data refute the instrument"], [found.notes[-1]])], None
        # Of a binary outcome, the first level has the rest.
        table = found.table if found.contrasts is None else found.table[1::2]
        parts = [] if found.contrasts is None else [(found.contrasts, self._contrast)]
        places = ((f, row, i) for f, row in [*parts, (table, self._risk)] for i in range(len(f)))
        shown, pager = paged(places, self.query, _PAGE_SIZE)
        rows = [row(frame[i : i + 1].to_dict("records")[0]) for frame, row, i in shown]
        event = ", ".join(f"{v} = {self.names[v][1]}" for v in self.effect.y)
        what = "The total effect" if found.contrasts is None else f"The total effect on {event}"
        heading = say("heading", "{}, with 95% intervals", what)
        if instrument := getattr(found, "instrument", None):
            heading = say("heading", "{}: [bounds|] from the [instrument|] {}", what, instrument)
        plotted = table[:_MOST_PLOTTED].to_dict("records")
        how = "These are from the [nested model|]’s fit. " if self.effect.identified else ""
        more: list[Block] = [
            say("hint", f"{how}A first level is the reference."),
            Buttons([LEVELS]),
        ]
        return [heading, *rows, *pager, *notes, *more], self._plot(plotted, len(table))

    def _state(self, record: Record, vertices: frozenset[str]) -> dict[str, int]:
        return {v: self.names[v].index(str(record[v])) for v in vertices}

    def _risk(self, record: Record) -> Row:
        x, y, given = (
            self.events.of(self._state(record, s))
            for s in (self.effect.x, self.effect.y, self.effect.given)
        )
        return self._row([Probability(y, (Do(x), *given))], record)

    def _contrast(self, record: Record) -> Row:
        x, given = self.effect.x, self.effect.given
        first = ", ".join(self.names[v][0] for v in admg.in_order(x))
        words = [f"{record['measure'].capitalize()}, ", *self.events.listed(self._state(record, x))]
        words.append(f" against {first}")
        if given:
            words += [", given ", *self.events.listed(self._state(record, given))]
        return self._row(words, record)

    def _plot(self, records: Sequence[Record], total: int) -> Intervals:
        def triples(*columns: str) -> list[Any]:
            return [tuple(record.get(c, float("nan")) for c in columns) for record in records]

        x, y, given = map(admg.in_order, (self.effect.x, self.effect.y, self.effect.given))
        one = len({tuple(record[v] for v in y) for record in records}) == 1
        varying = [*x, *given, *([] if one else y)]
        named = "{} = {}" if varying[1:] else "{1}"
        labels = [", ".join(named.format(v, record[v]) for v in varying) for record in records]
        outcome = ", ".join(f"{v} = {records[0][v]}" if one else v for v in y)
        caption = f"The probability of {outcome}, by {', '.join(varying)}"
        caption += (
            f", in the first {len(records)} of {total:,} rows" if total > len(records) else ""
        )
        if not self.effect.identified:
            return Intervals(f"{caption}: bounds", labels, triples("", "lower", "upper"))
        return Intervals(
            f"{caption}: ● under intervention, ◇ unadjusted",
            labels,
            triples("estimate", "ci_low", "ci_high"),
            triples("unadjusted", "unadjusted_low", "unadjusted_high"),
        )

    def _row(self, words: Text, record: Record) -> Row:
        def written(*columns: str) -> str:
            return " to ".join(decimal(record[column], 3) for column in columns)

        if not self.effect.identified:
            return Row(words, aside=written("lower", "upper"))
        if isnan(record["estimate"]):
            return Row(words, aside="not estimated")
        interval = f"{written('ci_low', 'ci_high')}. "
        if isnan(record["ci_low"]):
            interval = "No interval, as a probability is 0 or 1. "
        return Row(words, [f"{interval}Unadjusted: {written('unadjusted')}"], written("estimate"))


@job("Estimating the effect", cache=fit_cache)
def _work_out(
    task: Task,
    graph: Graph,
    counts: Counts,
    x: frozenset[str],
    y: frozenset[str],
    given: frozenset[str],
) -> EffectEstimate | Bounds | str:
    """The text says why there is neither."""
    if admg.identify(graph, x, y, given).identified:
        return admg.estimate_effect(
            graph, counts, x, y, given=given, stop=task.stop, cache=task.cache
        )
    if given or len(x | y) > 2:
        return "Bounds need one exposure, one outcome and nothing given."
    if not any(admg.instruments(graph, x, y, stop=task.stop)):
        return "It has no instrument either, so there are no bounds to work out."
    return admg.effect_bounds(graph, counts, x, y, stop=task.stop)
