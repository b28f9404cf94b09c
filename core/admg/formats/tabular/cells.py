"""Text as rows of cells, and back, for edge lists and matrices."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from admg.formats.parsing.lines import Line, filled_lines
from admg.formats.parsing.messages import at_line
from admg.formats.writing import check_names
from admg.graph import Graph
from admg.names import remembered
from admg.text.separator import find_separator

MOST_TITLE_ROWS = 10
_DELIMITERS = "\t;,"  # in a tie the comma loses, as it may be a decimal one
_QUOTED = re.compile(r'"[^"]*+"')
_TRUTH = {"true": 1.0, "false": 0.0}


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def as_line(self) -> Line:
        return Line(self.line, " ".join(filter(None, self.cells)))


class Table(NamedTuple):
    """The rows that are not empty, without the empty cells at their ends."""

    rows: list[Row]
    delimiter: str
    is_spaced: bool  # whether spaces follow the delimiters, as in a sentence


def split(text: str) -> Table:
    lines = filled_lines(text)
    sample = [_QUOTED.sub("x", line.text).strip(" ") for line in lines[:50]]
    signs = "".join(sign for sign in _DELIMITERS if any(sign in line for line in sample))
    delimiter = find_separator([line.replace(" ", "") for line in sample], signs) if signs else " "
    reader = csv.reader(
        (line.text + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True
    )
    rows, taken = [], 0
    try:
        for cells in reader:
            if trimmed := _trimmed(cells):
                rows.append(Row(lines[taken].number, trimmed))
            taken = reader.line_num
    except csv.Error as error:
        raise at_line(lines[taken].number, f"this is not a row of a table: {error}.") from None
    # A spreadsheet saves the empty columns to the left of a table.
    if margin := min((next(i for i, c in enumerate(row.cells) if c) for row in rows), default=0):
        rows = [Row(row.line, row.cells[margin:]) for row in rows]
    return Table(rows, delimiter, any(f"{delimiter} " in line for line in sample))


def join(graph: Graph, rows: Iterable[Sequence[str | int]]) -> str:
    """Return CSV in which the graph's names stay text."""
    check_names(graph, lambda v: v != v.strip(), "CSV", "a name has no space at either end")
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    return output.getvalue()


@remembered
def number_in(cell: str) -> float | None:
    """The value of a cell that holds a number or a truth value."""
    spelled = cell.lower().replace(",", ".").replace("−", "-")
    if re.fullmatch(r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:e[+-]?\d++)?", spelled):
        return float(spelled)
    return _TRUTH.get(spelled)


def _trimmed(cells: list[str]) -> list[str]:
    trimmed = [cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
