"""Reading dagitty's syntax, of which plain `a -> b` lines are a part."""

from __future__ import annotations

from lark import Token

from admg.diagram import Attributes
from admg.edges import Edge
from admg.formats.dagitty.prose import is_quoted, refuse_prose
from admg.formats.parsing.braced import find_header
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.grammars import Group, Setting, Statement, Syntax, word_of
from admg.formats.parsing.lines import COMMENT, LETTER, line_of
from admg.formats.parsing.messages import at_line, quote
from admg.limits import MAX_TOKENS

_GRAMMAR = """
    start: (chain | setting | ";")*
    setting: NAME "=" NAME
    chain: (NAME | group) (ARROW (NAME | group))* [attributes]
    group: "{" (chain | setting | ";" | ",")* "}"
    attributes: "[" (attribute | "," | ";")* "]"
    attribute: NAME ["=" NAME]
"""
_STRING = r'"(?:[^"\n\\]++|\\["\n]?)*+"|“[^”\n]*+”'
# Tetrad's circle marks are told from a vertex called "o" by the space before and none after it.
_CIRCLE = r"(?<=[\w\"][ \t])(?:o-[>o]|<-o)(?=[ \t]+[\w\"])"
NAME = f"{word_of(LETTER)}|{_STRING}"
_SYNTAX = Syntax(
    _GRAMMAR,
    comment=COMMENT,
    ARROW=_CIRCLE + r"|[<@]?-{1,3}[>@]|[<@]-{1,2}|-{2,3}|[→←↔⟶⟵⟷]",
    NAME=NAME,
)
_HIDDEN = {"latent", "l", "unobserved", "u"}
_SELECTED = {"selected", "s"}
_DEFAULTS = {"graph", "node"}
_OTHER_GRAPHS = {
    "pdag": "a partially directed graph (CPDAG), not an ADMG",
    "pag": "a partial ancestral graph (PAG), not an ADMG",
    "digraph": "Graphviz DOT, not dagitty text",
}


def read(text: str, builder: Builder) -> None:
    header = find_header(text)
    if header and (kind := header["type"].lower()) in _OTHER_GRAPHS:
        raise at_line(line_of(text, header.start()), f'"{kind}" marks {_OTHER_GRAPHS[kind]}.')
    statements = _SYNTAX.parse(text, header, builder)
    for statement in statements:
        _statement(statement, builder)
    if not header:
        refuse_prose(text, statements, builder)


def _statement(statement: Statement, builder: Builder) -> list[str]:
    """Take in one statement, and return the vertices that it mentions."""
    if isinstance(statement, Setting):
        builder.settings[unquoted(statement.key)] = unquoted(statement.value)
        return []
    operands, arrows, pairs = statement
    attributes = {unquoted(key): value and unquoted(value) for key, value in pairs}
    first = operands[0]
    if attributes and not arrows and isinstance(first, Token) and first in _DEFAULTS:
        _defaults(first, attributes, builder)
        return []
    sides = [_operand(operand, builder) for operand in operands]
    described: list[str | Edge] = [] if arrows else [*sides[0]]
    for i, arrow in enumerate(arrows):
        builder.line, typed = arrow.line, str(arrow)
        described += [builder.arrow(a, typed, b) for a in sides[i] for b in sides[i + 1]]
    for item in described if attributes else ():
        _describe(item, attributes, builder)
    return [vertex for side in sides for vertex in side]


def _defaults(keyword: Token, attributes: Attributes, builder: Builder) -> None:
    builder.line = keyword.line
    if {*_HIDDEN, *_SELECTED, "levels"} & {key.lower() for key in attributes}:
        raise builder.refusal("mark a latent or selected vertex, and give levels, by name.")
    builder.note(f'The attributes of "{keyword}" were left out', *map(quote, attributes))


def _operand(operand: Token | Group, builder: Builder) -> list[str]:
    if isinstance(operand, Group):
        return list(dict.fromkeys(v for s in operand.statements for v in _statement(s, builder)))
    builder.line = operand.line
    return [builder.vertex(unquoted(operand))]


def _describe(item: str | Edge, attributes: Attributes, builder: Builder) -> None:
    builder.spend(len(attributes), MAX_TOKENS, "attributes, once groups are expanded")
    for key, value in attributes.items():
        if key == "pos" and isinstance(item, Edge):
            builder.controls[item] = builder.point(value)
        elif key == "pos" and isinstance(item, str):
            builder.positions[item] = builder.point(value)
        elif key.lower() in _HIDDEN and isinstance(item, str):
            builder.hidden.add(item)
        elif key.lower() in _SELECTED and isinstance(item, str):
            builder.selected.add(item)
        elif key == "levels" and isinstance(item, str):
            builder.set_levels(item, value or "")
        else:
            builder.attributes[item][key] = value


def unquoted(token: str) -> str:
    if not is_quoted(token):
        return str(token)
    return token[1:-1].replace('\\"', '"').replace("\\\n", "")
