"""The text area: the graph as people type it, and what typing does to the drawing."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice

import admg
from admg import Diagram, Graph
from admg.drawing.layout import in_pixels, placed
from admg.formats.dagitty_writer import outline
from admg.formats.levels import levels_text
from admg_explorer.state.edits import erase, rename

MIRRORED = ("graph", "hidden", "selected", "level_names")


def mirror(diagram: Diagram) -> str:
    """All that bears on the model: the edges, lone vertices, levels, and what is unobserved."""
    graph, marked = diagram.graph, {}
    for v in admg.in_order(graph.vertices):
        marks = ["latent"] if v in diagram.hidden else ["selected"] if v in diagram.selected else []
        if levels := levels_text(diagram, v):
            marks.append(f"levels={_word(levels)}")
        if marks:
            marked[_word(v)] = ", ".join(marks)
    lines = [line for line in outline(graph).split("\n") if line and line not in marked]
    return "\n".join(lines + [f"{name} [{marks}]" for name, marks in marked.items()])


def _word(text: str) -> str:
    return outline(Graph([text]))


def retype(diagram: Diagram, typed: Diagram, before: Diagram, said: Diagram) -> Diagram:
    """Take the structure from the text, and keep all else that is known of what stays.

    `before` is the diagram as it was when typing began: a name is often gone for a keystroke.
    `said` is what the text was before this keystroke.
    """
    graph = typed.graph
    if len(typed.positions) == len(graph.vertices) > 0:  # a whole file was pasted
        return placed(in_pixels(typed))
    left = [v for v in diagram.graph.vertices if v not in graph]
    come = [v for v in graph.vertices if v not in diagram.graph and v not in before.graph]
    if len(left) == len(come) == 1:
        renamed = rename(diagram, left[0], come[0])
        if renamed.graph.edges == graph.edges or _is_respelling(left[0], come[0]):
            diagram = renamed
    # Where the edges changed too, the text was replaced, and no mark was deleted on purpose.
    same = (set(graph.vertices), graph.edges) == (set(said.graph.vertices), said.graph.edges)
    typed = _with_known_marks(typed, diagram, before, said if same else Diagram())
    flags = {**diagram.attributes, **before.attributes}
    merged = replace(
        typed,
        positions={**before.positions, **diagram.positions, **typed.positions},
        controls={**before.controls, **diagram.controls, **typed.controls},
        attributes=flags
        | {k: {**before.attributes.get(k, {}), **v} for k, v in typed.attributes.items()},
        settings={**diagram.settings, **typed.settings},
    )
    return replace(placed(merged.with_graph(typed.graph)), notes=typed.notes)


def without_half_typed(diagram: Diagram, text: str, before: Diagram) -> Diagram:
    """Drop the vertex that the start of a name made, when the whole name has led to a mistake."""
    typed = (v for v in diagram.graph.vertices if v not in before.graph)
    gone = [
        v for v in islice(typed, 50) if not re.search(rf"(?<![\w.]){re.escape(v)}(?![\w.])", text)
    ]
    return erase(diagram, gone, ()) if len(gone) == 1 and gone[0] in text else diagram


def _with_known_marks(typed: Diagram, diagram: Diagram, before: Diagram, said: Diagram) -> Diagram:
    """Keep the levels and hidden marks that the text leaves out, unless it has just lost them."""
    graph = typed.graph
    known = {v: d for d in (before, diagram) for v in d.graph.vertices if v in graph}
    unsaid = {
        v: d
        for v, d in known.items()
        if not (levels_text(typed, v) or (v in said.graph and levels_text(said, v)))
    }
    levels = {v: d.graph.levels[v] for v, d in unsaid.items()}
    names = {v: d.level_names[v] for v, d in unsaid.items() if v in d.level_names}
    return replace(
        typed,
        graph=graph.with_levels(levels),
        level_names={**typed.level_names, **names},
        hidden=typed.hidden.union(
            v
            for v, d in known.items()
            if v in d.hidden - said.hidden - typed.selected and not graph.indexed.undirected_part
        ),
    )


def _is_respelling(old: str, new: str) -> bool:
    """Whether typing or deleting alone could have turned one name into the other."""
    shorter, longer = sorted((old, new), key=len)
    letters = iter(longer)
    return all(letter in letters for letter in shorter)
