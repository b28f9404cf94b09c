"""Reading dagitty's syntax, of which plain `a -> b` lines are a part."""

from __future__ import annotations

from itertools import pairwise, product

from lark import Token, Tree

from admg.diagram import Attributes
from admg.edges import Edge
from admg.formats.builder import Builder
from admg.formats.dagitty_syntax import parse, unquoted
from admg.formats.grammars import Node, branches, leaves, line_of_token, split_attributes
from admg.formats.messages import quote
from admg.formats.prose import refuse_prose
from admg.limits import MAX_TOKENS, check_limit

_HIDDEN = {"latent", "l", "unobserved", "u"}
_DEFAULTS = {"graph", "node"}


def read(text: str, builder: Builder) -> None:
    found, wrapped = parse(text, builder)
    reader = _Reader(builder)
    for statement in found:
        reader.statement(statement)
    if not wrapped:
        refuse_prose(text, found, builder)


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.assignments = 0

    def statement(self, statement: Tree[Token]) -> list[str]:
        """Take in one statement, and return the vertices that it mentions."""
        if statement.data == "setting":
            key, value = map(unquoted, leaves(statement))
            self.builder.settings[key] = value
            return []
        parts, pairs = split_attributes(statement)
        attributes = {unquoted(key): unquoted(rest[0]) if rest else None for key, *rest in pairs}
        if len(parts) == 1 and attributes and isinstance(parts[0], Token) and parts[0] in _DEFAULTS:
            self._defaults(parts[0], attributes)
            return []
        operands = [self._operand(part) for part in parts[::2]]
        if len(operands) == 1 and attributes:
            for vertex in operands[0]:
                self._describe(vertex, attributes)
        for arrow, (left, right) in zip(parts[1::2], pairwise(operands), strict=True):
            self.builder.line = line_of_token(arrow)
            for a, b in product(left, right):
                self._describe(self.builder.arrow(a, str(arrow), b), attributes)
        return list(dict.fromkeys(vertex for operand in operands for vertex in operand))

    def _defaults(self, keyword: Token, attributes: Attributes) -> None:
        self.builder.line = keyword.line
        if {*_HIDDEN, "levels"} & {key.lower() for key in attributes}:
            raise self.builder.refusal("mark each latent vertex, and give levels, by its name.")
        self.builder.note(f'The attributes of "{keyword}" were left out', *map(quote, attributes))

    def _operand(self, operand: Node) -> list[str]:
        if isinstance(operand, Tree):
            return list(dict.fromkeys(v for s in branches(operand) for v in self.statement(s)))
        self.builder.line = operand.line
        return [self.builder.vertex(unquoted(operand))]

    def _describe(self, item: str | Edge, attributes: Attributes) -> None:
        builder = self.builder
        self.assignments += len(attributes)
        check_limit(self.assignments, MAX_TOKENS, "attributes, once groups are expanded")
        for key, value in attributes.items():
            if key == "pos" and isinstance(item, Edge):
                builder.controls[item] = builder.point(value)
            elif key == "pos" and isinstance(item, str):
                builder.positions[item] = builder.point(value)
            elif key.lower() in _HIDDEN and isinstance(item, str):
                builder.hidden.add(item)
            elif key == "levels" and isinstance(item, str):
                builder.set_levels(item, value or "")
            else:
                builder.attributes[item][key] = value
