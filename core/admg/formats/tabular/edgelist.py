"""Edge lists: a row for each edge, with or without a header and a column of kinds."""

from __future__ import annotations

import re
from itertools import chain
from typing import NamedTuple

from admg.diagram import Diagram
from admg.edges import Kind
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.messages import at_line, quote
from admg.formats.properties import KIND_KEYS, KIND_WORDS
from admg.formats.tabular.cells import MOST_TITLE_ROWS, Row, Table, join, number_in, split
from admg.formats.writing import mark_of
from admg.text.spreadsheet import cell_of, text_in

HEADER = ("from", "to", "kind")
# Words, not arrows: a spreadsheet would take "->" for a formula.
_WRITTEN = {kind: kind.name.lower() for kind in Kind}
_LONE = "vertex"
_ENDS = (
    *(("from", "to"), ("source", "target"), ("cause", "effect"), ("parent", "child")),
    *(("tail", "head"), ("src", "dst"), ("source", "destination"), ("origin", "destination")),
    *(("node1", "node2"), ("vertex1", "vertex2"), ("variable1", "variable2")),
    *(("nodea", "nodeb"), ("startnode", "endnode"), ("source", "sink")),
)
_KIND_COLUMNS = {*KIND_KEYS, "edge", "edgekind", "arrow", "direction", "interaction"}
_MARKS = re.compile(r"[<o@-]?-++[>o@]?")
_NAME_THE_COLUMNS = 'If it is an edge list, head two of its columns "from" and "to".'


class _Columns(NamedTuple):
    source: int
    target: int
    kind: int | None


def has_header(rows: list[Row], within: int = MOST_TITLE_ROWS) -> bool:
    return _header(rows, within) is not None


def is_likely(table: Table) -> bool:
    """Whether rows without a header are a table at all, rather than a sentence or plain text."""
    filled = [row for row in table.rows if len(row.cells) > 1]
    if table.delimiter == " " or len(filled) < 2:
        return False
    if table.delimiter == ",":
        return True
    # Plain text also has semicolons and tabs: "a; b" may be on its way to "a; b -> c".
    body = [row for row in table.rows if row.line >= filled[0].line]
    return not table.is_spaced and len({len(row.cells) for row in body}) == 1


def read(text: str, builder: Builder) -> None:
    read_rows(split(text).rows, builder)


def read_rows(rows: list[Row], builder: Builder) -> None:
    if header := _header(rows):
        start, columns = header
        titles, names, body = rows[:start], rows[start], rows[start + 1 :]
    else:
        start = next((i for i, row in enumerate(rows) if len(row.cells) > 1), 0)
        titles, names, body = rows[:start], Row(0, []), rows[start:]
        columns = _guess_columns(body, builder)
    builder.skip(row.as_line() for row in titles)
    extra = {i for row in body for i, cell in enumerate(row.cells) if cell} - set(columns)
    for i in sorted(extra):
        builder.note("These columns were left out", quote(names.cell(i) or f"column {i + 1}"))
    for row in body:
        builder.line = row.line
        if row.cells == names.cells:
            builder.note("The header is repeated, and was read once")
        else:
            _row(row, columns, builder)


def write(diagram: Diagram) -> str:
    rows = [(cell_of(a), cell_of(b), kind) for a, b, kind in rows_of(diagram)]
    return join(diagram.graph, [HEADER, *rows])


def rows_of(diagram: Diagram) -> list[tuple[str, str, str]]:
    """A row for each edge, and one without a "to" for each hidden, selected or lone vertex."""
    graph = diagram.graph
    return [
        *((a, b, _WRITTEN[kind]) for a, kind, b in graph.edges),
        *((v, "", mark) for v in graph.vertices if (mark := mark_of(diagram, v))),
        *((v, "", _LONE) for v in graph.lone_vertices if not mark_of(diagram, v)),
    ]


