"""Telling words from vertices. Without a `dag { }` wrapper, any sentence fits dagitty's grammar."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from lark import Token

from admg.formats.parsing.builder import Builder
from admg.formats.parsing.grammars import Chain, Group, Setting, Statement
from admg.formats.parsing.messages import at_line, quote

_BRACE = re.compile(r"\s*+\{")
_ADVICE = 'Write "a -> b", one name to a line, a "quoted name", or "# a comment".'


def refuse_prose(text: str, statements: list[Statement], builder: Builder) -> None:
    """Refuse words with only spaces between them. A word alone on its line is a vertex."""
    if "{" in text:
        _refuse_unknown_wrapper(text, statements)
    words: defaultdict[int, list[Token]] = defaultdict(list)
    for word in filter(None, map(_bare_word, statements)):
        words[word.line or 0].append(word)
    if not words:
        return
    structured = {token.line for s in statements if not _bare_word(s) for token in _tokens(s)}
    lines = text.split("\n")
    joined = {vertex for edge in builder.edges for vertex in edge.ends}
    for number, bare in words.items():
        line = lines[number - 1].strip()
        if builder.edges and number in structured:
            lone = [word for word in bare if word not in joined and word[1:].isalpha()]
            # As in "Effect of X -> Y", or "Smoking status -> Lung cancer".
            if len(lone) > 1 and line.startswith(f"{lone[0]} ") and ";" not in line:
                raise at_line(number, f"{quote(line)} has words that are on no edge. {_ADVICE}")
            if lone and ";" not in line:
                builder.note("These words beside an edge were read as vertices of their own", *lone)
        elif any(";" not in text[a.start_pos : b.start_pos] for a, b in pairwise(bare)):
            raise at_line(number, f"{quote(line)} is neither an edge nor one name. {_ADVICE}")


def is_quoted(token: str) -> bool:
    return token[0] in '"“'


def _refuse_unknown_wrapper(text: str, statements: list[Statement]) -> None:
    for pair in pairwise(statements):
        match pair:
            case Chain([Token() as word], [], []), Chain([Group()], [], []):
                start = word.start_pos or 0
                if _BRACE.match(text, end := start + len(word)):
                    header = text[text.rfind("\n", 0, start) + 1 : end].strip()
                    message = (
                        f'{quote(header)} is no kind of graph. Write "dag {{" or "digraph {{".'
                    )
                    raise at_line(word.line, message)


def _bare_word(statement: Statement) -> Token | None:
    match statement:
        case Chain([Token() as word], [], []) if not is_quoted(word):
            return word
    return None


def _tokens(statement: Statement) -> Iterator[Token]:
    if isinstance(statement, Setting):
        yield from statement
        return
    for part in (*statement.operands, *statement.arrows):
        if isinstance(part, Group):
            yield from (token for inner in part.statements for token in _tokens(inner))
        else:
            yield part
