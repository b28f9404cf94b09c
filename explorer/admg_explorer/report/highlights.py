"""Highlights that several lenses share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle

import admg
from admg import Graph
from admg_explorer.report.blocks import COLOURS, GREY, Highlight, Mark

A_COLOUR, B_COLOUR = 0, 1


def head_and_tail(
    head: frozenset[str], tail: frozenset[str], colour: int = 0, others: Sequence[Mark] = ()
) -> Highlight:
    of = f" of {name}" if others and len(name := admg.braces(head)) <= 12 else ""
    return Highlight(
        [*others, Mark("head", head, colour, outlined=True), Mark("tail", tail, colour)],
        notes=dict.fromkeys(tail, f"tail{of}") | dict.fromkeys(admg.in_order(head)[-4:], "head"),
    )


def coloured(role: str, sets: Sequence[frozenset[str]]) -> list[Mark]:
    """Each set in its colour and outline. Where colours run short, lone vertices are grey."""
    colours = cycle(range(COLOURS))
    return [
        Mark(role, s, GREY)
        if len(sets) > COLOURS and len(s) == 1
        else Mark(role, s, next(colours), True)
        for s in sets
    ]


def chosen(vertices: frozenset[str]) -> Highlight:
    return Highlight([Mark("chosen", vertices)])


def fade_all_but(graph: Graph, vertices: frozenset[str]) -> Mark:
    return Mark("faded", frozenset(graph.vertices) - vertices)


def query_marks(a: frozenset[str], b: frozenset[str], c: frozenset[str]) -> list[Mark]:
    return [Mark("a", a, A_COLOUR), Mark("b", b, B_COLOUR), Mark("c", c)]


def cell_picture(cell: Mapping[str, int], names: Mapping[str, tuple[str, ...]]) -> Highlight:
    return Highlight(notes={v: f"= {names[v][x] if v in names else x}" for v, x in cell.items()})
