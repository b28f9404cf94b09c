"""The heads with their tails, and whether a chosen set is one."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Graph
from admg_explorer.lenses.context import LensContext, is_recursive, model_with_heads
from admg_explorer.lenses.lens import Lens, toggling
from admg_explorer.lenses.notices import about_model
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
from admg_explorer.report.highlights import chosen, coloured, fade_all_but, head_and_tail
from admg_explorer.report.paging import paged
from admg_explorer.report.phrases import brief, counted, number, say, shortened, text
from admg_explorer.state.query import H

_PAGE_SIZE = 16
_SECONDS = 2.0


def report(context: LensContext) -> Report:
    graph, query, model = context.graph, context.query, context.model_with_heads
    h, recursive = query[H], is_recursive(model)
    blocks: list[Block] = [*about_model(context), Chips("H", h, "click vertices")]
    if h:
        answer, highlight = (_recursive_verdict if recursive else verdict)(graph, h)
        blocks.append(replace(answer, revealing=highlight))
    else:
        highlight = Highlight()
        blocks.append(say("hint", "Click vertices to test a set, or point at a row."))
    found = admg.heads(graph, containing=h, model=model, stop=admg.after(_SECONDS))
    try:
        shown, pager = paged(found, query, _PAGE_SIZE)
    except admg.Cancelled:
        slow = say(
            "note", "The heads that contain *H* take too long to find. Choose other vertices."
        )
        return Report([*blocks, slow], highlight, chosen(h))
    if shown:
        which = " that contain *H*" if h else ""
        noun = "[Recursive heads|recursive head]" if recursive else "[Heads|head]"
        blocks.append(say("heading", f"{noun}{which}, with [tails|tail] and [parameters|]"))
    else:
        blocks.append(say("note", "No head contains *H*."))
    blocks += [*(_row(graph, head, h, model) for head in shown), *pager]
    if undirected := admg.undirected_part(graph):
        rest = "The other parameters belong to the complete sets of the [undirected part|], {}."
        blocks.append(say("note", rest, brief(undirected)))
    return Report(blocks, highlight, chosen(h))


def script(context: LensContext) -> str:
    return f"""\
h, model = {admg.in_order(context.query[H])!r}, {model_with_heads(context.query)!r}
for head in admg.heads(g, containing=h, model=model):
    tail = admg.tail(g, head, model=model)
    print(admg.braces(head), admg.braces(tail), admg.head_parameter_count(g, head, model=model))
"""


def _row(graph: Graph, head: frozenset[str], current: frozenset[str], model: str) -> Row:
    tail = admg.tail(graph, head, model=model)
    closure = admg.closure(graph, head) if is_recursive(model) else head
    inside = f"  in {brief(closure)}" if closure != head else ""
    return Row(
        [brief(head), Span(f"{inside}  tail {brief(tail)}", "muted")],
        aside=number(admg.head_parameter_count(graph, head, model=model)),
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


def _recursive_verdict(graph: Graph, h: frozenset[str]) -> tuple[Paragraph, Highlight]:
    closure = admg.closure(graph, h)
    pieces = admg.districts(graph, closure)
    around = [*coloured("district", pieces), fade_all_but(graph, closure)]
    if admg.is_head(graph, h, model="nested"):
        tail = admg.tail(graph, h, model="nested")
        share = counted(admg.head_parameter_count(graph, h, model="nested"), "parameter")
        words = "Its [intrinsic set|] is {}, whose parents are its tail, {}. It has {}."
        detail = text(words, brief(closure), brief(tail), share)
        return Paragraph("yes", text("*H* is a [recursive head|]"), detail), head_and_tail(h, tail)
    title, picture = text("*H* is not a [recursive head|]"), Highlight([*around, Mark("chosen", h)])
    if pieces[1:]:
        detail = text("Its [closure|] {} falls into {} districts.", brief(closure), len(pieces))
        return Paragraph("no", title, detail), picture
    v = admg.in_order(h & admg.parents(graph, closure))[0]
    child = admg.in_order(admg.children(graph, v) & closure)[0]
    detail = text("{} has the child {} in its [closure|] {}.", v, child, brief(closure))
    edges = {"path": [admg.Edge(v, admg.Kind.DIRECTED, child)]}
    return Paragraph("no", title, detail), replace(picture, edges=edges)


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
