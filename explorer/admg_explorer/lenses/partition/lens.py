"""The partition [W], step by step."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import admg
from admg import Graph, PartitionStep
from admg_explorer.lenses.context import LensContext, model_with_heads
from admg_explorer.lenses.notices import about_model
from admg_explorer.lenses.partition.order import STEP, order_diagram
from admg_explorer.lenses.subsets import subset_lens
from admg_explorer.report.blocks import (
    Block,
    Button,
    Buttons,
    Chips,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    Span,
    ask,
)
from admg_explorer.report.highlights import chosen, coloured, head_and_tail
from admg_explorer.report.phrases import brief, say, shortened, text
from admg_explorer.state.query import HIDE, W

Colours = Mapping[frozenset[str], int]
Tail = Callable[[frozenset[str]], frozenset[str]]
_MOST_STEPS = 12
_MOST_HEADS = 10


def report(context: LensContext) -> Report:
    graph, query, model = context.graph, context.query, context.model_with_heads
    asked = query[W] or frozenset(graph.vertices)
    w = admg.blocks(graph, asked).in_districts
    steps = list(admg.partition_steps(graph, w, model=model))
    marks = coloured("head", [head for step in steps for head in step.phi])
    colours = {mark.vertices: mark.colour or 0 for mark in marks}
    tail = cache(partial(admg.tail, graph, model=model))
    current = 0 if query[HIDE] else min(query[STEP], len(steps))
    blocks: list[Block] = [
        *about_model(context),
        Chips("W", query[W], "all vertices"),
    ]
    if not query[W]:
        blocks.append(say("hint", "Click vertices to partition a smaller set."))
    if w != asked:
        left_out = "{} lies in the [undirected part|], a block of its own, and is left out of *W*."
        blocks.append(say("hint", left_out, brief(asked - w)))
    if not w:
        return Report(blocks, chosen(query[W]), chosen(query[W]))
    so_far = [head for step in steps[: current or None] for head in step.phi]
    name = text("[{}] = ", Span("W", "math"))
    notes = {admg.in_order(h)[-1]: f"step {i}" for i, s in enumerate(steps, 1) for h in s.phi}
    whole = Highlight(marks, notes=notes)
    family = _family(so_far, colours, current not in (0, len(steps)))
    result = Paragraph("result", [*name, *family], revealing=whole)
    heading = say("heading", "The [partition|], one [Φ|phi] at a time")
    first = max(0, min(current - _MOST_STEPS // 2, len(steps) - _MOST_STEPS))
    numbered = list(enumerate(steps, 1))[first : first + _MOST_STEPS]
    rows = [_row(tail, i, step, w, colours, i == current) for i, step in numbered]
    if query[HIDE]:  # revealing does the stepping, and the result comes last
        blocks += [heading, *(replace(row, action=None) for row in rows), result]
    else:
        blocks += [result, heading, _stepper(current, len(steps)), *rows]
    if query[W]:
        blocks.append(_about_margin(graph, asked))
    blocks += order_diagram(graph, model, w, steps, colours, current)
    highlight = _picture(tail, steps[current - 1], w, colours) if current else whole
    return Report(blocks, highlight, chosen(query[W]))


def script(context: LensContext) -> str:
    query = context.query
    return f"""\
w = {repr(admg.in_order(query[W])) if query[W] else "g.vertices"}
model = {model_with_heads(query)!r}
for step in admg.partition_steps(g, admg.blocks(g, w).in_districts, model=model):
    print("take", *map(admg.braces, step.phi), "and leave", admg.braces(step.psi))
print(admg.margin(g, w, model=model))
"""


def _family(
    heads: Sequence[frozenset[str]], colours: Colours, unfinished: bool = False
) -> list[Span | str]:
    spans: list[Span | str] = []
    for head in heads[:_MOST_HEADS]:
        spans += [", ", Span(brief(head), colour=colours[head])]
    more = f", and {len(heads) - _MOST_HEADS} more" if heads[_MOST_HEADS:] else ""
    return ["{", *spans[1:], more + (", …}" if unfinished else "}")]


def _stepper(current: int, steps: int) -> Buttons:
    back = Button("‹ Back", ask({STEP: current - 1}) if current else None)
    if current == steps:
        on = Button("Show all", ask({STEP: 0}))
    else:
        on = Button("Next ›" if current else "Step through ›", ask({STEP: current + 1}))
    return Buttons([back, on], f"step {current} of {steps}" if current else "")


def _row(
    tail: Tail, i: int, step: PartitionStep, w: frozenset[str], colours: Colours, current: bool
) -> Row:
    subset = brief(step.subset)
    if len(subset) > 30:
        subset = "W" if i == 1 else "the rest"
    tails = shortened([brief(tail(head), 6) for head in step.phi[:4]], 3)
    tails = f"Tails {tails}" if step.phi[1:] else f"Tail {tails}"
    left = f"Remaining: {brief(step.psi, 6)}" if step.psi else "Nothing remains."
    return Row(
        [f"{i}.  Φ({subset}) = ", *_family(step.phi, colours)],
        [f"{tails}. {left}"],
        colour=colours[step.phi[0]],
        highlight=_picture(tail, step, w, colours),
        action=ask({STEP: 0 if current else i}),
        current=current,
    )


def _picture(tail: Tail, step: PartitionStep, w: frozenset[str], colours: Colours) -> Highlight:
    around = [Mark("remaining", step.psi), Mark("taken", w - step.subset)]
    pictures = [head_and_tail(h, tail(h), colours[h], around) for h in step.phi]
    notes = dict.fromkeys(step.psi if len(step.psi) <= 8 else (), "remains")
    for picture in pictures:
        notes |= {
            v: f"remains; {note}" if v in step.psi else note for v, note in picture.notes.items()
        }
    return Highlight([*around, *(m for p in pictures for m in p.marks[len(around) :])], notes=notes)


def _about_margin(graph: Graph, w: frozenset[str]) -> Paragraph:
    if missing := admg.anterior(graph, w) - w:
        return say(
            "note",
            "*W* is not [ancestral|]: it lacks {}. So its [margin|] is the factorization of "
            "an(*W*), summed over what it lacks, and in general not the product over these heads.",
            brief(missing),
        )
    rest = ", times that of its undirected part" if admg.blocks(graph, w).undirected else ""
    return say(
        "note", "*W* is [ancestral|], so its [margin|] is the product over these heads{}.", rest
    )


PARTITION = subset_lens(title="Partition", report=report, script=script, options=[STEP])
