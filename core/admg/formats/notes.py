"""Giving a reader's notes to a program that asked only for the graph."""

from __future__ import annotations

import warnings

from admg.diagram import Diagram
from admg.graph import Graph


class ReadingWarning(UserWarning):
    """A reader chose among readings, or left something out."""


def observed_with_warnings(diagram: Diagram) -> Graph:
    """Warn of each note, at the line that called the function that calls this one."""
    for note in diagram.notes:
        warnings.warn(note, ReadingWarning, stacklevel=3)
    return diagram.observed
