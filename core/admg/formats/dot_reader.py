"""Reading Graphviz's DOT."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise, product
from typing import NamedTuple

from lark import Token, Tree

from admg.formats.braced import (
    ARROW,
    BLOCK_COMMENT,
    DOT_HEADERS,
    find_header,
    token_pattern,
    unwrap,
)
from admg.formats.builder import ARROWS, BACKWARD, BOTH, FORWARD, NEITHER, Builder, Heads
from admg.formats.grammars import (
    Node,
    branches,
    leaves,
    line_of_token,
    split_attributes,
    statements,
)
from admg.formats.messages import at_line, quote
from admg.formats.properties import add_edge, describe_vertex, drawn_heads, leave_out
from admg.limits import MAX_EDGES, MAX_TOKENS, MAX_VERTICES, check_limit

_STRING = r'"(?:[\\][\s\S]|[^"\\])*+"'
_COMMENT = rf"(?:#|\/\/)[^\n]*|{BLOCK_COMMENT}"
_WORD = r"-?(?:[\w.]|[^\x00-\xa0\s\u2018-\u201f\u2190-\u21ff\u27f5-\u27ff])+"
_GRAMMAR = rf"""
    start: _statement*
    _statement: chain | setting | defaults | ";"
    setting: _id "=" _id
    defaults: (NODE | EDGE | GRAPH) attributes
    chain: _operand (ARROW _operand)* attributes?
    _operand: nodes | group
    nodes: _node ("," _node)*
    _node: _id port?
    port: ":" _id (":" _id)?
    group: ("subgraph"i _id?)? "{{" _statement* "}}"
    attributes: ("[" (attribute | "," | ";")* "]")+
    attribute: _id ("=" _id)?
    _id: WORD | STRING | HTML
    NODE: "node"i
    EDGE: "edge"i
    GRAPH: "graph"i
    ARROW.2: /{ARROW}/
    WORD: /{_WORD}/
    STRING: /{_STRING}(?:\s*+\+\s*+{_STRING})*+/
    HTML: /<(?:[^<>]|<[^<>]*+>)*+>/
    %ignore /\s+/
    %ignore /{_COMMENT}/
