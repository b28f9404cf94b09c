"""The text area: the graph as people type it, and what typing does to the drawing.

The text says what the model is: edges, levels, hidden marks and all other attributes. Positions and
bends belong to the drawing, and are kept by name.
"""

from __future__ import annotations

import re
from dataclasses import replace

import admg
from admg import Diagram
from admg.formats.dagitty.writer import attributes_of, statement
from admg.formats.parsing.braced import find_header
from admg.formats.recognition import recognize
from admg.layout.placement import in_pixels, placed
from admg_explorer.state.edits import rename

POSITION = re.compile(r"\bpos\s*=")


def to_text(diagram: Diagram) -> str:
    """Any title or note, an edge to a line, and each vertex that is alone or has attributes."""
    graph, lone = diagram.graph, set(diagram.graph.lone_vertices)
    described = ((v, attributes_of(diagram, v)) for v in admg.in_order(graph.vertices))
    lines = [
        f"{statement(key, {})}={statement(value, {})}" for key, value in diagram.settings.items()
    ]
    lines += [statement(edge, diagram.attributes.get(edge, {})) for edge in graph.edges]
    return "\n".join(lines + [statement(v, marks) for v, marks in described if marks or v in lone])


def from_text(text: str) -> Diagram:
    typed = admg.parse_diagram(text)
    _ = typed.observed  # which is refused if an undirected edge stands beside a hidden vertex
    return replace(
        typed, settings={k: v for k, v in typed.settings.items() if k not in ("view", "bb")}
    )


def is_a_file(text: str, is_all: bool) -> bool:
    """Whether pasted text is more than lines such as `a -> b`. It is all the text, or a part."""
    if find_header(text) or (is_all and POSITION.search(text)):
        return True
    return (is_all or "\n" in text.strip()) and ("```" in text or recognize(text) != "dagitty")


def says_the_same(one: Diagram, other: Diagram) -> bool:
    """Whether two diagrams have the same text."""
    parts = ("graph", "hidden", "selected", "level_names", "attributes", "settings")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def renamed_by(typed: Diagram, diagram: Diagram, before: Diagram) -> tuple[str, str] | None:
    """The old and the new name, if the text differs from the drawing in one name alone."""
    left = [v for v in diagram.graph.vertices if v not in typed.graph]
    come = [v for v in typed.graph.vertices if v not in diagram.graph]
    if not len(left) == len(come) == 1:
        return None
    place = diagram.positions[left[0]]
    is_back_elsewhere = before.positions.get(come[0], place) != place
    same = set(rename(diagram, *left, *come).graph.edges) == set(typed.graph.edges)
    return (left[0], come[0]) if same and not is_back_elsewhere else None


def drawn_like(typed: Diagram, diagram: Diagram, before: Diagram) -> Diagram:
    """What the text says, with the drawing's positions and bends.

    `before` is the drawing as it was when typing began: a name is often gone for a keystroke.
    """
    typed = in_pixels(typed)
    merged = replace(
        typed,
        positions={**before.positions, **diagram.positions, **typed.positions},
        controls={**before.controls, **diagram.controls, **typed.controls},
    )
    return placed(merged.with_graph(typed.graph))
