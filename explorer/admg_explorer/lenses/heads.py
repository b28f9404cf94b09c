"""The heads with their tails, and whether a chosen set is one."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Graph
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.lens import Lens, toggling
from admg_explorer.lenses.notices import other_model_notice
from admg_explorer.report.blocks import (
    COLOURS,
    Block,
    Chips,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    Span,
    ask,
)
from admg_explorer.report.highlights import chosen, fade_all_but, head_and_tail
from admg_explorer.report.paging import paged
from admg_explorer.report.phrases import brief, counted, number, say, shortened, text
from admg_explorer.state.query import H

_PAGE_SIZE = 16


def report(context: LensContext) -> Report:
    graph, query = context.graph, context.query
    h = query[H]
    blocks: list[Block] = [*other_model_notice("ordinary", query), Chips("H", h, "click vertices")]
    if h:
        answer, highlight = verdict(graph, h)
        blocks.append(replace(answer, revealing=highlight))
    else:
        highlight = Highlight()
        blocks.append(say("hint", "Click vertices to test a set, or point at a row."))
    shown, pager = paged(admg.heads(graph, containing=h), query, _PAGE_SIZE)
    if shown:
        which = " that contain *H*" if h else ""
        blocks.append(say("heading", f"[Heads|head]{which}, with [tails|tail] and [parameters|]"))
    else:
        blocks.append(say("note", "No head contains *H*."))
    blocks += [*(_row(graph, head, h) for head in shown), *pager]
    if undirected := admg.undirected_part(graph):
        rest = "The other parameters belong to the complete sets of the [undirected part|], {}."
        blocks.append(say("note", rest, brief(undirected)))
    return Report(blocks, highlight, chosen(h))


def script(context: LensContext) -> str:
    query = context.query
    return f"""\
h = {admg.in_order(query[H])!r}
for head in admg.heads(g, containing=h):
    print(admg.braces(head), admg.braces(admg.tail(g, head)), admg.head_parameter_count(g, head))
"""


def _row(graph: Graph, head: frozenset[str], current: frozenset[str]) -> Row:
    tail = admg.tail(graph, head)
    return Row(
        [brief(head), Span(f"  tail {brief(tail)}", "muted")],
        aside=number(admg.head_parameter_count(graph, head)),
        highlight=head_and_tail(head, tail),
        action=ask({H: () if head == current else head}),
        current=head == current,
    )


def verdict(graph: Graph, h: frozenset[str]) -> tuple[Paragraph, Highlight]:
    """Whether H is a head, with the reason in words and on the canvas."""
    if admg.is_head(graph, h):
        tail = admg.tail(graph, h)
        share = counted(admg.head_parameter_count(graph, h), "parameter")
        detail = text("Its [tail|] is {}. It has {}.", brief(tail), share)
        return Paragraph("yes", text("*H* is a [head|]"), detail), head_and_tail(h, tail)
    title = text("*H* is not a [head|]")
    if inside := h & admg.undirected_part(graph):
        detail = text(
            "{} lies in the [undirected part|], which has cliques instead.", brief(inside)
        )
        return Paragraph("no", title, detail), chosen(h)
    if above := admg.in_order(h - admg.barren(graph, h)):
        path = admg.directed_path(graph, above[0], h - {above[0]})
        assert path is not None
        detail = text("It is not [barren|]: it holds both ends of the directed path {}.", path)
        notes = {path.vertices[0]: "ancestor", path.vertices[-1]: "descendant"}
        return Paragraph("no", title, detail), Highlight(
            chosen(h).marks, {"path": path.edges}, notes
        )
    ancestors = admg.ancestors(graph, h)
    pieces = [district for district in admg.districts(graph, ancestors) if district & h]
    marks = [Mark("district", piece, i % COLOURS, outlined=True) for i, piece in enumerate(pieces)]
    listed = shortened([brief(piece) for piece in pieces[:7]], 6)
    detail = text(
        "It is split between {} [districts|district] of its [ancestors|ancestor]: {}.",
        len(pieces),
        listed,
    )
    highlight = Highlight([*marks, Mark("chosen", h), fade_all_but(graph, ancestors)])
    return Paragraph("no", title, detail), highlight


HEADS = Lens(
    title="Heads",
    report=report,
    script=script,
    pick=toggling(H),
    hint=lambda query: "add it to H or take it out",
    controls={
        "None": lambda graph, query: query.choosing({H: ()}),
        "Keep the barren ones": lambda graph, query: query.choosing(
            {H: admg.barren(graph, query[H])}
        ),
    },
)
