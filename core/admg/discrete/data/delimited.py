"""CSV, TSV and other text with a separator between its fields."""

from __future__ import annotations

import csv
import io
import re
from itertools import islice

import pandas as pd

from admg.discrete.data.columns import clean
from admg.discrete.data.headers import SAMPLE, find_header, refuse_ftable, rows_under
from admg.discrete.data.tables import Table
from admg.discrete.sizes import MAX_COLUMNS, MAX_SHEET_CELLS, check_size
from admg.errors import AdmgError
from admg.text.decoding import decode
from admg.text.separator import find_separator

SEPARATORS = ",;\t|"
_CONVERTED = frozenset({"true", "false", "inf", "infinity", "nan"})


def read(content: bytes) -> Table:
    # pandas parses UTF-8, and a StringIO would take four bytes for each character.
    source = decode(content).encode()
    if b"\r" in source:
        source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    stream = io.BytesIO(source)
    lines = [line.decode() for line in islice(stream, SAMPLE)]
    try:
        separator = find_separator(lines, SEPARATORS)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        sample = [(row, reader.line_num) for row in reader]
    except csv.Error:
        raise AdmgError(
            "The file is not a table: a field is too long, or a quote is open."
        ) from None
    rows = [row for row, _ in sample]
    if separator == " " or all(len(row) < 2 for row in rows):
        refuse_ftable([re.split(" +", line.rstrip()) for line in lines])
    at, header, notes = find_header(rows, tabs=separator == "\t")
    width = max(len(header), *map(len, rows[at:]))
    check_size("The table", width, "columns", MAX_COLUMNS)
    check_size("The table", width * source.count(b"\n"), "cells", MAX_SHEET_CELLS + 2 * len(source))
    skipped = sample[at][1]
    stream.seek(len("".join(lines[:skipped]).encode()))
    try:
        body = pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=range(width),
            dtype={j: _dtype(rows[at + 1 :], j) for j in range(width)},
            na_filter=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line ([0-9]+)", str(error)):
            raise _too_wide(f"Line {int(line[1]) + skipped:,}") from None
        raise AdmgError("A quote is opened and never closed.") from None
    named = len(header)
    if any(clean(value) for i in range(named, width) for value in body[i].dropna().unique()):
        raise _too_wide("Some row")
    frame, remarks = rows_under(header, body.iloc[:, :named])
    return Table(frame, notes + remarks, from_file=True)


def _dtype(rows: list[list[str]], j: int) -> str:
    """A few words are read fastest as categories, but pandas may convert numbers read so."""
    values = {row[j].casefold() for row in rows if j < len(row)} - _CONVERTED
    return "category" if len(values) <= 20 and any(map(str.isalpha, values)) else "object"


def _too_wide(where: str) -> AdmgError:
    return AdmgError(
        f"{where} has more fields than the header. Put quotes around values that hold a separator."
    )
