"""The districts of the graph or of an(W), and the Markov blankets of W's barren vertices."""

from __future__ import annotations

from collections.abc import Sequence

import admg
from admg import Graph
from admg_explorer.lenses.highlights import chosen, coloured, fade_all_but
from admg_explorer.lenses.paging import paged
from admg_explorer.lenses.phrases import brief, say, text
from admg_explorer.lenses.report import GREY, Block, Chips, Highlight, Mark, Report, Row, ask
from admg_explorer.lenses.subject import Subject

_PAGE = 12
_MOST_BLANKETS = 12


def report(subject: Subject) -> Report:
    graph, query = subject.graph, subject.query
    w = query.w
    ancestral = admg.anterior(graph, w or graph.vertices)
    undirected = admg.undirected_part(graph) & ancestral
    districts = admg.districts(graph, ancestral - undirected)
    marks = coloured("district", sorted(districts, key=lambda district: len(district) == 1))
    context = [Mark("chosen", w), fade_all_but(graph, ancestral)]
    part = Mark("undirected", undirected, GREY, outlined=True)
    blocks: list[Block] = [Chips("W", w, "click vertices")]
    if w:
        blocks += [
            say("result", "[an|ancestor](*W*) = {}", brief(ancestral)),
            *_blankets(graph, w, ancestral),
            say("heading", f"{{}} [{_word(marks)}|district] of an(*W*)", len(marks)),
        ]
    else:
        blocks += [
            say("hint", "Click vertices to see the districts of their [ancestors|ancestor]."),
            say("heading", f"{{}} [{_word(marks)}|district]", len(marks)),
        ]
    shown, pager = paged(marks, query.page, _PAGE)
    blocks += [*(_row(graph, mark, context) for mark in shown), *pager]
    if undirected:
        detail = (
            "Here an(W) stands for the anterior set, which follows undirected edges too." * bool(w)
        )
        blocks += [
            say("heading", "The [undirected part|], which is one block"),
            Row([brief(undirected)], [detail], colour=GREY, highlight=Highlight([part, *context])),
        ]
        marks.append(part)
    return Report(blocks, Highlight([*marks, *context]), chosen(w))


def script(subject: Subject) -> str:
    query = subject.query
    if not query.w:
        return """\
for district in admg.districts(g, set(g.vertices) - admg.undirected_part(g)):
    print(admg.braces(district))
"""
    return f"""\
w = {admg.in_order(query.w)!r}
ancestral = admg.anterior(g, w)
for district in admg.districts(g, ancestral - admg.undirected_part(g)):
    print(admg.braces(district))
for v in admg.in_order(admg.barren(g, ancestral).intersection(w)):
    print("blanket of", v, admg.braces(admg.markov_blanket(g, v, ancestral)))
print(admg.margin(g, w))
"""


def _word(marks: Sequence[Mark]) -> str:
    return "district" if len(marks) == 1 else "districts"


def _row(graph: Graph, mark: Mark, context: Sequence[Mark]) -> Row:
    parents = admg.parents(graph, mark.vertices) - mark.vertices
    return Row(
        [brief(mark.vertices)],
        text("parents outside it: {}", brief(parents)) if parents else (),
        colour=mark.colour,
        highlight=Highlight(
            [mark, Mark("parent", parents, mark.colour), *context],
            notes=dict.fromkeys(parents, "parent"),
        ),
        action=ask(w=mark.vertices),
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
