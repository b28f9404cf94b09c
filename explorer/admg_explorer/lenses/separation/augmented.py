"""A separation query in the augmented graph of its ancestors, where it is a plain cut."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, pairwise

import admg
from admg import Graph
from admg_explorer.report.blocks import Block, Highlight, Line, Paragraph, Report, Row
from admg_explorer.report.highlights import fade_all_but
from admg_explorer.report.phrases import say
from admg_explorer.state.query import HIDE, SEPARATION_SETS, A, B, C, Query

_MOST_LINKS = 3_000


def augmented_view(graph: Graph, query: Query, report: Report) -> Report:
    if not (query[A] and query[B]):
        return _noting(report, "The [augmented graph|] is drawn once *A* and *B* are chosen.")
    ancestors = admg.anterior(graph, query[A] | query[B] | query[C])
    pairs = list(islice(admg.augmented_edges(graph, ancestors), _MOST_LINKS + 1))
    if len(pairs) > _MOST_LINKS:
        return _noting(report, "The [augmented graph|] has too many edges to draw.")
    # Without its colliders, an open path is a path of the augmented graph that avoids C.
    path = admg.connecting_path(graph, *query.abc)
    stops = [v for v in path.vertices if v not in path.colliders] if path else []
    on_path = set(map(frozenset, pairwise(stops)))

    def role(ends: tuple[str, str]) -> str:
        state = "path" if frozenset(ends) in on_path else "cut" if query[C] & set(ends) else ""
        return state if graph.edges_between(*ends) else f"{state} added"

    outcome = "a path from *A* to *B* avoids *C*" if path else "*C* cuts *A* from *B*"
    told = "This is the [augmented graph|] of an(*A* ∪ *B* ∪ *C*)"
    if not query[HIDE]:
        told += f", in which {outcome}"
    picture = Highlight([*report.question.marks, fade_all_but(graph, ancestors)])
    legend = "Dashed lines stand for paths of colliders, and pale ones end in *C*."
    report = _noting(report, f"{told}. {legend}")
    return replace(
        report,
        blocks=[_revealing(block, picture) for block in report.blocks],
        highlight=picture,
        question=picture,
        lines=[Line(ends, role(ends)) for ends in pairs],
    )


def _revealing(block: Block, picture: Highlight) -> Block:
    """The paths of the graph itself are not drawn in this view."""
    if isinstance(block, Row | Paragraph) and block.revealing:
        return replace(block, revealing=picture)
    return block


def _noting(report: Report, template: str) -> Report:
    slots, rest = report.blocks[: len(SEPARATION_SETS)], report.blocks[len(SEPARATION_SETS) :]
    return replace(report, blocks=[*slots, rest[0], say("hint", template), *rest[1:]])
