"""The graph against a pinned one, and the other graphs that have its model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import admg
from admg import AdmgError, Comparison, Diagram, EdgeChange, Graph, Independence, VermaConstraint
from admg.layout.placement import in_pixels, placed
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_recursive, model_with_heads
from admg_explorer.lenses.counting import count
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.notices import about_model, unfinished
from admg_explorer.lenses.slots import statement_row
from admg_explorer.lenses.verma import constraint_row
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
    ask,
)
from admg_explorer.report.paging import needed, paged
from admg_explorer.report.phrases import number, say, text
from admg_explorer.state.edits import all_observed
from admg_explorer.state.query import LENS, MODEL

_PAGE_SIZE = 10
_VERDICTS = {
    "equivalent": ("yes", "[Equivalent|] models", "The two graphs have the same {}s."),
    "submodel": (
        "yes",
        "[Submodel|]: within the pinned one",
        "This graph has more {}s.",
    ),
    "supermodel": (
        "yes",
        "Supermodel: the pinned one is a [submodel|]",
        "This graph has fewer {}s.",
    ),
    "incomparable": (
        "no",
        "Neither is a [submodel|] of the other",
        "Each has some {} that the other lacks.",
    ),
}


def report(context: LensContext) -> Report:
    pinned = context.document.pinned
    load = Button("Load a second graph", {"do": "browse", "as": "pinned"})
    if pinned is None:
        pin = Button("Pin this graph", {"do": "pin"}, current=True)
        top: list[Block] = [
            *about_model(context),
            say("hint", "Pin this graph and go on editing, or load another."),
            Buttons([pin, load], is_question=True),
        ]
        aside = _ancestral(context)
        return Report([*top, *_same_model(context)], aside=aside)
    buttons = [Button("Unpin", {"do": "unpin"}), Button("Pin this one", {"do": "pin"}), load]
    blocks = [
        *about_model(context),
        *_comparison(context, context.data.with_data_levels(pinned)),
        Buttons(buttons, is_question=True),
        *_same_model(context),
    ]
    blocks.append(
        Buttons(
            [Button(f"Make this graph {_maximal(context)}", {"do": "adopt", "which": "ancestral"})]
        )
    )
    return Report(blocks, aside=_pinned(context, pinned))


def script(context: LensContext) -> str:
    model = model_with_heads(context.query)
    lines = [
        f"print(admg.maximal_{'arid' if is_recursive(model) else 'ancestral'}_graph(g))",
        f"for change in admg.equivalent_changes(g, model={model!r}):",
        "    print(change)",
    ]
    if pinned := context.document.pinned:
        drawn = replace(context.data.with_data_levels(pinned), level_names={})
        lines += [
            f"pinned = admg.parse({admg.dumps(drawn)!r})",
            f"print(admg.compare(g, pinned, model={model!r}))",
            f'print(admg.parameter_count(pinned, model={model!r}), "parameters, pinned")',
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


def _comparison(context: LensContext, pinned: Diagram) -> list[Block]:
    model = context.model_with_heads
    other = admg.MODELS[model].check(pinned.observed)
    outcome = context.jobs.get(_compare, context.graph, other, model)
    if (found := outcome.value) is None:
        which = [say("note", "The first graph is this one, and the second is pinned.")]
        return [*unfinished(outcome), *(which if outcome.failure else [])]
    style, title, detail = _VERDICTS[found.relation]
    noun = "constraint" if is_recursive(model) else "independence"
    blocks: list[Block] = [Paragraph(style, text(title), text(detail, noun))]
    if found.numerical:
        how = "This verdict is numerical: the constraints were tried on random distributions."
        blocks.append(say("note", how))
    if found.relation == "equivalent" and not is_recursive(model):
        blocks += _nested_difference(context, pinned)
    blocks += _difference(context, other)
    if found.only_in_first or found.only_in_second:
        blocks.append(say("heading", "Witnesses. Click one to see why it holds or fails here"))
    for witness, where in (
        (found.only_in_first, "here, but not in the pinned graph"),
        (found.only_in_second, "in the pinned graph, but not here"),
    ):
        if isinstance(witness, Independence):
            row = statement_row(witness, {LENS: "separation"})
            blocks.append(replace(row, detail=[f"holds {where}"]))
        elif witness:
            blocks.append(constraint_row(witness, f"It holds {where}. "))
    return blocks


def _nested_difference(context: LensContext, pinned: Diagram) -> list[Block]:
    """For two graphs that have the same independences."""
    if context.refusal("nested") or pinned.observed.selected_on or pinned.observed.undirected:
        return []
    outcome = context.jobs.get(_keep_nested, context.graph, (pinned.observed,))
    if outcome.value == [True] or outcome.running:
        return []
    if outcome.value != [False]:
        return [say("note", "Whether their [nested models|nested model] differ is out of reach.")]
    return [
        say("plain", "Their [nested models|nested model] differ, in a [Verma constraint|]."),
        Buttons([Button("Compare the nested models", ask({MODEL: "nested"}))]),
    ]


def _difference(context: LensContext, other: Graph) -> list[Block]:
    here = context.jobs.get(count, context.graph, context.model_with_heads)
    there = context.jobs.get(count, other, context.model_with_heads)
    if here.value is None or there.value is None:
        return unfinished(here if here.value is None else there)
    d, e = here.value.parameters, there.value.parameters
    gap = f"{number(abs(d - e))} {'more' if d > e else 'fewer'}" if d != e else "the same"
    return [say("plain", "{} [parameters|] against {} pinned: {}.", number(d), number(e), gap)]


def _same_model(context: LensContext) -> list[Block]:
    heading = say("heading", "Single edits that keep the model [equivalent|]")
    graph, model = context.graph, context.model_with_heads
    outcome = context.jobs.get(_changes, graph, needed(context.query, _PAGE_SIZE), model)
    if outcome.value is None:
        return [heading, *unfinished(outcome)]
    shown, pager = paged(outcome.value, context.query, _PAGE_SIZE)
    if not shown:
        return [heading, say("note", "There are none: every edit of one edge changes the model.")]
    rows = list(map(change_row, shown))
    if not (is_recursive(model) or context.refusal("nested")):
        changed = tuple(change.applied_to(graph) for change in shown)
        for i, keeps in enumerate(context.jobs.get(_keep_nested, graph, changed).value or ()):
            if keeps is False:
                rows[i] = replace(rows[i], detail=["but changes the nested model"])
    return [heading, *rows, *pager, say("hint", "They keep the model, not the causal meaning.")]


def _maximal(context: LensContext) -> str:
    return "maximal arid" if is_recursive(context.model_with_heads) else "maximal ancestral"


def _ancestral(context: LensContext) -> Aside:
    title = text(f"An equivalent [{_maximal(context)} graph|]")
    outcome = context.jobs.get(_maximal_graph, context.graph, context.model_with_heads)
    if (mag := outcome.value) is None:
        return Aside(title, Diagram(), unfinished(outcome))
    if mag == context.graph:
        blocks: list[Block] = [say("note", "The graph is its own {} graph.", _maximal(context))]
    else:
        blocks = [
            Buttons([Button("Make it the working graph", {"do": "adopt", "which": "ancestral"})]),
            say("note", "The same model, not the same causal meaning. New edges are lit."),
        ]
    new = _new_edges(mag, context.graph)
    return Aside(title, context.diagram.with_graph(mag), blocks, new, is_news=mag != context.graph)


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
def _compare(
    task: Task, graph: Graph, other: Graph, model: str
) -> Comparison[Independence | VermaConstraint]:
    return admg.compare(graph, other, model=model, stop=task.stop)


@job("Comparing", quick=lambda graph, others: len(graph.edges) < 10)
def _keep_nested(task: Task, graph: Graph, others: Sequence[Graph]) -> list[bool | None]:
    """Whether each has the graph's nested model, or None where that is out of reach."""

    def is_alike(other: Graph) -> bool | None:
        try:
            return admg.is_equivalent(graph, other, model="nested", stop=task.stop)
        except AdmgError:
            return None

    return list(map(is_alike, others))


@job("Trying each edit", quick=lambda graph, most, model: len(graph.edges) < 10)
def _changes(task: Task, graph: Graph, most: int, model: str) -> list[EdgeChange]:
    return list(islice(admg.equivalent_changes(graph, model=model, stop=task.stop), most))


@job("Finding it", quick=True)
def _maximal_graph(task: Task, graph: Graph, model: str) -> Graph:
    find = admg.MODELS[model].maximal_graph
    assert find is not None
    return find(graph, stop=task.stop)


COMPARE = Lens(title="Compare", report=report, script=script, starts_jobs=True)