"""
_TOKENS = token_pattern(f"{_STRING}?|{_WORD}", _COMMENT)
_DIRECTIONS = {"forward": FORWARD, "back": BACKWARD, "both": BOTH, "none": NEITHER}
_STRAY_NEWLINES = ("\n", "\\n", "\\r\\n")  # pydot has written these as vertices

_Values = dict[str, str]


class _Link(NamedTuple):
    line: int
    ends: tuple[str, str]
    arrow: str
    values: _Values


def read(text: str, builder: Builder) -> None:
    header = find_header(text)
    if header is None or header["type"].lower() not in DOT_HEADERS:
        raise at_line(1, 'DOT starts with "digraph {".')
    walk = _Walk(builder)
    walk.scope(statements(_GRAMMAR, unwrap(text, header, _TOKENS, builder)), {}, {})
    names = _names(walk.nodes, builder)
    for node, values in walk.nodes.items():
        builder.line = walk.lines[node]
        vertex = builder.vertex(names[node])
        if point := values.pop("pos", ""):  # in DOT, y grows upward
            builder.positions[vertex] = builder.point(point.removesuffix("!")).conjugate()
        describe_vertex(builder, vertex, values)
    seen: dict[tuple[str, str], Heads] = {}
    for builder.line, (a, b), arrow, values in walk.links:
        if "invis" in values.get("style", ""):
            builder.note("Invisible edges only steer the layout, and were left out", f"{a} -> {b}")
            continue
        heads = _heads(arrow, values, builder)
        if seen.setdefault((a, b), heads) != heads and header["strict"]:
            raise builder.refusal(f'"strict" merges the two edges from {a} to {b}. Remove it.')
        add_edge(builder, names[a], heads, names[b], values)


class _Walk:
    """Collects nodes and edges, each with the defaults of the subgraph in which it first stands."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.nodes: dict[str, _Values] = {}
        self.lines: dict[str, int] = {}
        self.links: list[_Link] = []
        self.subgraphs: dict[str, dict[str, None]] = {}
        self.copied = 0

    def scope(self, body: list[Tree[Token]], for_nodes: _Values, for_edges: _Values) -> list[str]:
        """Take in the statements of a graph or subgraph, and return its nodes."""
        defaults = {"NODE": self._merged(for_nodes), "EDGE": self._merged(for_edges)}
        members: dict[str, None] = {}
        for statement in body:
            parts, pairs = split_attributes(statement)
            values = {_text(key): _text(rest[0]) if rest else "true" for key, *rest in pairs}
            if statement.data == "setting":
                leave_out(self.builder, _text(leaves(statement)[0]))
            elif statement.data == "chain":
                members |= dict.fromkeys(self._chain(parts, values, defaults))
            elif (target := leaves(statement)[0].type) in defaults:
                defaults[target] |= values
            else:
                leave_out(self.builder, *values)
        return list(members)

    def _chain(self, parts: list[Node], values: _Values, defaults: dict[str, _Values]) -> list[str]:
        operands = [self._operand(part, defaults) for part in parts[::2]]
        if len(operands) == 1 and values:
            for node in operands[0]:
                self.nodes[node] |= self._merged(values)
        for arrow, (left, right) in zip(parts[1::2], pairwise(operands), strict=True):
            check_limit(len(self.links) + len(left) * len(right), MAX_EDGES, "edges")
            self.links += (
                _Link(
                    line_of_token(arrow), ends, str(arrow), self._merged(defaults["EDGE"], values)
                )
                for ends in product(left, right)
            )
        return [node for operand in operands for node in operand]

    def _operand(self, operand: Node, defaults: dict[str, _Values]) -> list[str]:
        assert isinstance(operand, Tree)
        if operand.data == "group":
            members = dict.fromkeys(self.scope(branches(operand), *defaults.values()))
            for name in leaves(operand):  # a subgraph that is named again is the same one
                members = self.subgraphs[_text(name)] = (
                    self.subgraphs.get(_text(name), {}) | members
                )
                self._spend(len(members))
            return list(members)
        found = []
        for token in leaves(operand):
            if (node := _text(token)) in _STRAY_NEWLINES:
                self.builder.note("A node whose name is a line break was left out")
                continue
            if node not in self.nodes:
                self.nodes[node] = self._merged(defaults["NODE"])
                self.lines[node] = line_of_token(token)
                check_limit(len(self.nodes), MAX_VERTICES, "vertices")
            found.append(node)
        return found

    def _merged(self, *layers: _Values) -> _Values:
        self._spend(sum(map(len, layers)))
        return {key: value for layer in layers for key, value in layer.items()}

    def _spend(self, amount: int) -> None:
        self.copied += amount
        check_limit(self.copied, MAX_TOKENS, "attributes and members, once groups are expanded")


def _names(nodes: Mapping[str, _Values], builder: Builder) -> dict[str, str]:
    """causal-learn and DiagrammeR number their nodes, and give the names as labels."""
    labels = {node: values.get("label", "") for node, values in nodes.items()}
    usable = {label for label in labels.values() if label.strip() and "\\" not in label}
    if not nodes or len(usable) < len(nodes) or not all(map(str.isdecimal, nodes)):
        return {node: node for node in nodes}
    builder.note("The nodes are numbered, so their labels were taken as the names")
    return {node: values.pop("label") for node, values in nodes.items()}


def _heads(arrow: str, values: _Values, builder: Builder) -> Heads:
    """Take the attributes that place arrowheads out of `values`."""
    direction = values.pop("dir", "").strip().lower()
    if direction and direction not in _DIRECTIONS:
        raise builder.refusal(f"dir is one of {', '.join(_DIRECTIONS)}, not {quote(direction)}.")
    if arrow not in ARROWS:
        raise builder.refusal(f'{quote(arrow)} is not an edge of DOT. Write "->".')
    shown = _DIRECTIONS.get(direction, ARROWS[arrow])
    shapes = values.pop("arrowtail", "normal"), values.pop("arrowhead", "normal")
    if shown == BOTH and shapes == ("none", "none"):  # as causal-learn draws one
        raise builder.refusal(
            "an edge with two tails marks a CPDAG. For a summary graph, write dir=none."
        )
    return drawn_heads(builder, *(s if on else "none" for s, on in zip(shapes, shown, strict=True)))


def _text(token: Token) -> str:
    if token.type == "WORD":
        return str(token)
    if token.type == "HTML":
        return token[1:-1]
    joined = "".join(part[1:-1] for part in re.findall(_STRING, token))
    return re.sub(r'(\\\\)|\\(")|\\\n', r"\1\2", joined)
