"""dagitty's grammar."""

from __future__ import annotations

from lark import Token

from admg.formats.parsing.grammars import Syntax, word_of
from admg.formats.parsing.lines import COMMENT, LETTER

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
SYNTAX = Syntax(
    _GRAMMAR,
    comment=COMMENT,
    ARROW=_CIRCLE + r"|[<@]?-{1,3}[>@]|[<@]-{1,2}|-{2,3}|[→←↔⟶⟵⟷]",
    NAME=f"{word_of(LETTER)}|{_STRING}",
)


def is_quoted(token: Token) -> bool:
    return token[0] in '"“'


def unquoted(token: Token) -> str:
    if not is_quoted(token):
        return str(token)
    return token[1:-1].replace('\\"', '"').replace("\\\n", "")
