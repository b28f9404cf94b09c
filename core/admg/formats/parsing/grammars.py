"""Running the grammar of dagitty or DOT: from text to statements, or to a message with a line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken

from admg.formats.parsing.braced import skip_around
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import line_of
from admg.formats.parsing.messages import at_line, quote
from admg.limits import MAX_EDGES, MAX_NESTING, MAX_STATEMENTS, MAX_TOKENS, check_limit


class Setting(NamedTuple):
    key: Token
    value: Token


class Chain(NamedTuple):
    """Operands with an arrow between each two. An attribute without a value is a flag."""

    operands: Sequence[Token | Group]
    arrows: Sequence[Token] = ()
    attributes: Sequence[tuple[Token, Token | None]] = ()


class Group(NamedTuple):
    name: Token | None
    statements: list[Statement]


Statement = Setting | Chain


def word_of(letter: str) -> str:
    """A bare name or a number. A hyphen inside a word starts neither, or IL-6 would be two."""
    return rf"(?:(?<![\w.])-)?(?:[\d.]++[eE]-\d++|(?:[\w.]++|{letter})++)"


class Syntax:
    """A grammar, with a pattern for each terminal that it declares, in the order of trying.

    We scan and Lark parses: its own scanner is slower, and can neither keep the limits nor stop
    at the end of a wrapper.
    """

    def __init__(self, grammar: str, comment: str, **terminals: str) -> None:
        declared = f"{grammar}\n%declare {' '.join(terminals)}"
        self._lark = Lark(declared, parser="lalr", lexer="basic", transformer=_Statements())
        self._signs = {sign.pattern.value: sign.name for sign in self._lark.terminals}
        named = "|".join(f"(?P<{name}>{pattern})" for name, pattern in terminals.items())
        self._pattern = re.compile(rf"\s*+(?:{comment}|{named}|(?P<sign>\S)|\Z)")

    def parse(self, text: str, header: re.Match[str] | None, builder: Builder) -> list[Statement]:
        """Return the statements in the wrapper that `header` opens, or else in all the text."""
        parser: Any = self._lark.parse_interactive()  # which Lark leaves without annotations
        last = None
        try:
            for token, depth in self._scan(text, header.end() if header else 0):
                if header and depth < 0:
                    skip_around(text, header, token.start_pos or 0, builder)
                    break
                parser.feed_token(last := token)
            else:
                if header:
                    kind = header["type"].lower()
                    message = f'"{kind} {{" is never closed. End the graph with "}}".'
                    raise at_line(line_of(text, header.start()), message)
            statements: list[Statement] = parser.feed_eof(last)
        except UnexpectedToken as error:
            raise at_line(error.line, _explain_token(error.token, parser.accepts())) from None
        return statements

    def _scan(self, text: str, position: int) -> Iterator[tuple[Token, int]]:
        """Each token, with the number of groups that are open after it."""
        line = line_of(text, position)
        depth = arrows = names = 0
        in_attributes = False
        for count, match in enumerate(self._pattern.finditer(text, position)):
            check_limit(count, MAX_TOKENS, "words and signs")
            if not (kind := match.lastgroup):
                continue
            typed, start = match[kind], match.start(kind)
            line += text.count("\n", position, start)
            position = start
            if kind == "ARROW":
                arrows += 1
                check_limit(arrows, MAX_EDGES, "edges")
            elif not in_attributes and typed not in "[;}":
                names += 1
                check_limit(names, MAX_STATEMENTS, "names and groups, counting repeats")
            if kind == "sign":
                if not (kind := self._signs.get(typed)):
                    raise at_line(line, _explain_character(typed))
                if typed in "[]":
                    in_attributes = typed == "["
                elif typed in "{}":
                    depth += 1 if typed == "{" else -1
                    check_limit(depth, MAX_NESTING, "groups inside each other")
            yield Token(kind, typed, start, line), depth


class _Statements(Transformer[Token, list[Statement]]):
    """What each rule becomes as soon as it is parsed, so that no tree is built."""

    start = attributes = list
    attribute = tuple
    setting = Setting._make

    def chain(self, parts: list[Any]) -> Chain:
        return Chain(parts[:-1:2], parts[1:-1:2], parts[-1] or ())

    def group(self, parts: list[Any]) -> Group:
        is_named = parts and isinstance(parts[0], Token)
        return Group(parts[0], parts[1:]) if is_named else Group(None, parts)

    def nodes(self, parts: list[Any]) -> Token | Group:
        """DOT's `a, b` is short for `{a b}`. Ports only steer the layout."""
        names = [part for part in parts if isinstance(part, Token)]
        return names[0] if len(names) == 1 else Group(None, [Chain([name]) for name in names])


def _explain_character(sign: str) -> str:
    if sign in '"“':
        return "a quoted name is never closed."
    if sign in "-<>–—":
        return f'"{sign}" is not an arrow. Write "->", "<-" or "<->", or quote the name.'
    shown = sign if sign.isprintable() else ascii(sign)[1:-1]
    return (
        f'"{shown}" is not expected here. Put a name that has it in "double quotes", '
        'and "# " before a title.'
    )


def _explain_token(token: Token, accepted: set[str]) -> str:
    if token == ",":
        return (
            '"," is not expected here. Part edges with ";" or a new line. '
            'A table needs a header, such as "from,to", and rows below it.'
        )
    if token.type != "$END":
        return f'{quote(token)} is not expected here. An edge is written "a -> b" or "a <-> b".'
    for terminal, bracket in (("RSQB", "]"), ("RBRACE", "}")):
        if terminal in accepted:
            return f'a closing "{bracket}" is missing.'
    return "the text ends where a name is needed."
