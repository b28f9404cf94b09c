"""Reading Graphviz's DOT."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise, product
from typing import NamedTuple

from lark import Token

from admg.formats.parsing.braced import ARROW, BLOCK_COMMENT, DOT_HEADERS, find_header
from admg.formats.parsing.builder import ARROWS, BACKWARD, BOTH, FORWARD, NEITHER, Builder, Heads
from admg.formats.parsing.grammars import Chain, Group, Setting, Statement, Syntax, word_of
from admg.formats.parsing.messages import at_line, quote
from admg.formats.properties import add_edge, describe_vertex, drawn_heads, leave_out
from admg.limits import MAX_EDGES, MAX_TOKENS, MAX_VERTICES, check_limit

_GRAMMAR = """
    start: (chain | setting | ";")*
    setting: NAME "=" NAME
    chain: (nodes | group) (ARROW (nodes | group))* [attributes] | KEYWORD attributes
    nodes: NAME port? ("," NAME port?)*
    port: ":" NAME (":" NAME)?
    group: (_SUBGRAPH NAME?)? "{" (chain | setting | ";")* "}"
    attributes: ("[" (attribute | "," | ";")* "]")+
    attribute: NAME ["=" NAME]
"""
_LETTER = r"[^\x00-\xa0\s\u2018-\u201f\u2190-\u21ff\u27f5-\u27ff]"
_WORD_END = rf"(?![\w.]|{_LETTER})"
_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
_SINGLE_QUOTED = r"'(?:[^'\\]++|\\[\s\S])*+'"  # DiagrammeR's, as its DOT is inside an R string
_HTML = r"<(?:[^<>]|<[^<>]*+>)*+>"
_SYNTAX = Syntax(
    _GRAMMAR,
    comment=rf"(?:#|//)[^\n]*|{BLOCK_COMMENT}",
    ARROW=ARROW,
    KEYWORD=f"(?i:node|edge|graph){_WORD_END}",
    _SUBGRAPH=f"(?i:subgraph){_WORD_END}",
    NAME=rf"{word_of(_LETTER)}|{_STRING}(?:\s*+\+\s*+{_STRING})*+|{_SINGLE_QUOTED}|{_HTML}",
)
_DIRECTIONS = {"forward": FORWARD, "back": BACKWARD, "both": BOTH, "none": NEITHER}
_LOOKS = ("style", "shape", "peripheries")
_STRAY_NEWLINES = ("\n", "\\n", "\\r\\n")  # pydot has written these as vertices
_STAND_IN = re.compile(r"\\|@@")
_COPIED = "attributes and members, once groups are expanded"

_Values = dict[str, str]


class _Link(NamedTuple):
    line: int | None
    ends: tuple[str, str]
    arrow: str
    values: _Values


def read(text: str, builder: Builder) -> None:
    header = find_header(text)
    if header is None or header["type"].lower() not in DOT_HEADERS:
        raise at_line(1, 'DOT starts with "digraph {".')
    walk = _Walk(builder)
    walk.scope(_SYNTAX.parse(text, header, builder), {}, {})
    names = _names(walk.nodes, builder)
    for node, values in walk.nodes.items():
        builder.line = walk.lines[node]
        vertex = builder.vertex(names[node])
        if point := values.pop("pos", ""):  # in DOT, y grows upward
            builder.positions[vertex] = builder.point(point.removesuffix("!")).conjugate()
        if values.keys() & {"observed", "selected"}:  # its look only repeats the mark
            values = {key: value for key, value in values.items() if key not in _LOOKS}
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
        self.lines: dict[str, int | None] = {}
        self.links: list[_Link] = []
        self.subgraphs: dict[str, dict[str, None]] = {}

    def scope(self, body: list[Statement], for_nodes: _Values, for_edges: _Values) -> list[str]:
        """Take in the statements of a graph or subgraph, and return its nodes."""
        defaults = {"node": self._merged(for_nodes), "edge": self._merged(for_edges)}
        members: list[str] = []
        for statement in body:
            if isinstance(statement, Setting):
                leave_out(self.builder, _unquoted(statement.key))
                continue
            values = {_unquoted(k): _unquoted(v) if v else "true" for k, v in statement.attributes}
            first = statement.operands[0]
            if isinstance(first, Group) or first.type != "KEYWORD":
                members += self._chain(statement, values, defaults)
            elif first.lower() in defaults:
                defaults[first.lower()] |= values
            else:
                leave_out(self.builder, *values)
        return members

    def _chain(self, chain: Chain, values: _Values, defaults: dict[str, _Values]) -> list[str]:
        sides = [self._operand(operand, defaults) for operand in chain.operands]
        if values and not chain.arrows:
            for node in sides[0]:
                self.nodes[node] |= self._merged(values)
        for arrow, (left, right) in zip(chain.arrows, pairwise(sides), strict=True):
            check_limit(len(self.links) + len(left) * len(right), MAX_EDGES, "edges")
            self.links += (
                _Link(arrow.line, ends, str(arrow), self._merged(defaults["edge"], values))
                for ends in product(left, right)
            )
        return [node for side in sides for node in side]

    def _operand(self, operand: Token | Group, defaults: dict[str, _Values]) -> list[str]:
        if isinstance(operand, Group):
            members = dict.fromkeys(self.scope(operand.statements, *defaults.values()))
            if operand.name:  # a subgraph that is named again is the same one
                name = _unquoted(operand.name)
                members = self.subgraphs[name] = self.subgraphs.get(name, {}) | members
                self.builder.spend(len(members), MAX_TOKENS, _COPIED)
            return list(members)
        if (node := _unquoted(operand)) in _STRAY_NEWLINES:
            self.builder.note("A node whose name is a line break was left out")
            return []
        if node not in self.nodes:
            self.nodes[node] = self._merged(defaults["node"])
            self.lines[node] = operand.line
            check_limit(len(self.nodes), MAX_VERTICES, "vertices")
        return [node]

    def _merged(self, *layers: _Values) -> _Values:
        merged: _Values = {}
        for layer in filter(None, layers):
            self.builder.spend(len(layer), MAX_TOKENS, _COPIED)
            merged |= layer
        return merged


def _names(nodes: Mapping[str, _Values], builder: Builder) -> dict[str, str]:
    """causal-learn and DiagrammeR number their nodes, and give the names as labels."""
    labels = {node: values.get("label", "") for node, values in nodes.items()}
    # An escape, or DiagrammeR's "@@1", stands for other text.
    usable = {label for label in labels.values() if label.strip() and not _STAND_IN.search(label)}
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
    if shown == BOTH:
        values.pop("style", None)
    shapes = values.pop("arrowtail", "normal"), values.pop("arrowhead", "normal")
    if shown == BOTH and shapes == ("none", "none"):  # as causal-learn draws one
        raise builder.refusal(
            "an edge with two tails marks a CPDAG. For a summary graph, write dir=none."
        )
    return drawn_heads(builder, *(s if on else "none" for s, on in zip(shapes, shown, strict=True)))


def _unquoted(token: Token) -> str:
    if token[0] in "<'":
        return token[1:-1]
    if token[0] != '"':
        return str(token)
    joined = "".join(part[1:-1] for part in re.findall(_STRING, token))
    return re.sub(r'(\\\\)|\\(")|\\\n', r"\1\2", joined) if "\\" in joined else joined
