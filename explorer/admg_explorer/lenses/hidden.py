"""What every lens gains when some vertices are hidden: the latent projection beside the drawing."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Diagram, Edge, Path
from admg_explorer.lenses.phrases import brief, say, text
from admg_explorer.lenses.report import (
    Aside,
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Report,
    Row,
    Span,
)

_MOST_EXPLAINED = 60


def with_projection(diagram: Diagram, report: Report) -> Report:
    if not diagram.hidden:
        return report
    scope = say(
        "hint",
        "On the observed variables. [Hidden|latent projection]: {}.",
        brief(diagram.hidden, 4),
    )
    new = [edge for edge in diagram.observed.edges if edge not in diagram.graph]
    paths = {e: admg.path_behind(diagram.graph, diagram.hidden, e) for e in new[:_MOST_EXPLAINED]}
    blocks: list[Block] = [
        Buttons([Button("Make it the working graph", {"do": "adopt", "which": "projection"})]),
        say("heading", "New edges, and the path behind each" if new else "It has no new edge"),
        *(_row(edge, path) for edge, path in paths.items()),
    ]
    if len(new) > len(paths):
        blocks.append(say("note", "And {} more.", len(new) - len(paths)))
    aside = Aside(text("[Latent projection|]"), diagram.with_graph(diagram.observed), blocks)
    return replace(
        report,
        blocks=[scope, *report.blocks],
        aside=report.aside or aside,
        behind=[(edge, path.edges) for edge, path in paths.items()],
    )


def _row(edge: Edge, path: Path) -> Row:
    highlight = Highlight([Mark("path", frozenset(path.vertices))], {"path": [edge]})
    return Row([edge.pretty, Span(f"  from {path}", "muted")], highlight=highlight)
