"""Adjacency matrices: where the names and the entries are. `codings` says what entries mean."""

from __future__ import annotations

from typing import NamedTuple

from admg.diagram import Diagram
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.messages import at_line, quote
from admg.formats.tabular.cells import MOST_TITLE_ROWS, Row, join, number_in, split
from admg.formats.tabular.codings import GGM, Entry, add_edges
from admg.formats.writing import check_all_observed
from admg.limits import MAX_EDGES, check_limit
from admg.text.spreadsheet import cell_of, text_in


class Layout(NamedTuple):
    """The parts of a table that holds a square matrix."""

    titles: list[Row]
    header: Row | None
    body: list[Row]
    margin: int  # 1 if the rows start with their names

    @property
    def column_names(self) -> list[str]:
        return self.header.cells[-len(self.body) :] if self.header else []

    @property
    def row_names(self) -> list[str]:
        return [row.cells[0] for row in self.body] if self.margin else []

    @property
    def is_labelled(self) -> bool:
        """Whether rows and columns have the same names, as in no edge list."""
        return bool(self.margin) and set(self.row_names) == set(self.column_names)

    @property
    def has_empty_diagonal(self) -> bool:
        return not any(number_in(row.cell(self.margin + i)) for i, row in enumerate(self.body))


def is_likely(rows: list[Row], is_headed_as_list: bool) -> bool:
    """Whether this is a matrix, rather than a short list of edges between numbers."""
    if (layout := layout_of(rows)) is None:
        return False
    is_square = len(layout.body) > 3 or (len(layout.body) > 1 and layout.has_empty_diagonal)
    return layout.is_labelled or (is_square and not is_headed_as_list)


def read(text: str, builder: Builder) -> None:
    read_rows(split(text).rows, builder)


def read_rows(rows: list[Row], builder: Builder) -> None:
    if not rows:
        return
    if (layout := layout_of(rows)) is None:
        raise at_line(rows[0].line, "this is not a square matrix of numbers.")
    builder.skip(row.as_line() for row in layout.titles)
    columns, sources = _names(layout, builder)
    entries = []
    for source, row in zip(sources, layout.body, strict=True):
        cells = row.cells[layout.margin :]
        for cell in set(cells) - {""}:
            if number_in(cell) is None:
                raise at_line(row.line, f"the entry {quote(cell)} of the matrix is not a number.")
        if len(cells) < len(columns) or "" in cells:
            builder.note("Empty cells were read as 0")
        filled = ((v, cell) for v, cell in zip(columns, cells, strict=False) if cell != "0")
        entries += [Entry(row.line, source, v, x) for v, cell in filled if (x := number_in(cell))]
        check_limit(len(entries) // 2, MAX_EDGES, "edges")
    add_edges(entries, builder)


def write(diagram: Diagram) -> str:
    """Return ggm's coding, which for a DAG is the usual 0/1 matrix from row to column."""
    names = [cell_of(vertex) for vertex in diagram.graph.vertices]
    rows: list[list[str | int]] = [["", *names]] if names else []
    rows += ([name, *row] for name, row in zip(names, entries_of(diagram), strict=True))
    return join(diagram.graph, rows)


def entries_of(diagram: Diagram) -> list[list[int]]:
    graph = diagram.graph
    check_all_observed(diagram, "A matrix")
    index = {vertex: i for i, vertex in enumerate(graph.vertices)}
    entries = [[0] * len(index) for _ in index]
    for a, kind, b in graph.edges:
        entries[index[a]][index[b]] += GGM[kind]
        if kind.symmetric:
            entries[index[b]][index[a]] += GGM[kind]
    return entries


def layout_of(rows: list[Row]) -> Layout | None:
    for start in range(min(len(rows), MOST_TITLE_ROWS)):
        first, rest, size = rows[start], rows[start + 1 :], len(rows) - start - 1
        candidates = [(None, rows[start:], 0), (first, rest, 0), (first, rest, 1)]
        if not first.cells[0]:  # the empty corner of a header, which may be all numbers
            candidates.reverse()
        elif number_in(first.cells[0]) is None:
            candidates.append((None, rows[start:], 1))
        for header, body, margin in candidates:
            headed = header is None or len(first.cells) in (size, size + margin)
            if body and headed and _fits(body, margin, ragged=bool(header and margin)):
                return Layout(rows[:start], header, body, margin)
        if len(first.cells) > 1 and number_in(first.cells[-1]) is not None:
            break  # no title ends in a cell that is a number
    return None


def _fits(body: list[Row], margin: int, ragged: bool) -> bool:
    width = len(body) + margin
    if any(len(row.cells) > width or (len(row.cells) < width and not ragged) for row in body):
        return False
    cells = set().union(*(row.cells[margin:] for row in body)) - {""}
    odd = [cell for cell in cells if number_in(cell) is None]
    if len(odd) == 1 and len(body) > 2:  # one typo, which the reader will point out
        return sum(row.cells[margin:].count(odd[0]) for row in body) == 1
    return bool(cells) and not odd


def _names(layout: Layout, builder: Builder) -> tuple[list[str], list[str]]:
    """The names of the columns, and of the rows, which may be in another order."""
    builder.line = (layout.header or layout.body[0]).line
    numbers = [str(i) for i in range(len(layout.body) + 1)]
    if not (given := layout.column_names or layout.row_names):
        builder.note("The matrix has no names, so its vertices were numbered from 1")
    if "" in given or len(set(given)) < len(given):
        raise builder.refusal(
            "this is not a square matrix with a different name for each vertex. "
            "Look for a name that repeats, or a row or a column too many."
        )
    columns = [builder.new_vertex(text_in(cell)) for cell in given or numbers[1:]]
    rows = [text_in(cell) for cell in layout.row_names]
    if set(rows) == set(columns):
        return columns, rows
    if rows not in ([], numbers[:-1], numbers[1:]):
        odd = next(i for i, name in enumerate(rows) if name not in columns or name in rows[:i])
        raise at_line(
            layout.body[odd].line, f"the row {quote(rows[odd])} has no column of its own."
        )
    return columns, columns
