"""The graph against a pinned one, and the other graphs that have its model."""

from __future__ import annotations

import admg
from admg import Comparison, Diagram, EdgeChange, Graph, Independence
from admg.drawing.layout import in_pixels, placed
from admg_explorer.jobs import on_graphs
from admg_explorer.lenses.highlights import query_marks
from admg_explorer.lenses.paging import paged
from admg_explorer.lenses.phrases import number, say, statement_text, text
from admg_explorer.lenses.report import (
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
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.state.edits import all_observed

_PAGE = 10
_VERDICTS = {
    "equivalent": ("yes", "[Equivalent|] models", "The two graphs have the same independences."),
    "submodel": (
        "yes",
        "Nested: a [submodel|] of the pinned one",
        "This graph has more independences.",
    ),
    "supermodel": (
        "yes",
        "Nested: the pinned one is a [submodel|]",
        "This graph has fewer independences.",
    ),
    "incomparable": (
        "no",
        "Neither equivalent nor nested",
        "Each has an independence that the other lacks.",
    ),
}


def report(subject: Subject) -> Report:
    pinned = subject.query.pinned_diagram
    load = Button("Load a second graph", {"do": "browse", "as": "pinned"})
    if pinned is None:
        pin = Button("Pin this graph", {"do": "pin"}, current=True)
        top: list[Block] = [
            say("hint", "Pin this graph and go on editing, or load another."),
            Buttons([pin, load]),
        ]
        aside = _ancestral(subject)
        return Report([*top, *_same_model(subject)], aside=aside)
    buttons = [Button("Unpin", ask(pinned="")), Button("Pin this one", {"do": "pin"}), load]
    blocks = [
        *_comparison(subject, subject.study.log.leveled(pinned).observed),
        Buttons(buttons),
        *_same_model(subject),
    ]
    blocks.append(
        Buttons(
            [Button("Make this graph maximal ancestral", {"do": "adopt", "which": "ancestral"})]
        )
    )
    return Report(blocks, aside=_pinned(subject, pinned))


def script(subject: Subject) -> str:
    query = subject.query
    lines = [
        "print(admg.maximal_ancestral_graph(g))",
        "for change in admg.equivalent_changes(g):",
        "    print(change)",
    ]
    if query.pinned:
        lines.append(f"pinned = admg.parse({query.pinned!r})")
        if subject.evidence:
            lines.append(
                "pinned = pinned.with_levels({v: g.levels[v] for v in g.vertices if v in pinned})"
            )
        lines += ["print(admg.compare(g, pinned))", 'print(admg.parameter_count(pinned), "pinned")']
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


def _comparison(subject: Subject, other: Graph) -> list[Block]:
    outcome = subject.work.get("compare", admg.compare, subject.graph, other)
    if outcome.value is None:
        which = [say("note", "The first graph is this one, and the second is pinned.")]
        return [*unfinished(outcome, "Comparing"), *(which if outcome.failure else [])]
    found: Comparison = outcome.value
    style, title, detail = _VERDICTS[found.relation]
    blocks: list[Block] = [Paragraph(style, text(title), [detail]), *_difference(subject, other)]
    if found.only_in_first or found.only_in_second:
        blocks.append(say("heading", "Witnesses. Click one to see its paths"))
    for statement, where in (
        (found.only_in_first, "here, but not in the pinned graph"),
        (found.only_in_second, "in the pinned graph, but not here"),
    ):
        if statement:
            blocks.append(_witness(statement, f"holds {where}"))
    return blocks


def _difference(subject: Subject, other: Graph) -> list[Block]:
    here = subject.work.get("count", on_graphs.count, subject.graph)
    there = subject.work.get("pinned count", on_graphs.count, other)
    if here.value is None or there.value is None:
        return unfinished(here if here.value is None else there, "Counting parameters")
    d, e = here.value[0], there.value[0]
    gap = f"{number(abs(d - e))} {'more' if d > e else 'fewer'}" if d != e else "the same"
    return [say("plain", "{} [parameters|] against {} pinned: {}.", number(d), number(e), gap)]


def _witness(statement: Independence, where: str) -> Row:
    a, b, c = statement.a, statement.b, statement.given
    return Row(
        [statement_text(statement)],
        [where],
        highlight=Highlight(query_marks(a, b, c)),
        action=ask(lens="separation", a=a, b=b, c=c, slot=""),
    )


def _same_model(subject: Subject) -> list[Block]:
    heading = say("heading", "Single edits that keep the model [equivalent|]")
    graph, page = subject.graph, subject.query.page
    most, small = (page + 1) * _PAGE + 1, len(graph.edges) < 10
    outcome = subject.work.get("changes", on_graphs.equivalent_changes, graph, most, inline=small)
    if outcome.value is None:
        return [heading, *unfinished(outcome, "Trying each edit")]
    shown, pager = paged(outcome.value, page, _PAGE)
    if not shown:
        return [heading, say("note", "There are none: every edit of one edge changes the model.")]
    caution = say("note", "They keep the independences, not the causal meaning.")
    return [heading, *map(change_row, shown), *pager, caution]


def _ancestral(subject: Subject) -> Aside:
    title = text("An equivalent [maximal ancestral graph|]")
    outcome = subject.work.get("ancestral", admg.maximal_ancestral_graph, subject.graph)
    if (mag := outcome.value) is None:
        return Aside(title, Diagram(), unfinished(outcome, "Finding it"))
    if mag == subject.graph:
        blocks: list[Block] = [say("note", "The graph is its own maximal ancestral graph.")]
    else:
        blocks = [
            Buttons([Button("Make it the working graph", {"do": "adopt", "which": "ancestral"})]),
            say("note", "The same independences, not the same causal meaning. New edges are lit."),
        ]
    return Aside(title, subject.diagram.with_graph(mag), blocks, _new_edges(mag, subject.graph))


def _pinned(subject: Subject, pinned: Diagram) -> Aside:
    graph = pinned.observed
    shown = pinned.with_graph(graph)
    if set(graph.vertices) <= set(subject.diagram.positions):  # the same places show what differs
        shown = all_observed(subject.diagram, graph)
    blocks: list[Block] = [
        Buttons([Button("Swap with the working graph", {"do": "adopt", "which": "pinned"})]),
        say("note", "Edges that the working graph lacks are lit."),
    ]
    title = ["Pinned graph, on its observed variables" if pinned.unobserved else "Pinned graph"]
    return Aside(title, placed(in_pixels(shown)), blocks, _new_edges(graph, subject.graph))


def _new_edges(graph: Graph, other: Graph) -> list[admg.Edge]:
    return [edge for edge in graph.edges if edge not in other]
