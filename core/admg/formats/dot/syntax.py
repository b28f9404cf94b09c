"""DOT's grammar."""

from __future__ import annotations

import re

from lark import Token

from admg.formats.parsing.braced import ARROW, BLOCK_COMMENT
from admg.formats.parsing.grammars import Syntax, word_of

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
SYNTAX = Syntax(
    _GRAMMAR,
    comment=rf"(?:#|//)[^\n]*|{BLOCK_COMMENT}",
    ARROW=ARROW,
    KEYWORD=f"(?i:node|edge|graph){_WORD_END}",
    _SUBGRAPH=f"(?i:subgraph){_WORD_END}",
    NAME=rf"{word_of(_LETTER)}|{_STRING}(?:\s*+\+\s*+{_STRING})*+|{_SINGLE_QUOTED}|{_HTML}",
)


def unquoted(token: Token) -> str:
    if token[0] in "<'":
        return token[1:-1]
    if token[0] != '"':
        return str(token)
    joined = "".join(part[1:-1] for part in re.findall(_STRING, token))
    return re.sub(r'(\\\\)|\\(")|\\\n', r"\1\2", joined) if "\\" in joined else joined
