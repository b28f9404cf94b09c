"""Exercises on m-separation."""

from __future__ import annotations

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.exercises.exercise import Exercise, Form, Reason, yes_or_no
from admg_explorer.lenses.separation.lens import inseparable, verdict
from admg_explorer.report.blocks import Highlight, Mark, Paragraph, Row
from admg_explorer.report.highlights import fade_all_but, query_marks
from admg_explorer.report.phrases import brief, text
from admg_explorer.state.query import A, B, C, Query


def separation(graph: Graph, query: Query) -> Exercise:
    a, b, c = _sets(query)
    # A beginner takes a path to be blocked just where it meets C.
    rest = frozenset(graph.vertices) - c
    links = {(min(e.ends), max(e.ends)) for e in graph.edges if rest.issuperset(e.ends)}
    return yes_or_no(
        text(
            "Are *A* = {} and *B* = {} [m-separated|m-separation] given *C* = {}?",
            *map(brief, (a, b, c)),
        ),
        Highlight(query_marks(a, b, c)),
        admg.is_m_separated(graph, a, b, c),
        _why(graph, query),
        guess=b.isdisjoint(admg.district(Graph(rest, bidirected=links), a)),
        is_dull=_are_adjacent(graph, a, b),
    )


def separator(graph: Graph, query: Query) -> Exercise:
    a, b, _ = _sets(query)
    found = admg.smallest_separator(graph, a, b)
    asked = query_marks(a, b, frozenset())

    def given(c: frozenset[str]) -> Reason:
        return _why(graph, query.changed({C: c}))

    def objection(answer: frozenset[str] | None) -> Reason | None:
        if answer is None:
            hint = "There is one. Look among the [ancestors|ancestor] of *A* and *B*."
            ancestors = fade_all_but(graph, admg.anterior(graph, a | b))
            return None if found is None else Reason(text(hint), Highlight([ancestors]))
        if not admg.is_m_separated(graph, a, b, answer):
            return given(answer)
        for v in admg.in_order(answer):
            if admg.is_m_separated(graph, a, b, answer - {v}):
                words = text("It separates them, but it is not minimal: it does so without {}.", v)
                marks = [Mark("blocker", frozenset({v}))]
                return Reason(words, Highlight(marks, notes={v: "not needed"}))
        return None

    def explanation(answer: frozenset[str] | None) -> Reason:
        if answer is not None:
            return given(answer)
        never = inseparable(graph, query.changed({C: frozenset()}))
        return Reason(never.detail, never.highlight or Highlight())

    return Exercise(
        question=text(
            "Find a [minimal separator|] of *A* = {} and *B* = {}, if there is one.",
            brief(a),
            brief(b),
        ),
        picture=Highlight(asked),
        form=Form.SET_OR_NONE,
        solution=found,
        explanation=explanation,
        objection=objection,
        guess=admg.parents(graph, a | b) - a - b,
        is_dull=_are_adjacent(graph, a, b),
        label="C",
        role="c",
        barred=a | b,
    )


def _sets(query: Query) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    if not (query[A] and query[B]):
        raise AdmgError("Choose A and B, in the Separation lens.")
    return query.abc


def _are_adjacent(graph: Graph, a: frozenset[str], b: frozenset[str]) -> bool:
    return any(graph.edges_between(u, v) for u in a for v in b)


def _why(graph: Graph, query: Query) -> Reason:
    """What the Separation lens says, as one sentence or a few."""
    (answer, *rest), picture = verdict(graph, query)
    assert isinstance(answer, Paragraph)
    rows = [block for block in rest if isinstance(block, Row)][:4]
    if answer.style == "no":
        return Reason([*answer.detail, "."], picture)
    paths = "; ".join(f"{row.text[0]} ({row.detail[0]})" for row in rows)
    more = "; and so on" if sum(isinstance(block, Row) for block in rest) > len(rows) else ""
    words = (
        text("Every path is [blocked|]: {}{}.", paths, more) if rows else ["No path joins them."]
    )
    return Reason(words, picture)
