"""Telling words from vertices. Without a `dag { }` wrapper, any sentence fits dagitty's grammar."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from lark import Token

from admg.formats.builder import Builder
from admg.formats.dagitty_syntax import is_quoted
from admg.formats.grammars import Chain, Group, Setting, Statement
from admg.formats.messages import at_line, quote

_HEADING = re.compile(r"(?:title|model|graph|dag|admg|fig|figure|example|edges)[\d_.]*", re.I)
_ADVICE = 'Write "a -> b", one name to a line, a "quoted name", or "# a comment".'


def refuse_prose(text: str, statements: list[Statement], builder: Builder) -> None:
    """Refuse bare words that are a sentence or a title, and note those that might be."""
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
        elif len(bare) > line.count(";") + 1:
            raise at_line(number, f"{quote(line)} is neither an edge nor one name. {_ADVICE}")
    first = _bare_word(statements[0])
    if first and joined and first not in joined and lines[(first.line or 0) - 1].strip() == first:
        _check_title(first, statements[1], lines, builder)


def _check_title(word: Token, following: Statement, lines: list[str], builder: Builder) -> None:
    """A first line of one word that is on no edge is a title or a lone vertex: nothing says which.

    Where it looks like a title it is refused, and elsewhere the user is told.
    """
    number = word.line or 0
    stands_out = [v for v in builder.vertices if v.istitle() and v.isalpha()] == [word]
    is_set_apart = _HEADING.fullmatch(word) or stands_out or not lines[number].strip()
    if is_set_apart and len(word) > 2 and not _bare_word(following):
        raise at_line(
            number,
            f'{quote(word)} may be a title or a vertex. Put "# " before a title, '
            'or ";" after a vertex.',
        )
    builder.note(f'{quote(word)} was read as a vertex. If it is a title, put "# " before it')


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