def _row(row: Row, columns: _Columns, builder: Builder) -> None:
    a, b = text_in(row.cell(columns.source)), text_in(row.cell(columns.target))
    kind = text_in(row.cell(columns.kind)).lower()
    if a and b:
        if kind and kind not in KIND_WORDS and not _MARKS.fullmatch(kind):
            raise builder.refusal(
                f"{quote(kind)} is not a kind of edge. Write {', '.join(_WRITTEN.values())} or "
                "an arrow, or give the column another heading."
            )
        known = len(builder.edges)
        edge = builder.arrow(a, kind or "->", b, KIND_WORDS)
        if len(builder.edges) == known:
            builder.note("These edges are in more than one row, and were read once", str(edge))
    elif a and kind == _LONE:
        builder.vertex(a)
    elif a and kind == "latent":
        builder.hidden.add(builder.vertex(a))
    elif a and kind == "selected":
        builder.selected.add(builder.vertex(a))
    elif a and not any(row.cells[columns.source + 1 :]) and " " not in a:
        builder.note("Rows with one name were read as vertices", builder.vertex(a))
    else:
        raise builder.refusal(
            f"{quote(row.as_line().text)} lacks an end of its edge. "
            f'For a lone vertex, write "{_LONE}" in a column headed "kind".'
        )


def _header(rows: list[Row], within: int = MOST_TITLE_ROWS) -> tuple[int, _Columns] | None:
    for i, row in enumerate(rows[:within]):
        words = [re.sub(r"[\W_]", "", cell.lower()) for cell in row.cells[:100]]
        # "from_node" and "source_id" are "from" and "source".
        short = [re.sub(r"(?:node|vertex|variable|var|id|name)$", "", word) for word in words]
        for names in (words, short):
            for source, target in _ENDS:
                if source in names and target in names:
                    ends = names.index(source), names.index(target)
                    return i, _Columns(*ends, _kind_column(words, ends, rows[i + 1 :]))
        if {"v", "w", "e"} <= set(words):  # dagitty's edges(), unless these are vertices
            columns = _Columns(*map(words.index, "vwe"))
            kinds = (text_in(below.cell(columns.kind)) for below in rows[i + 1 : i + 2])
            if all(map(_MARKS.fullmatch, kinds)):
                return i, columns
        if len(row.cells) > 1 and i + 1 < len(rows) and is_chained(row, rows[i + 1 :]):
            return None
    return None


def is_chained(row: Row, below: list[Row]) -> bool:
    """A row whose names come again is an edge, so no row below it is the header."""
    names = set(row.cells[:2]) - {""}
    return any(names.intersection(other.cells[:2]) for other in below)


def _kind_column(words: list[str], ends: tuple[int, ...], body: list[Row]) -> int | None:
    """The column that is headed as one of kinds, or else one that holds kinds."""
    width = min(100, max((len(row.cells) for row in body), default=0))
    for column in sorted(range(width), key=lambda i: words[i : i + 1] != ["kind"]):
        if column not in ends:
            cells = {text_in(row.cell(column)).lower() for row in body} - {""}
            headed = column < len(words) and words[column] in _KIND_COLUMNS
            if headed or any(
                c in KIND_WORDS or (len(c) > 1 and _MARKS.fullmatch(c)) for c in cells
            ):
                return column
    return None


def _guess_columns(body: list[Row], builder: Builder) -> _Columns:
    """Without a header, refuse what may as well be data or prose."""
    if not body:
        raise at_line(1, "the edge list has no rows.")
    kind = _kind_column([], (0,), body)
    columns = _Columns(0, 2 if kind == 1 else 1, kind)
    for row in body:
        others = [cell for i, cell in enumerate(row.cells) if cell and i not in columns]
        is_prose = any(len(cell.split()) > 4 or cell[-1:] in ("!", "?", ".") for cell in row.cells)
        if is_prose or len(others) > 2 or any(number_in(cell) is None for cell in others):
            raise at_line(
                row.line,
                f"{quote(row.as_line().text)} is a row of neither an edge list nor a square "
                f"matrix. {_NAME_THE_COLUMNS}",
            )
    pairs = [(row.cell(0), row.cell(columns.target)) for row in body]
    numeric = [all(number_in(cell) is not None for cell in pair) for pair in pairs]
    if len(pairs) > 2 * len(set(pairs)) + 1 or (len(pairs) > 2 and all(numeric[1:]) > numeric[0]):
        raise at_line(body[0].line, f"this looks like a table of data. {_NAME_THE_COLUMNS}")
    is_worded = all(len(name) > 2 and name[:3].isalpha() for name in pairs[0])
    if len(pairs) > 2 and is_worded and set(pairs[0]).isdisjoint(chain(*pairs[1:])):
        raise at_line(
            body[0].line,
            f"{quote(', '.join(pairs[0]))} may be a header or an edge. "
            'Write "from,to" in its place if it is a header, or above it if it is an edge.',
        )
    builder.note(
        f"No header was recognized, so the first row, {quote(', '.join(pairs[0]))}, "
        "was read as an edge like the others, from the first name to the second"
    )
    return columns
