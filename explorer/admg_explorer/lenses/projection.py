"""What every lens gains when vertices are hidden or selected: the observed graph, beside it."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Diagram, Edge, Path
from admg_explorer.report.blocks import (
    Aside,
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    Span,
)
from admg_explorer.report.phrases import brief, say, text

_MOST_EXPLAINED = 60


def with_projection(diagram: Diagram, report: Report) -> Report:
    if not diagram.unobserved:
        return report
    new = [edge for edge in diagram.observed.edges if edge not in diagram.graph]
    paths = {edge: _path_behind(diagram, edge) for edge in new[:_MOST_EXPLAINED]}
    blocks: list[Block] = [
        Buttons([Button("Make it the working graph", {"do": "adopt", "which": "projection"})]),
        say("heading", "New edges, and the path behind each" if new else "It has no new edge"),
        *(_row(edge, path) for edge, path in paths.items()),
    ]
    if len(new) > len(paths):
        blocks.append(say("note", "And {} more.", len(new) - len(paths)))
    title, scope = "[Latent projection|]", text("On the observed variables.")
    if diagram.selected:
        title = "The [selected population|selection]"
        scope = text("In the population [selected|selection] on {}.", brief(diagram.selected, 4))
        blocks.insert(1, say("note", "It has that population’s independences, not its causes."))
    if diagram.hidden:
        scope += text(" [Hidden|latent projection]: {}.", brief(diagram.hidden, 4))
    observed = diagram.with_graph(diagram.observed)
    return replace(
        report,
        blocks=[Paragraph("hint", scope), *report.blocks],
        projection=Aside(text(title), observed, blocks, is_news=bool(new)),
        projected_paths=[(edge, path.edges) for edge, path in paths.items()],
    )


def _path_behind(diagram: Diagram, edge: Edge) -> Path:
    graph = diagram.graph
    if not diagram.selected:
        return admg.path_behind(graph, diagram.hidden, edge)
    path = admg.inducing_path(graph, *edge.ends, include=diagram.selected, exclude=diagram.hidden)
    assert path is not None
    return path


def _row(edge: Edge, path: Path) -> Row:
    highlight = Highlight([Mark("path", frozenset(path.vertices))], {"path": [edge]})
    return Row([edge.pretty, Span(f"  from {path}", "muted")], highlight=highlight)
