"""dagitty's grammar: from text to a tree of statements, or to a message with a line number."""

from __future__ import annotations

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from admg.errors import AdmgError
from admg.limits import MAX_NESTING, check_limit

# A word may be in any script, but arrows, dashes and typographic quotes end it.
_WORD = r"-?(?:[\w.]|[^\x00-\xa0\s\u2010-\u2027\u2190-\u21ff\u27f5-\u27ff\ufeff])+"
_STRING = r'"(?:[\\]["\n]|[^"\n])*+"|“[^”\n]*”'
# "#" starts a comment only before a space, so that a name such as #rooms is never skipped.
_COMMENT = r"(?:#+(?=\s|$)|\/\/)[^\n]*"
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
    %ignore /{_COMMENT}/
"""
_HEADER = re.compile(
    # A string is skipped, unless it is an argument, as in R's dagitty("dag { … }").
    rf"(?<!\()(?:{_STRING})|{_COMMENT}|(?<![\w.])(?:strict\s+)?"
    r"(?P<type>dag|mag|pdag|pag|digraph|graph)\b(?:[ \t]++\w+)?\s*+\{",
    re.IGNORECASE,
)
_BRACE = re.compile(rf"{_STRING}|{_COMMENT}|(?P<brace>[{{}}])")
_STRAY_EDGE = re.compile(r"->|[→←↔]|<-(?!\s*[\w.:]+\()")
_OTHER_GRAPHS = {
    "pdag": "a partially directed graph (CPDAG), not an ADMG",
    "pag": "a partial ancestral graph (PAG), not an ADMG",
    "digraph": "Graphviz DOT, which is not a format that we read",
    "graph": "an undirected graph, not an ADMG",
}


def statements(text: str) -> tuple[list[Tree[Token]], bool]:
    """Return the statements of the text, and whether they stood in a `dag { }` wrapper."""
    body, wrapped = _unwrap(text)
    try:
        tree = _parser().parse(body)
    except UnexpectedCharacters as error:
        raise at_line(error.line, _explain_character(error)) from None
    except UnexpectedToken as error:
        raise at_line(error.line, _explain_token(error)) from None
    return [child for child in tree.children if isinstance(child, Tree)], wrapped


def at_line(line: int | None, message: object) -> AdmgError:
    return AdmgError(f"line {line}: {message}")


def unquoted(token: Token) -> str:
    if token.type == "WORD":
        return str(token)
    return re.sub(r'\\(")|\\\n', r"\1", token[1:-1])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", maybe_placeholders=False)


def _unwrap(text: str) -> tuple[str, bool]:
    """Take off the wrapper and the prose around it, keeping the line numbers."""
    header = _header(text, 0)
    end = _closing_brace(text, header.end() if header else 0)
    if header is None:
        return text, False
    line = _line_of(text, header.start())
    if (kind := header["type"].lower()) in _OTHER_GRAPHS:
        raise at_line(line, f'"{kind}" marks {_OTHER_GRAPHS[kind]}.')
    if end is None:
        raise at_line(line, f'"{kind} {{" is never closed. End the graph with "}}".')
    if second := _header(text, end):
        raise at_line(_line_of(text, second.start()), "a second graph begins. Give one at a time.")
    if stray := _STRAY_EDGE.search(text, 0, header.start()) or _STRAY_EDGE.search(text, end):
        raise at_line(_line_of(text, stray.start()), f'this edge is outside "{kind} {{ }}".')
    return "\n" * text.count("\n", 0, header.end()) + text[header.end() : end], True


def _header(text: str, start: int) -> re.Match[str] | None:
    return next((match for match in _HEADER.finditer(text, start) if match["type"]), None)


def _closing_brace(text: str, start: int) -> int | None:
    depth = 0
    for match in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1, None: 0}[match["brace"]]
        check_limit(depth, MAX_NESTING, "groups inside each other")
        if depth < 0:
            return match.start()
    return None


def _line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _explain_character(error: UnexpectedCharacters) -> str:
    if error.char in '"“':
        return "a quoted name is never closed."
    if error.char == "~":
        return '"~" is lavaan\'s syntax, which is not a format that we read. Write "a -> b".'
    if error.char in "-<>–—":
        return f'"{error.char}" is not an arrow. Write "->", "<-" or "<->", or quote the name.'
    shown = error.char if error.char.isprintable() else ascii(error.char)[1:-1]
    return f'"{shown}" is not expected here. Put a name that has it in "double quotes".'


def _explain_token(error: UnexpectedToken) -> str:
    if error.token.type != "$END":
        return f'"{error.token}" is not expected here. An edge is written "a -> b" or "a <-> b".'
    for terminal, bracket in (("RSQB", "]"), ("RBRACE", "}")):
        if terminal in (error.accepts or ()):
            return f'a closing "{bracket}" is missing.'
    return "the text ends where a name is needed."
