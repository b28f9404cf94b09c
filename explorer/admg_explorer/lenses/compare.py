"""The graph against a pinned one, and the other graphs that have its model."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

import admg
from admg import Comparison, Diagram, EdgeChange, Graph
from admg.layout.placement import in_pixels, placed
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.counting import count
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.notices import other_model_notice, unfinished
from admg_explorer.lenses.slots import statement_row
from admg_explorer.report.blocks import (
    Aside,
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
)
from admg_explorer.report.paging import needed, paged
from admg_explorer.report.phrases import number, say, text
from admg_explorer.state.edits import all_observed
from admg_explorer.state.query import LENS

_PAGE_SIZE = 10
_VERDICTS = {
    "equivalent": ("yes", "[Equivalent|] models", "The two graphs have the same independences."),
    "submodel": (
        "yes",
        "[Submodel|]: within the pinned one",
        "This graph has more independences.",
    ),
    "supermodel": (
        "yes",
        "Supermodel: the pinned one is a [submodel|]",
        "This graph has fewer independences.",
    ),
    "incomparable": (
        "no",
        "Neither is a [submodel|] of the other",
        "Each has an independence that the other lacks.",
    ),
}


def report(context: LensContext) -> Report:
    pinned = context.document.pinned
    load = Button("Load a second graph", {"do": "browse", "as": "pinned"})
    if pinned is None:
        pin = Button("Pin this graph", {"do": "pin"}, current=True)
        top: list[Block] = [
            *other_model_notice("ordinary", context.query),
            say("hint", "Pin this graph and go on editing, or load another."),
            Buttons([pin, load], is_question=True),
        ]
        aside = _ancestral(context)
        return Report([*top, *_same_model(context)], aside=aside)
    buttons = [Button("Unpin", {"do": "unpin"}), Button("Pin this one", {"do": "pin"}), load]
    blocks = [
        *other_model_notice("ordinary", context.query),
        *_comparison(context, context.data.with_data_levels(pinned).observed),
        Buttons(buttons, is_question=True),
        *_same_model(context),
    ]
    blocks.append(
        Buttons(
            [Button("Make this graph maximal ancestral", {"do": "adopt", "which": "ancestral"})]
        )
    )
    return Report(blocks, aside=_pinned(context, pinned))


def script(context: LensContext) -> str:
    lines = [
        "print(admg.maximal_ancestral_graph(g))",
        "for change in admg.equivalent_changes(g):",
        "    print(change)",
    ]
    if pinned := context.document.pinned:
        drawn = replace(context.data.with_data_levels(pinned), level_names={})
        lines += [
            f"pinned = admg.parse({admg.dumps(drawn)!r})",
            "print(admg.compare(g, pinned))",
            'print(admg.parameter_count(pinned), "parameters in the pinned graph")',
        ]
    return "\n".join([*lines, ""])


def change_row(change: EdgeChange, aside: str = "") -> Row:
    """One click makes the change."""
    edge = change.removed or change.added
    assert edge is not None
    lit = {"path": [change.removed]} if change.removed else {}
    return Row(
        [str(change)],
        aside=aside,
        highlight=Highlight([Mark("chosen", frozenset(edge.ends))], lit),
        action={"do": "change", "removed": change.removed, "added": change.added},
    )


def _comparison(context: LensContext, other: Graph) -> list[Block]:
    outcome = context.jobs.get(_compare, context.graph, other)
    if outcome.value is None:
        which = [say("note", "The first graph is this one, and the second is pinned.")]
        return [*unfinished(outcome), *(which if outcome.failure else [])]
    found: Comparison = outcome.value
    style, title, detail = _VERDICTS[found.relation]
    blocks: list[Block] = [Paragraph(style, text(title), [detail]), *_difference(context, other)]
    if found.only_in_first or found.only_in_second:
        blocks.append(say("heading", "Witnesses. Click one to see its paths"))
    for statement, where in (
        (found.only_in_first, "here, but not in the pinned graph"),
        (found.only_in_second, "in the pinned graph, but not here"),
    ):
        if statement:
            blocks.append(
                replace(statement_row(statement, {LENS: "separation"}), detail=[f"holds {where}"])
            )
    return blocks


def _difference(context: LensContext, other: Graph) -> list[Block]:
    here = context.jobs.get(count, context.graph, "ordinary")
    there = context.jobs.get(count, other, "ordinary")
    if here.value is None or there.value is None:
        return unfinished(here if here.value is None else there)
    d, e = here.value.parameters, there.value.parameters
    gap = f"{number(abs(d - e))} {'more' if d > e else 'fewer'}" if d != e else "the same"
    return [say("plain", "{} [parameters|] against {} pinned: {}.", number(d), number(e), gap)]


def _same_model(context: LensContext) -> list[Block]:
    heading = say("heading", "Single edits that keep the model [equivalent|]")
    outcome = context.jobs.get(_changes, context.graph, needed(context.query, _PAGE_SIZE))
    if outcome.value is None:
        return [heading, *unfinished(outcome)]
    shown, pager = paged(outcome.value, context.query, _PAGE_SIZE)
    if not shown:
        return [heading, say("note", "There are none: every edit of one edge changes the model.")]
    caution = say("note", "They keep the independences, not the causal meaning.")
    return [heading, *map(change_row, shown), *pager, caution]


def _ancestral(context: LensContext) -> Aside:
    title = text("An equivalent [maximal ancestral graph|]")
    outcome = context.jobs.get(_maximal_ancestral, context.graph)
    if (mag := outcome.value) is None:
        return Aside(title, Diagram(), unfinished(outcome))
    if mag == context.graph:
        blocks: list[Block] = [say("note", "The graph is its own maximal ancestral graph.")]
    else:
        blocks = [
            Buttons([Button("Make it the working graph", {"do": "adopt", "which": "ancestral"})]),
            say("note", "The same independences, not the same causal meaning. New edges are lit."),
        ]
    return Aside(title, context.diagram.with_graph(mag), blocks, _new_edges(mag, context.graph))


def _pinned(context: LensContext, pinned: Diagram) -> Aside:
    graph = pinned.observed
    shown = pinned.with_graph(graph)
    if set(graph.vertices) <= set(context.diagram.positions):  # the same places show what differs
        shown = all_observed(context.diagram, graph)
    blocks: list[Block] = [
        Buttons([Button("Swap with the working graph", {"do": "adopt", "which": "pinned"})]),
        say("note", "Edges that the working graph lacks are lit."),
    ]
    title = ["Pinned graph, on its observed variables" if pinned.unobserved else "Pinned graph"]
    lit = _new_edges(graph, context.graph)
    return Aside(title, placed(in_pixels(shown)), blocks, lit, is_question=True)


def _new_edges(graph: Graph, other: Graph) -> list[admg.Edge]:
    return [edge for edge in graph.edges if edge not in other]


@job("Comparing", quick=True)
def _compare(task: Task, graph: Graph, other: Graph) -> Comparison:
    return admg.compare(graph, other, stop=task.stop)


@job("Trying each edit", quick=lambda graph, most: len(graph.edges) < 10)
def _changes(task: Task, graph: Graph, most: int) -> list[EdgeChange]:
    return list(islice(admg.equivalent_changes(graph, stop=task.stop), most))


@job("Finding it", quick=True)
def _maximal_ancestral(task: Task, graph: Graph) -> Graph:
    return admg.maximal_ancestral_graph(graph, stop=task.stop)


COMPARE = Lens(title="Compare", report=report, script=script, starts_jobs=True)
