"""The text of Tetrad and causal-learn."""

from __future__ import annotations

import re

from admg.diagram import Diagram
from admg.edges import Kind
from admg.formats.builder import ARROWS, NEITHER, Builder
from admg.formats.lines import filled_lines
from admg.formats.messages import SECOND_GRAPH, at_line, quote
from admg.formats.writing import check_kinds, check_names, mark_of

_WRITTEN = {Kind.DIRECTED: "-->", Kind.BIDIRECTED: "<->"}
# An edge without arrowheads is one that a search could not orient.
_READ = {arrow: heads for arrow, heads in ARROWS.items() if heads != NEITHER}
_BRACKETS = {"latent": "({})", "selected": "[{}]", None: "{}"}
_HEADING = re.compile(r"\s*+((?:graph|\w++) [a-z ]++|\w++ triples[^:]*+):(.*)", re.IGNORECASE)
_EDGE = re.compile(r"(?:\d++\.\s++)?(\S++)\s++([<o-]?-++[>o]?|[→←↔])\s++(\S++)(.*)")
_UNFIT = re.compile(r"[\s,;]|^\(.*\)$|^\[.*\]$|^(?:#|//|```)")
_RULE = "a name has no space, comma or semicolon, no brackets around it, and no #, // or ``` first"


def read(text: str, builder: Builder) -> None:
    section = None
    for line in filled_lines(text):
        builder.line, content = line
        if heading := _HEADING.fullmatch(content):
            if heading[1].lower() == "graph nodes" and section:
                raise builder.refusal(SECOND_GRAPH)
            if section or heading[1].lower() == "graph nodes":
                section, content = heading[1].lower(), heading[2]
        if section == "graph nodes":
            _vertices(content, builder)
        elif section == "graph edges":
            _edge(content.strip(), builder)
        else:
            builder.skip([line])
    if section is None:
        raise at_line(1, 'Tetrad text starts with "Graph Nodes:".')


def write(diagram: Diagram) -> str:
    graph = diagram.graph
    check_kinds(graph, _WRITTEN, "Tetrad text")
    check_names(graph, _UNFIT.search, "Tetrad text", _RULE)
    names = ";".join(_BRACKETS[mark_of(diagram, v)].format(v) for v in graph.vertices)
    edges = (f"{i}. {a} {_WRITTEN[kind]} {b}\n" for i, (a, kind, b) in enumerate(graph.edges, 1))
    return f"Graph Nodes:\n{names}\n\nGraph Edges:\n{''.join(edges)}"


def _vertices(content: str, builder: Builder) -> None:
    if len(content.split(maxsplit=2)) > 2 and _EDGE.fullmatch(content.strip()):
        raise builder.refusal('the line "Graph Edges:" is missing above this edge.')
    for match in re.finditer(r"[^\s,;]+", content):
        name = match[0]
        if name.startswith("(") and name.endswith(")"):
            builder.hidden.add(builder.new_vertex(name[1:-1]))
        elif name.startswith("[") and name.endswith("]"):
            builder.selected.add(builder.new_vertex(name[1:-1]))
        else:
            builder.new_vertex(name)


def _edge(content: str, builder: Builder) -> None:
    if not content:
        return
    if not (match := _EDGE.fullmatch(content)):
        raise builder.refusal(f'{quote(content)} is not an edge, such as "1. a --> b".')
    a, b = (
        builder.known_vertex(name[1:-1] if name[0] + name[-1] in ("()", "[]") else name)
        for name in (match[1], match[3])
    )
    builder.arrow(a, match[2], b, _READ)
    if remark := match[4].strip():
        if "[" not in remark and "->" in remark:  # a bootstrap's shares, in brackets, have arrows
            raise builder.refusal("Tetrad text has one edge to a line.")
        builder.note("Remarks after edges were left out", quote(remark))
