"""Text made safe for a spreadsheet, which would run a cell that starts like a formula."""

from __future__ import annotations

import re

_FORMULA = re.compile(r"'*+\s*+[=+@{-]")


def cell_of(text: str) -> str:
    """An apostrophe in front keeps it text."""
    return f"'{text}" if _FORMULA.match(text) else text


def text_in(cell: str) -> str:
    """The inverse of `cell_of`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
