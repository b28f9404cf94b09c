"""The districts of the graph or of an(W), and the Markov blankets of W's barren vertices."""

from __future__ import annotations

from collections.abc import Sequence

import admg
from admg import Graph
from admg_explorer.lenses.context import LensContext, model_with_heads
from admg_explorer.lenses.subsets import subset_lens
from admg_explorer.report.blocks import (
    GREY,
    Block,
    Chips,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    ask,
)
from admg_explorer.report.highlights import chosen, coloured, fade_all_but
from admg_explorer.report.paging import paged
from admg_explorer.report.phrases import brief, say, text
from admg_explorer.state.query import HIDE, W

_PAGE_SIZE = 12
_MOST_BLANKETS = 12


def report(context: LensContext) -> Report:
    graph, query = context.graph, context.query
    w = query[W]
    ancestral = admg.anterior(graph, w or graph.vertices)
    parts = admg.blocks(graph, ancestral)
    undirected = parts.undirected_part
    marks = coloured("district", sorted(parts.districts, key=lambda district: len(district) == 1))
    around = [Mark("chosen", w), fade_all_but(graph, ancestral)]
    part = Mark("undirected", undirected, GREY, outlined=True)
    blocks: list[Block] = [Chips("W", w, "click vertices")]
    title = "[Districts|district]"
    if not query[HIDE]:
        title = f"{len(marks)} [district{'' if len(marks) == 1 else 's'}|district]"
    if w:
        named = text("[an|ancestor](*W*) = {}", brief(ancestral))
        blocks += [
            Paragraph("result", named, revealing=Highlight(around)),
            *_blankets(graph, w, ancestral),
            say("heading", f"{title} of an(*W*)"),
        ]
    else:
        blocks += [
            say("hint", "Click vertices to see the districts of their [ancestors|ancestor]."),
            say("heading", title),
        ]
    shown, pager = paged(marks, query, _PAGE_SIZE)
    blocks += [*(_row(graph, shown[: i + 1], around) for i in range(len(shown))), *pager]
    if undirected:
        anterior = "Here an(W) stands for the anterior set, which follows undirected edges too."
        detail = anterior if w else ""
        blocks += [
            say("heading", "The [undirected part|], which is one block"),
            Row(
                [brief(undirected)],
                [detail],
                colour=GREY,
                highlight=Highlight([part, *around]),
                revealing=Highlight([*shown, part, *around]),
            ),
        ]
        marks.append(part)
    return Report(blocks, Highlight([*marks, *around]), chosen(w))


def script(context: LensContext) -> str:
    query = context.query
    if not query[W]:
        return """\
for district in admg.blocks(g).districts:
    print(admg.braces(district))
"""
    return f"""\
w = {admg.in_order(query[W])!r}
ancestral = admg.anterior(g, w)
for district in admg.blocks(g, ancestral).districts:
    print(admg.braces(district))
for v in admg.in_order(admg.barren(g, ancestral).intersection(w)):
    print("blanket of", v, admg.braces(admg.markov_blanket(g, v, ancestral)))
print(admg.margin(g, w, model={model_with_heads(query)!r}))
"""


def _row(graph: Graph, so_far: Sequence[Mark], around: Sequence[Mark]) -> Row:
    """The row of the last of some districts."""
    mark = so_far[-1]
    parents = admg.parents(graph, mark.vertices) - mark.vertices
    return Row(
        [brief(mark.vertices)],
        text("parents outside it: {}", brief(parents)) if parents else (),
        colour=mark.colour,
        highlight=Highlight(
            [mark, Mark("parent", parents, mark.colour), *around],
            notes=dict.fromkeys(parents, "parent"),
        ),
        action=ask({W: mark.vertices}),
        revealing=Highlight([*so_far, *around]),
    )


def _blankets(graph: Graph, w: frozenset[str], ancestral: frozenset[str]) -> list[Block]:
    barren = admg.in_order(w & admg.barren(graph, ancestral))
    blocks: list[Block] = [
        say("heading", "[Markov blankets|markov blanket] of the [barren|] vertices of *W*")
    ]
    for v in barren[:_MOST_BLANKETS]:
        blanket = admg.markov_blanket(graph, v, ancestral)
        rest = ancestral - blanket - {v}
        marks = [Mark("barren", frozenset({v}), 0), Mark("blanket", blanket, 0)]
        blocks.append(
            Row(
                text("mb({}, an(*W*)) = {}", v, brief(blanket)),
                text("Given this, {} is independent of {}.", v, brief(rest)) if rest else (),
                highlight=Highlight(
                    [*marks, fade_all_but(graph, ancestral)],
                    notes=dict.fromkeys(blanket, "blanket"),
                ),
            )
        )
    if len(barren) > _MOST_BLANKETS:
        blocks.append(
            say("note", "And {} more: choose fewer to see theirs.", len(barren) - _MOST_BLANKETS)
        )
    return blocks


DISTRICTS = subset_lens(title="Districts", report=report, script=script)
