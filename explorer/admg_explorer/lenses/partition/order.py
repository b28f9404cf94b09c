"""The order ≺ on the heads inside W, as a Hasse diagram."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from statistics import fmean

import networkx as nx

import admg
from admg import Graph, PartitionStep
from admg_explorer.lenses.context import is_recursive
from admg_explorer.report.blocks import Block, Hasse, Row, ask
from admg_explorer.report.highlights import head_and_tail
from admg_explorer.report.phrases import brief, say
from admg_explorer.state.options import Number

STEP = Number("step", 0, per_question=True)
"""The step of the partition that is shown, from 1. At 0, all of them are."""
_MOST = 20


def order_diagram(
    graph: Graph,
    model: str,
    w: frozenset[str],
    steps: Sequence[PartitionStep],
    colours: Mapping[frozenset[str], int],
    current: int,
) -> list[Block]:
    blocks: list[Block] = [
        say("heading", "The order [≺|precedes] on the heads in *W*, greatest on top")
    ]
    inside = admg.heads(graph, within=w, model=model)
    heads = list(islice(inside, _MOST + 1)) if len(w) <= _MOST else None
    if heads is None or len(heads) > _MOST:
        if len(colours) > _MOST:
            return [*blocks, say("note", "*W* holds over {} heads. Choose fewer vertices.", _MOST)]
        heads = list(colours)
        blocks.append(say("note", "*W* holds over {} heads: only its partition is drawn.", _MOST))
    spans = [(admg.closure if is_recursive(model) else admg.ancestors)(graph, h) for h in heads]
    order: nx.DiGraph[int] = nx.DiGraph()
    order.add_nodes_from(range(len(heads)))
    order.add_edges_from((i, j) for i in order for j in order if i != j and heads[j] <= spans[i])
    covers = nx.transitive_reduction(order)
    rows = [sorted(row) for row in nx.topological_generations(covers)]
    place: dict[int, float] = {}
    for row in rows:
        row.sort(key=lambda i: fmean([place[j] for j in covers.pred[i]] or [0]))
        place |= {i: (k + 0.5) / len(row) for k, i in enumerate(row)}
    index = {i: k for k, i in enumerate(place)}
    taken_at = {head: i for i, step in enumerate(steps, 1) for head in step.phi}
    left = steps[current - 1].subset if current else w

    def node(head: frozenset[str]) -> Row:
        step = taken_at.get(head)
        return Row(
            [brief(head, 4)],
            aside=str(step or "") if head <= left else "gone",
            colour=colours.get(head),
            highlight=head_and_tail(
                head, admg.tail(graph, head, model=model), colours.get(head, 0)
            ),
            action=ask({STEP: 0 if step == current else step}) if step else None,
            current=step == current,
        )

    nodes = [[node(heads[i]) for i in row] for row in rows]
    return [*blocks, Hasse(nodes, [(index[i], index[j]) for i, j in covers.edges])]
