"""The text area: the graph as people type it, and what typing does to the drawing.

The text says what the model is: edges, levels, and which vertices are hidden or selected.
Positions, bends and other attributes belong to the drawing, and are kept by name.
"""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Diagram, Graph
from admg.formats.dagitty.writer import outline
from admg.formats.parsing.levels import levels_text
from admg.layout.placement import in_pixels, placed
from admg_explorer.state.edits import rename


def to_text(diagram: Diagram) -> str:
    graph, marked = diagram.graph, {}
    for v in admg.in_order(graph.vertices):
        marks = ["latent"] if v in diagram.hidden else ["selected"] if v in diagram.selected else []
        if levels := levels_text(diagram, v):
            marks.append(f"levels={_word(levels)}")
        if marks:
            marked[_word(v)] = ", ".join(marks)
    lines = [line for line in outline(graph).split("\n") if line and line not in marked]
    return "\n".join(lines + [f"{name} [{marks}]" for name, marks in marked.items()])


def says_the_same(one: Diagram, other: Diagram) -> bool:
    """Whether two diagrams have the same text."""
    parts = ("graph", "hidden", "selected", "level_names")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def retyped(diagram: Diagram, typed: Diagram, before: Diagram) -> Diagram:
    """The drawing once the text says `typed`.

    `before` is the drawing as it was when typing began: a name is often gone for a keystroke.
    """
    graph = typed.graph
    if len(typed.positions) == len(graph.vertices) > 0:  # a whole file was pasted
        return placed(in_pixels(typed))
    left = [v for v in diagram.graph.vertices if v not in graph]
    come = [v for v in graph.vertices if v not in diagram.graph and v not in before.graph]
    if (
        len(left) == len(come) == 1
        and (new := rename(diagram, *left, *come)).graph.edges == graph.edges
    ):
        diagram = new
    flags = {**diagram.attributes, **before.attributes}
    merged = replace(
        typed,
        positions={**before.positions, **diagram.positions, **typed.positions},
        controls={**before.controls, **diagram.controls, **typed.controls},
        attributes=flags
        | {k: {**before.attributes.get(k, {}), **v} for k, v in typed.attributes.items()},
        settings={**diagram.settings, **typed.settings},
    )
    return replace(placed(merged.with_graph(graph)), notes=typed.notes)


def _word(text: str) -> str:
    return outline(Graph([text]))
