"""Whether a vertex can be fixed and whether a set is intrinsic, each with its reason."""

from __future__ import annotations

import admg
from admg import ConditionalGraph, Graph
from admg_explorer.report.blocks import Highlight, Mark, Paragraph, Text
from admg_explorer.report.highlights import coloured, fade_all_but
from admg_explorer.report.phrases import brief, text


def can_be_fixed(left: ConditionalGraph, vertex: str) -> tuple[Paragraph, Highlight]:
    district, asked = admg.district(left.graph, vertex), Mark("chosen", frozenset({vertex}))
    marks = [Mark("district", district, 0, outlined=True), asked]
    if (obstacle := left.obstacle(vertex)) is None:
        why = text("No other member of its [district|], {}, descends from it.", brief(district))
        return Paragraph("yes", text("{} can be [fixed|fixing]", vertex), why), Highlight(marks)
    down, across = obstacle.directed_path, obstacle.bidirected_path
    words = "{} descends from it by {}, and is in its [district|] by {}."
    notes = {obstacle.descendant: "a descendant in its district"}
    return (
        Paragraph(
            "no",
            text("{} cannot be [fixed|fixing]", vertex),
            text(words, obstacle.descendant, down, across),
        ),
        Highlight(marks, {"path": [*down.edges, *across.edges]}, notes),
    )


def is_intrinsic(graph: Graph, s: frozenset[str]) -> tuple[Paragraph, Highlight]:
    closure = admg.closure(graph, s)
    pieces = admg.districts(graph, closure)
    marks = [*coloured("district", pieces), Mark("chosen", s), fade_all_but(graph, closure)]
    no = text("*S* is not [intrinsic|intrinsic set]")
    if stuck := admg.in_order(closure - s):
        left = admg.fix(graph, admg.fixing_sequence(graph, closure))
        said, picture = can_be_fixed(left, stuck[0])
        words = "Fixing stops at its [closure|], {}. There {} cannot be fixed, as "
        why: Text = [*text(words, brief(closure), stuck[0]), *said.detail]
        notes = dict.fromkeys(stuck[:6], "cannot be fixed")
        return Paragraph("no", no, why), Highlight(marks, picture.edges, notes)
    if pieces[1:]:
        why = text("All the rest can be fixed, but it falls into {} districts.", len(pieces))
        return Paragraph("no", no, why), Highlight(marks)
    order = ", ".join(admg.fixing_sequence(graph, s))
    why = text(
        "It is one district{}. Its [recursive head|] is {}.",
        f", and is left by fixing {order}" if order else "",
        brief(admg.recursive_head(graph, s)),
    )
    return Paragraph("yes", text("*S* is [intrinsic|intrinsic set]"), why), Highlight(marks)
