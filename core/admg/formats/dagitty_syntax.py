"""dagitty's grammar."""

from __future__ import annotations

import re

from lark import Token, Tree

from admg.formats.braced import COMMENT, OPEN_STRING, find_header, measure, token_pattern, unwrap
from admg.formats.builder import Builder
from admg.formats.grammars import statements
from admg.formats.lines import line_of
from admg.formats.messages import at_line

# A word may be in any script, but arrows, dashes and typographic quotes end it.
_WORD = r"-?(?:[\w.]|[^\x00-\xa0\s\u2010-\u2027\u2190-\u21ff\u27f5-\u27ff\ufeff])+"
_STRING = r'"(?:[\\]["\n]|[^"\n])*+"|“[^”\n]*”'
# Tetrad's circle marks are told from a vertex called "o" by the space before and none after it.
_CIRCLE = r"(?<=[\w\"][ \t])(?:o-[>o]|<-o)(?=[ \t]+[\w\"])"
_ARROW = _CIRCLE + r"|[<@]?-{1,3}[>@]|[<@]-{1,2}|-{2,3}|[→←↔⟶⟵⟷]"
_GRAMMAR = rf"""
    start: _statement*
    _statement: chain | setting | ";"
    setting: _name "=" _name
    chain: _operand (ARROW _operand)* attributes?
    _operand: _name | group
    group: "{{" (_statement | ",")* "}}"
    attributes: "[" (attribute | "," | ";")* "]"
    attribute: _name ("=" _name)?
    _name: WORD | STRING
    ARROW.2: /{_ARROW}/
    WORD: /{_WORD}/
    STRING: /{_STRING}/
    %ignore /\s+/
    %ignore /{COMMENT}/
"""
_TOKENS = token_pattern(f"{OPEN_STRING}|{_WORD}", COMMENT)
_OTHER_GRAPHS = {
    "pdag": "a partially directed graph (CPDAG), not an ADMG",
    "pag": "a partial ancestral graph (PAG), not an ADMG",
    "digraph": "Graphviz DOT, not dagitty text",
}


def parse(text: str, builder: Builder) -> tuple[list[Tree[Token]], bool]:
    """Return the statements of the text, and whether they stood in a `dag { }` wrapper."""
    header = find_header(text)
    if header is None:
        measure(text, 0, _TOKENS)
        return statements(_GRAMMAR, text), False
    if (kind := header["type"].lower()) in _OTHER_GRAPHS:
        raise at_line(line_of(text, header.start()), f'"{kind}" marks {_OTHER_GRAPHS[kind]}.')
    return statements(_GRAMMAR, unwrap(text, header, _TOKENS, builder)), True


def unquoted(token: Token) -> str:
    if token.type == "WORD":
        return str(token)
    return re.sub(r'\\(")|\\\n', r"\1", token[1:-1])
