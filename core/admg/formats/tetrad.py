"""The text of Tetrad and causal-learn."""

from __future__ import annotations

import re
from itertools import islice

from admg.diagram import Diagram
from admg.edges import Kind
from admg.formats.parsing.builder import ARROWS, NEITHER, Builder
from admg.formats.parsing.lines import Line, filled_lines
from admg.formats.parsing.messages import SECOND_GRAPH, at_line, quote
from admg.formats.writing import check_kinds, check_names, mark_of

_WRITTEN = {Kind.DIRECTED: "-->", Kind.BIDIRECTED: "<->"}
# An edge without arrowheads is one that a search could not orient.
_READ = {arrow: heads for arrow, heads in ARROWS.items() if heads != NEITHER}
_BRACKETS = {"latent": "({})", "selected": "[{}]", None: "{}"}
_HEADING = re.compile(r"\s*+((?:graph|\w++) [a-z ]++|\w++ triples[^:]*+):(?!\d)(.*)", re.IGNORECASE)
_EDGE = re.compile(
    r"(?:\d++\.\s++)?(\S++(?:\s++\S++)*?)\s++((?=\S\S)[<o-]?-++[>o]?|[→←↔])\s++(\S.*)"
)
_MOST_WORDS = 20  # of a name that a remark follows
# Tetrad itself parts an edge's line at spaces, so we read more names than we write.
_UNFIT = re.compile(r"[\s,;]|^\(.*\)$|^\[.*\]$|^(?:#|//|```)")
_RULE = "a name has no space, comma or semicolon, no brackets around it, and no #, // or ``` first"


def read(text: str, builder: Builder) -> None:
    section = None
    sections: dict[str, list[Line]] = {"graph nodes": [], "graph edges": []}
    for line in filled_lines(text):
        builder.line, content = line
        if heading := _HEADING.fullmatch(content):
            if heading[1].lower() == "graph nodes" and section:
                raise builder.refusal(SECOND_GRAPH)
            if section or heading[1].lower() == "graph nodes":
                section, content = heading[1].lower(), heading[2]
        if section not in sections:
            builder.skip([line])
        elif content.strip():
            sections[section].append(Line(line.number, content.strip()))
    if section is None:
        raise at_line(1, 'Tetrad text starts with "Graph Nodes:".')
    nodes, edges = sections.values()
    for builder.line, content in nodes:
        _vertices(content, builder, is_whole_list=len(nodes) == 1)
    for builder.line, content in edges:
        _edge(content, builder)


def write(diagram: Diagram) -> str:
    graph = diagram.graph
    check_kinds(graph, _WRITTEN, "Tetrad text")
    check_names(graph, _UNFIT.search, "Tetrad text", _RULE)
    names = ";".join(_BRACKETS[mark_of(diagram, v)].format(v) for v in graph.vertices)
    edges = (f"{i}. {a} {_WRITTEN[kind]} {b}\n" for i, (a, kind, b) in enumerate(graph.edges, 1))
    return f"Graph Nodes:\n{names}\n\nGraph Edges:\n{''.join(edges)}"


def _vertices(content: str, builder: Builder, is_whole_list: bool) -> None:
    if _EDGE.fullmatch(content):
        raise builder.refusal('the line "Graph Edges:" is missing above this edge.')
    names = re.split("[,;]", content)
    if is_whole_list and len(names) == 1 and len(words := content.split()) > 1:
        builder.note('The list of nodes has no ";" or ",", so spaces were taken to part the names')
        names = words
    for name in filter(None, map(str.strip, names)):
        vertex = builder.new_vertex(_bare(name))
        if vertex != name:
            marked = builder.hidden if name.startswith("(") else builder.selected
            marked.add(vertex)


def _edge(content: str, builder: Builder) -> None:
    if not (match := _EDGE.fullmatch(content)):
        raise builder.refusal(f'{quote(content)} is not an edge, such as "1. a --> b".')
    rest = match[3]
    ends = [word.end() for word in islice(re.finditer(r"\S++", rest), _MOST_WORDS)] + [len(rest)]
    # The second name is the longest that is listed, and what follows it is a remark.
    end = max((end for end in ends if _bare(rest[:end]) in builder.vertices), default=len(rest))
    a, b = builder.known_vertex(_bare(match[1])), builder.known_vertex(_bare(rest[:end]))
    builder.arrow(a, match[2], b, _READ)
    if remark := rest[end:].strip():
        if "[" not in remark and "->" in remark:  # a bootstrap's shares, in brackets, have arrows
            raise builder.refusal("Tetrad text has one edge to a line.")
        builder.note("Remarks after edges were left out", quote(remark))


def _bare(name: str) -> str:
    """The name without the brackets that mark it as hidden or selected."""
    return name[1:-1] if name[0] + name[-1] in ("()", "[]") else name
