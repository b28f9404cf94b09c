"""Reading GML, with NetworkX's parser."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

import networkx as nx

from admg.formats.parsing.builder import BACKWARD, BOTH, FORWARD, NEITHER, Builder, Heads
from admg.formats.parsing.lines import filled_lines, line_of, numbered
from admg.formats.parsing.messages import SECOND_GRAPH, at_line, quote
from admg.formats.properties import add_edge, describe_vertex, drawn_heads, leave_out
from admg.limits import MAX_EDGES, MAX_NESTING, MAX_TOKENS, MAX_VERTICES, check_limit

_START = re.compile(r"^[^\S\n]*+graph\s*+\[", re.MULTILINE)
_TOKEN = re.compile(r'"[^"]*+"?|#.*|\w++|\S')
_LINE = "admg_line"
_ARROWS = {"none": NEITHER, "first": BACKWARD, "last": FORWARD, "both": BOTH}
_ENDS = ("sourceArrow", "targetArrow")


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
        if values.pop("isGroup", "0") == "1":
            builder.note("Groups were left out, and their members kept")
            continue
        names[node] = builder.new_vertex(values.pop("label", "") or values.pop("name", str(node)))
        describe_vertex(builder, names[node], values)
    edges = sorted(graph.edges(data=True), key=lambda edge: edge[2].get(_LINE, first))
    # yEd names each arrowhead that it draws, and says nothing of an end that has none.
    is_from_yed = any(_graphics(data).keys() & _ENDS for _, _, data in edges)
    for a, b, data in edges:
        builder.line = data.pop(_LINE, first)
        if a not in names or b not in names:
            raise builder.refusal("this edge ends at a group. Join each of its members instead.")
        plain = NEITHER if is_from_yed and _graphics(data) else FORWARD
        values = _flat(data)
        heads = _heads(values, builder)
        if not graph.is_directed():
            if heads in (FORWARD, BACKWARD):  # NetworkX has forgotten which end is the source
                raise builder.refusal('this graph has arrows, but is undirected. Add "directed 1".')
            builder.note('This GML graph is undirected. For arrows, add "directed 1"')
            plain = NEITHER
        add_edge(builder, names[a], heads or plain, names[b], values)


def _heads(values: dict[str, str], builder: Builder) -> Heads | None:
    """Take the keys that place arrowheads out of `values`."""
    if not values.keys() & {"arrow", *_ENDS}:
        return None
    if (arrow := values.pop("arrow", "none")) not in _ARROWS:
        raise builder.refusal(f"arrow is one of {', '.join(_ARROWS)}, not {quote(arrow)}.")
    defaults = ("standard" if has_head else "none" for has_head in _ARROWS[arrow])
    return drawn_heads(builder, *map(values.pop, _ENDS, defaults))


def _parsed(text: str, first: int, builder: Builder) -> nx.Graph[Any]:
    prepared = _prepared(text, first, builder)
    try:
        return nx.parse_gml(prepared, label="id")
    except nx.NetworkXError as error:
        place = re.search(r" at \((\d+), \d+\)$", str(error))
        reason = str(error)[: place.start() if place else None][:100]
        line = first + int(place[1]) - 1 if place else first
        raise at_line(line, f"this is not valid GML: {reason}.") from None
    except (TypeError, ValueError, AttributeError, IndexError):  # NetworkX trusts the structure
        raise at_line(first, "this is not valid GML: a node or an edge is malformed.") from None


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


def _graphics(data: dict[str, Any], key: str = "graphics") -> dict[str, Any]:
    return found if isinstance(found := data.get(key), dict) else {}


def _flat(data: dict[str, Any]) -> dict[str, str]:
    """yEd keeps positions and arrowheads in a list of their own, and may keep the label in one."""
    drawn = {key: value for key, value in _graphics(data).items() if key != "type"}
    if label := _graphics(data, "LabelGraphics").get("text"):
        drawn["label"] = label
    return {key: str(value) for key, value in (drawn | data).items() if key != "graphics"}
