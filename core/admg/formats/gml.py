"""Reading GML, with NetworkX's parser."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

import networkx as nx

from admg.formats.builder import FORWARD, NEITHER, Builder
from admg.formats.lines import filled_lines, line_of, numbered
from admg.formats.messages import SECOND_GRAPH, at_line
from admg.formats.properties import add_edge, describe_vertex, drawn_heads, leave_out
from admg.limits import MAX_EDGES, MAX_NESTING, MAX_TOKENS, MAX_VERTICES, check_limit

_START = re.compile(r"^[^\S\n]*+graph\s*+\[", re.MULTILINE)
_TOKEN = re.compile(r'"[^"]*+"?|#.*|\w++|\S')
_LINE = "admg_line"


def read(text: str, builder: Builder) -> None:
    if not (start := _START.search(text)):
        raise at_line(1, 'GML starts with "graph [".')
    builder.skip(filled_lines(text[: start.start()]))
    first = line_of(text, start.start())
    graph = _parsed(text[start.start() :], first, builder)
    leave_out(builder, *graph.graph)
    names = {}
    for node, data in graph.nodes(data=True):
        builder.line = data.pop(_LINE, first)
        values = _flat(data)
        names[node] = builder.new_vertex(values.pop("label", "") or values.pop("name", str(node)))
        describe_vertex(builder, names[node], values)
    for a, b, data in sorted(graph.edges(data=True), key=lambda edge: edge[2].get(_LINE, first)):
        builder.line = data.pop(_LINE, first)
        values = _flat(data)
        heads = FORWARD if graph.is_directed() else NEITHER
        if graph.is_directed() and values.keys() & {"sourceArrow", "targetArrow"}:  # from yEd
            shapes = values.pop("sourceArrow", "none"), values.pop("targetArrow", "none")
            heads = drawn_heads(builder, *shapes)
        if not graph.is_directed():
            builder.note('This GML graph is undirected. For arrows, add "directed 1"')
        add_edge(builder, names[a], heads, names[b], values)


def _parsed(text: str, first: int, builder: Builder) -> nx.Graph[Any]:
    prepared = _prepared(text, first, builder)
    try:
        graph = nx.parse_gml(prepared, label="id")
    except nx.NetworkXError as error:
        place = re.search(r" at \((\d+), \d+\)$", str(error))
        reason = str(error)[: place.start() if place else None][:100]
        line = first + int(place[1]) - 1 if place else first
        raise at_line(line, f"this is not valid GML: {reason}.") from None
    except (TypeError, ValueError, AttributeError, IndexError):  # NetworkX trusts the structure
        raise at_line(first, "this is not valid GML: a node or an edge is malformed.") from None
    return graph


def _prepared(text: str, first: int, builder: Builder) -> str:
    """Check the limits, allow bows, and give each node and edge its line: NetworkX keeps none."""
    pieces, position, depth, key = [], 0, 0, ""
    counts: Counter[str] = Counter()
    for count, (line, token) in enumerate(numbered(_TOKEN, text)):
        check_limit(count, MAX_TOKENS, "words and signs")
        if token[0] == _LINE:
            raise at_line(first + line - 1, f'the key "{_LINE}" is reserved. Rename it.')
        depth += (token[0] == "[") - (token[0] == "]")
        if token[0] == "[":
            check_limit(depth, MAX_NESTING, "lists inside each other")
            if depth == 1 or (depth == 2 and key in ("node", "edge")):
                counts[key] += 1
                check_limit(counts["node"], MAX_VERTICES, "vertices")
                check_limit(counts["edge"], MAX_EDGES, "edges")
                extra = "multigraph 1" if depth == 1 else f"{_LINE} {first + line - 1}"
                pieces.append(f"{text[position : token.end()]} {extra} ")
                position = token.end()
        elif token[0] == "]" and depth == 0:
            if _START.search(rest := text[token.end() :]):
                raise at_line(first + line, SECOND_GRAPH)
            builder.skip(filled_lines("\n" * (first + line - 2) + rest))
            return "".join(pieces) + text[position : token.end()]
        key = token[0]
    raise at_line(first, '"graph [" is never closed. End the graph with "]".')


def _flat(data: dict[str, Any]) -> dict[str, str]:
    """yEd keeps positions and arrowheads in a list of their own."""
    graphics = data.pop("graphics") if isinstance(data.get("graphics"), dict) else {}
    drawn = {key: value for key, value in graphics.items() if key != "type"}
    return {key: str(value) for key, value in (drawn | data).items()}
