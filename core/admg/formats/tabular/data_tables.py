"""Telling a table of data from the tables that hold graphs, without loading pandas."""

from __future__ import annotations

import re
from itertools import dropwhile

from admg.errors import AdmgError
from admg.formats.tabular import cells, edgelist, matrix
from admg.text.decoding import decode

_BYTES_LOOKED_AT = 100_000
_NOT_ASCII = bytes(range(128, 256))
_COUNTS = ("count", "freq", "n")
_GRAPH_SIGN = re.compile(r"->|<-|--|[→←↔{~]|\[\w+(?:[=,]|$)| @-?\d|^<[?\w]")


def data_header(content: bytes) -> list[str]:
    """Return the names of the columns if a file looks like a table of data, or else none.

    Data has a header over rows in which values recur, and is no edge list or adjacency matrix.
    A table that is headed as an edge list is data if it has counts, or if most of its rows repeat.

    >>> data_header(b"a,b\\nyes,no\\nyes,yes"), data_header(b"a,b\\na,c\\nb,c")
    (['a', 'b'], [])
    """
    start = content[:_BYTES_LOOKED_AT]
    if len(start) < len(content) and b"\0" not in start:  # which UTF-16 would have
        start = start.rstrip(_NOT_ASCII)  # half a character of UTF-8 would spoil the whole
    try:
        table = cells.split(decode(start).replace("\r", "\n"))
    except AdmgError:
        return []
    rows = list(dropwhile(lambda row: len(row.cells) < 2, table.rows))
    square = matrix.layout_of(table.rows)
    if len(rows) < 3 or (square and (square.is_labelled or square.has_empty_diagonal)):
        return []
    header, *body = rows
    if edgelist.has_header(table.rows):  # data may be headed "parent,child" too
        repeats = len(body) > 2 * len({tuple(row.cells) for row in body})
        counted = any(name.lower() in _COUNTS for name in header.cells)
        return header.cells if repeats or counted else []
    top = " ".join(row.as_line().text for row in table.rows[: -len(body)])
    if edgelist.is_chained(header, body) or _GRAPH_SIGN.search(top):
        return []
    if table.delimiter == " ":  # which prose has too
        is_regular = len({len(row.cells) for row in body[:50]}) == 1
    else:
        is_regular = 2 * sum(len(row.cells) > 1 for row in body) > len(body)
    columns = range(len(body[0].cells))
    recurs = any(len({row.cell(i) for row in body}) < len(body) for i in columns)
    return header.cells if is_regular and recurs else []
