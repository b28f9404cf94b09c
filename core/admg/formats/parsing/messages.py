"""Refusals and notes: their parts, and notes as Python warnings."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from admg.diagram import Diagram
from admg.errors import AdmgError
from admg.graph import Graph

SECOND_GRAPH = "a second graph begins. Give one at a time."
_LONGEST_QUOTE = 60
_MOST_LISTED = 8


class ReadingWarning(UserWarning):
    """A reader chose among readings, or left something out."""


def observed_with_warnings(diagram: Diagram) -> Graph:
    """Warn of each note, at the line that called the function that calls this one."""
    for note in diagram.notes:
        warnings.warn(note, ReadingWarning, stacklevel=3)
    return diagram.observed


def at_line(line: int | None, message: object) -> AdmgError:
    return AdmgError(str(message) if line is None else f"line {line}: {message}")


def quote(text: str) -> str:
    """A piece of the input, short and on one line."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def some(items: Iterable[str]) -> str:
    """List the first few.

    >>> some("abcdefghij")
    'a, b, c, d, e, f, g, h and 2 more'
    """
    listed = list(items)
    more = len(listed) - _MOST_LISTED
    return ", ".join(listed[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def how_to_choose(*readings: str) -> str:
    """Someone who pastes a text has no option to give, so the text itself can say it."""
    lines = " or ".join(f'"# format: {reading}"' for reading in readings)
    return f"put the line {lines} at the top, or give that name as the format"
