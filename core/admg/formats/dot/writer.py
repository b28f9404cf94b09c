"""Writing Graphviz's DOT."""

from __future__ import annotations

import re

from admg.diagram import Diagram
from admg.edges import Kind
from admg.formats.writing import check_names, number
from admg.graph import BINARY

_STYLES = {
    Kind.DIRECTED: "",
    Kind.BIDIRECTED: " [dir=both, style=dashed]",
    Kind.UNDIRECTED: " [dir=none]",
}
# DOT cannot escape a backslash, and Graphviz keeps names that start with % for itself.
_UNFIT = re.compile(r'(?<!\\)(?:\\\\)*+\\(?:"|$)|^%|^(?:\\r)?\\n$')
_RULE = 'a name cannot start with "%", be "\\n", or have a backslash last or before a quote'


def write(diagram: Diagram) -> str:
    """Return a `digraph` that is not `strict`, as that would merge the two edges of a bow."""
    graph = diagram.graph
    check_names(graph, _UNFIT.search, "DOT", _RULE)
    lines = [_quoted(vertex) + _attributes(diagram, vertex) for vertex in graph.vertices]
    lines += [f"{_quoted(a)} -> {_quoted(b)}{_STYLES[kind]}" for a, kind, b in graph.edges]
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _attributes(diagram: Diagram, vertex: str) -> str:
    parts = [f"{role}=true" for role in diagram.roles_of(vertex)]
    # Graphviz draws the name as a label, in which backslashes and entities have a meaning.
    if "\\" in vertex or re.search(r"&#?\w++;", vertex):
        parts.append("label=" + _quoted(vertex.replace("\\", "\\\\").replace("&", "&amp;")))
    if vertex in diagram.hidden:
        parts += ["observed=no", "style=dashed"]
    if vertex in diagram.selected:
        parts += ["selected=true", "shape=box", "peripheries=2"]
    if (levels := diagram.graph.levels[vertex]) != BINARY:
        parts.append(f"levels={levels}")
    if (point := diagram.positions.get(vertex)) is not None:
        parts.append(f'pos="{number(point.real)},{number(-point.imag)}"')
    return f" [{', '.join(parts)}]" if parts else ""


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'
