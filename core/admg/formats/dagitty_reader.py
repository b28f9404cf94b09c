"""Reading dagitty's syntax, of which plain `a -> b` lines are a part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise, product

from lark import Token, Tree

from admg.diagram import Attributes, Diagram
from admg.edges import Edge, Kind
from admg.errors import AdmgError, CycleError
from admg.formats.dagitty_syntax import at_line, statements, unquoted
from admg.graph import BINARY, Graph
from admg.limits import MAX_COORDINATE, MAX_EDGES, MAX_LEVELS, MAX_VERTICES, check_limit
from admg.names import check_name

_FORWARD, _BACKWARD = {"->", "-->", "→", "⟶"}, {"<-", "<--", "←", "⟵"}
_BOTH_WAYS = {"<->", "<-->", "↔", "⟷"}
_HIDDEN = {"latent", "l", "unobserved", "u"}
_DEFAULTS = {"graph", "node"}


def read(text: str, levels: Mapping[str, int] | None = None) -> Diagram:
    """Return what the text describes. `levels` holds for vertices that it gives none."""
    found, wrapped = statements(text)
    reader = _Reader()
    for statement in found:
        reader.statement(statement)
    if not wrapped:
        _refuse_prose(found, has_edges=bool(reader.edges))
    return reader.diagram(levels or {})


class _Reader:
    def __init__(self) -> None:
        self.vertices: dict[str, None] = {}
        self.edges: dict[Edge, int] = {}  # each with the line that first has it
        self.levels: dict[str, int] = {}
        self.positions: dict[str, complex] = {}
        self.controls: dict[Edge, complex] = {}
        self.attributes: defaultdict[str | Edge, dict[str, str | None]] = defaultdict(dict)
        self.settings: dict[str, str] = {}
        self.hidden: set[str] = set()
        self.line = 1
        self.mentions = 0  # repeats count, or repeated groups could take any time

    def statement(self, statement: Tree[Token]) -> list[str]:
        """Take in one statement, and return the vertices that it mentions."""
        if statement.data == "setting":
            key, value = (unquoted(t) for t in statement.children if isinstance(t, Token))
            if key != "bb":  # the frame of dagitty's canvas, which would not follow our edits
                self.settings[key] = value
            return []
        parts = list(statement.children)
        attributes = _attributes(parts.pop()) if _is(parts[-1], "attributes") else {}
        if len(parts) == 1 and attributes and parts[0] in _DEFAULTS:
            if _HIDDEN & attributes.keys():
                raise at_line(_line(parts[0]), "mark each latent vertex by its name.")
            return []
        operands = [self._operand(part) for part in parts[::2]]
        if len(operands) == 1:
            for vertex in operands[0]:
                self._describe_vertex(vertex, attributes)
        for arrow, (left, right) in zip(parts[1::2], pairwise(operands), strict=True):
            self.line = _line(arrow)
            for a, b in product(left, right):
                self._describe_edge(self._edge(a, str(arrow), b), attributes)
        return list(dict.fromkeys(vertex for operand in operands for vertex in operand))

    def diagram(self, levels: Mapping[str, int]) -> Diagram:
        known = {vertex: k for vertex, k in levels.items() if vertex in self.vertices}
        try:
            graph = Graph(self.vertices, edges=self.edges, levels=known | self.levels)
        except CycleError as error:
            raise self._locate(error.cycle) from None
        return Diagram(
            graph,
            self.positions,
            self.controls,
            dict(self.attributes),
            self.settings,
            frozenset(self.hidden),
        )

    def _operand(self, operand: Token | Tree[Token]) -> list[str]:
        if isinstance(operand, Tree):
            inner = (child for child in operand.children if isinstance(child, Tree))
            return list(dict.fromkeys(v for child in inner for v in self.statement(child)))
        name, self.line = unquoted(operand), _line(operand)
        if name not in self.vertices:
            try:
                check_name(name)
            except AdmgError as error:
                raise at_line(self.line, error) from None
            self.vertices[name] = None
            check_limit(len(self.vertices), MAX_VERTICES, "vertices")
        return [name]

    def _edge(self, a: str, arrow: str, b: str) -> Edge:
        if a == b:
            raise at_line(self.line, f'"{a} {arrow} {b}" is a loop: an edge joins two vertices.')
        if arrow in _FORWARD:
            return Edge(a, Kind.DIRECTED, b)
        if arrow in _BACKWARD:
            return Edge(b, Kind.DIRECTED, a)
        if arrow in _BOTH_WAYS:
            return Edge.of(a, Kind.BIDIRECTED, b)
        what = (
            "has a circle mark, as in a PAG"
            if {"@", "o"} & set(arrow)
            else "is not an edge of an ADMG"
        )
        raise at_line(self.line, f'"{a} {arrow} {b}" {what}. Write "->", "<-" or "<->".')

    def _describe_vertex(self, vertex: str, attributes: Attributes) -> None:
        for key, value in attributes.items():
            if key == "pos":
                self.positions[vertex] = self._point(value)
            elif key.lower() in _HIDDEN:
                self.hidden.add(vertex)
            elif key == "levels":
                self.levels[vertex] = self._levels(vertex, value or "")
            else:
                self.attributes[vertex][key] = value

    def _describe_edge(self, edge: Edge, attributes: Attributes) -> None:
        self.edges.setdefault(edge, self.line)
        self.mentions += 1
        check_limit(self.mentions, MAX_EDGES, "edges")
        for key, value in attributes.items():
            if key == "pos":
                self.controls[edge] = self._point(value)
            else:
                self.attributes[edge][key] = value

    def _point(self, value: str | None) -> complex:
        try:
            x, y = map(float, (value or "").split(","))
        except ValueError:
            x = y = float("nan")
        if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
            raise at_line(self.line, f'"{value or ""}" is not a position. Write pos="1.5,-2".')
        return complex(x, y)

    def _levels(self, vertex: str, value: str) -> int:
        if not (value.isdecimal() and len(value) < 9 and BINARY <= int(value) <= MAX_LEVELS):
            raise at_line(
                self.line, f'"{vertex}" needs from 2 to {MAX_LEVELS:,} levels, not "{value}".'
            )
        return int(value)

    def _locate(self, cycle: tuple[str, ...]) -> CycleError:
        """Blame the edge of the cycle that the text has last."""
        order = {edge: i for i, edge in enumerate(self.edges)}
        closing = max(
            (Edge(a, Kind.DIRECTED, b) for a, b in pairwise(cycle + cycle[:1])),
            key=order.__getitem__,
        )
        start = cycle.index(closing.target)
        cycle = cycle[start:] + cycle[:start]
        return CycleError(
            f'line {self.edges[closing]}: "{closing}" closes the cycle '
            f"{' -> '.join(cycle + cycle[:1])}. "
            f'For a hidden common cause, write "{closing.source} <-> {closing.target}".',
            cycle,
        )


def _refuse_prose(found: list[Tree[Token]], has_edges: bool) -> None:
    """Without a wrapper, several bare words on a line of their own are a sentence, not vertices."""
    words: defaultdict[int, list[Token]] = defaultdict(list)
    structured: set[int] = set()
    for statement in found:
        tokens = list(statement.scan_values(lambda value: isinstance(value, Token)))
        if (
            len(statement.children) == 1
            and statement.children == tokens
            and tokens[0].type == "WORD"
        ):
            words[_line(tokens[0])].append(tokens[0])
        else:
            structured.update(map(_line, tokens))
    for line, bare in words.items():
        if len(bare) > 1 and not (has_edges and line in structured):
            raise at_line(
                line,
                f'"{" ".join(bare)[:60]}" is neither an edge nor one name. Write "a -> b", '
                'one name to a line, a "quoted name", or "# a comment".',
            )


def _attributes(node: Token | Tree[Token]) -> Attributes:
    assert isinstance(node, Tree)
    pairs = (
        [unquoted(token) for token in attribute.children if isinstance(token, Token)]
        for attribute in node.find_data("attribute")
    )
    return {key: value[0] if value else None for key, *value in pairs}


def _is(node: Token | Tree[Token], rule: str) -> bool:
    return isinstance(node, Tree) and node.data == rule


def _line(node: Token | Tree[Token]) -> int:
    assert isinstance(node, Token) and node.line is not None
    return node.line
