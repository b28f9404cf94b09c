"""Text as numbered lines, for the formats that have one item to a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from admg.limits import MAX_STATEMENTS, check_limit

# "#" starts a comment only before a space, so that a name such as #rooms is never skipped.
COMMENT = r"(?:(?<!#)#++(?=\s|$)|//)[^\n]*"
# A word may be in any script, but arrows, dashes and typographic quotes end it.
LETTER = r"[^\x00-\xa0\s\u2010-\u2027\u2190-\u21ff\u27f5-\u27ff\ufeff]"
_FILLED = re.compile(rf"^[^\S\n]*+(?!{COMMENT})\S.*", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str


def filled_lines(text: str) -> list[Line]:
    """The lines that are neither blank nor comments."""
    lines = first_lines(text, MAX_STATEMENTS + 1)
    check_limit(len(lines), MAX_STATEMENTS, "lines")
    return lines


def first_lines(text: str, count: int) -> list[Line]:
    return [Line(number, match[0]) for number, match in islice(numbered(_FILLED, text), count)]


def numbered(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line on which it starts."""
    line, position = 1, 0
    for match in pattern.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        yield line, match


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
