"""Reading CSV, TSV and Excel files as people save them."""

from __future__ import annotations

import csv
import io
import os
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from admg.discrete.columns import clean
from admg.discrete.factors import Flags
from admg.discrete.sizes import MAX_WORKBOOK_BYTES, check_size
from admg.discrete.tables import Table
from admg.errors import AdmgError

SEPARATORS = ",;\t|"
MAX_COLUMNS = 20_000
MAX_SHEET_CELLS = 50_000_000
_SAMPLE = 200
_RESAVE = 'Save it as "CSV UTF-8" or as .xlsx.'
_Rows = Sequence[Sequence[str]]


def read_table(source: str | os.PathLike[str] | bytes, name: str = "") -> Table:
    r"""Read a table from a path, or from the bytes of a file. `name` is for messages.

    Text is UTF-8. The separator and the header are found, and empty rows are left out.

    >>> table = read_table(b"Survey\n\nsmokes;coughs;Freq\nno;no;40\nyes;yes;12\n")
    >>> table.columns, len(table)
    (('smokes', 'coughs'), 2)
    """
    if not isinstance(source, bytes):
        name = name or Path(source).name
        try:
            source = Path(source).read_bytes()
        except OSError as error:
            raise AdmgError(f'Cannot read "{error.filename}": {error.strerror}.') from None
    try:
        header, body, notes = (_workbook if source.startswith(b"PK\3\4") else _text)(source)
        return _table(header, body, notes)
    except UnicodeDecodeError:
        problem = f"The file is neither UTF-8 text nor an .xlsx workbook. {_RESAVE}"
    except AdmgError as error:
        problem = str(error)
    raise AdmgError(f"{name}: {problem}" if name else problem)


def _text(source: bytes) -> tuple[list[str], pd.DataFrame, list[str]]:
    if b"\0" in source:
        raise AdmgError(f"The file is not UTF-8 text: it has null bytes. {_RESAVE}")
    stream = io.TextIOWrapper(io.BytesIO(source), encoding="utf-8-sig")
    lines = list(islice(stream, _SAMPLE))
    try:
        separator = _separator(lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        sample = [(row, reader.line_num) for row in reader]
    except csv.Error:
        raise AdmgError(
            "The file is not a table: a field is too long, or a quote is open."
        ) from None
    at, header, notes = _header([row for row, _ in sample])
    width = max(len(header), *(len(row) for row, _ in sample[at:]))
    check_size("The table", width, "columns", MAX_COLUMNS)
    check_size("The table", width * source.count(b"\n"), "cells", MAX_SHEET_CELLS + 2 * len(source))
    skipped = sample[at][1]
    stream.seek(0)
    stream.read(sum(map(len, lines[:skipped])))
    try:
        body = pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=range(width),
            dtype=object,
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
    return header, body.iloc[:, :named], notes


def _too_wide(where: str) -> AdmgError:
    return AdmgError(
        f"{where} has more fields than the header. Put quotes around values that hold a separator."
    )


def _separator(lines: list[str]) -> str:
    """The separator that splits the most lines into the same number of fields."""

    def evidence(separator: str) -> tuple[int, int]:
        rows = csv.reader(
            map(str.strip, lines) if separator == " " else lines,
            delimiter=separator,
            skipinitialspace=True,
        )
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((times, width) for width, times in widths.items()), default=(0, 0))

    best, filled = max(SEPARATORS, key=evidence), sum(1 for line in lines if line.strip())
    # Spaces are also found inside values, so they count only where nothing else splits the lines.
    spaced = evidence(best)[0] <= filled // 4 and evidence(" ")[0] >= max(2, filled - 3)
    return " " if spaced else best


def _workbook(source: bytes) -> tuple[list[str], pd.DataFrame, list[str]]:
    import openpyxl

    sheets: dict[str, list[list[str]]] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive, warnings.catch_warnings():
            unpacked = sum(entry.file_size for entry in archive.infolist())
            check_size("The workbook", unpacked, "bytes unpacked", MAX_WORKBOOK_BYTES)
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(source), read_only=True, data_only=True)
            width = height = 0
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                for row in sheet.iter_rows(values_only=True):
                    if any(value is not None for value in row):
                        width, height = max(width, len(row)), height + 1
                        check_size("The workbook", width * height, "or more cells", MAX_SHEET_CELLS)
                        texts = ["" if value is None else str(value) for value in row]
                        sheets.setdefault(sheet.title, []).append(texts)
    except AdmgError:
        raise
    except Exception:  # a damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl
        raise AdmgError("The file is not an .xlsx workbook, or it is damaged.") from None
    title = max(sheets, key=lambda title: sum(map(len, sheets[title])), default="")
    rows = sheets.get(title, [])
    at, header, notes = _header(rows[:_SAMPLE])
    if len(sheets) > 1:
        notes.append(f'Of the workbook\'s {len(sheets)} sheets, the largest was read: "{title}".')
    body = pd.DataFrame(rows[at + 1 :]).reindex(columns=range(len(header)))
    return header, body, notes


def _header(rows: _Rows) -> tuple[int, list[str], list[str]]:
    """Find the header: the first row that is about as full as the data. Return its place too."""
    filled = {i: sum(1 for cell in row if cell.strip()) for i, row in enumerate(rows)}
    filled = {i: n for i, n in filled.items() if n and not _is_comment(rows, i)}
    if len(filled) < 2:
        raise AdmgError("The table needs a row of names, and at least one row of data.")
    usual = sorted(filled.values())[len(filled) * 3 // 4]
    full = [
        i for i, n in filled.items() if n + (not rows[i][0].strip()) >= usual or n > usual * 0.7
    ]
    full = [i for i in full if filled[i] >= min(2, usual) or not rows[i][0].strip()] or [*filled]
    at = full[1] if len(full) > 2 and _is_title(rows, *full[:2]) else full[0]
    header = [clean(cell) for cell in rows[at]]
    if len(full) > 1 and _lacks_corner(header, [rows[i] for i in full[1:]]):
        header.insert(0, "")
    above = sum(1 for row in rows[:at] if any(map(str.strip, row)))
    lines = "line above the header was" if above == 1 else "lines above the header were"
    return at, header, [f"{above} {lines} left out."] if above else []


def _is_title(rows: _Rows, first: int, second: int) -> bool:
    """Whether the first full row stands apart, above one whose cells are words that never recur."""
    names = {cell.strip() for cell in rows[second]} - {""}
    below = {cell.strip() for row in rows[second + 1 :] for cell in row}
    words = all(any(map(str.isalpha, name)) for name in names)
    apart = second > first + 1 and any(map(str.strip, rows[second + 1]))
    return apart and words and not names & below


def _is_comment(rows: _Rows, at: int) -> bool:
    """Whether the row is in an opening run of remarks that start with `# `."""
    return all(above and above[0].startswith("# ") for above in rows[: at + 1])


def _lacks_corner(header: Sequence[str], data: _Rows) -> bool:
    """R writes row names with no field for them in the header."""
    longer = all(len(row) == len(header) + 1 and row[-1].strip() for row in data)
    return longer and len({row[0] for row in data}) == len(data)


def _table(header: list[str], body: pd.DataFrame, notes: list[str]) -> Table:
    # Each distinct value is then held once, which also keeps a table small on its way to a worker.
    coded = (pd.factorize(column) for _, column in body.items())
    body = pd.DataFrame(dict(enumerate(pd.Categorical.from_codes(*pair) for pair in coded)))
    empty, again = _rows_that_read(body, [""] * len(header)), _rows_that_read(body, header)
    # Files that were joined end to end repeat their header. Names such as 1 and 2 are also values.
    if again.any() and any(map(str.isalpha, "".join(header))) and len(header) > 1:
        notes.append("Rows that repeat the header were left out.")
        empty |= again
    if empty.all():
        raise AdmgError("The table has a header, but no rows of data.")
    body = body[~empty] if empty.any() else body
    return Table(body.set_axis(header, axis=1), notes, from_file=True)


def _rows_that_read(body: pd.DataFrame, texts: Sequence[str]) -> Flags:
    found = np.ones(len(body), bool)
    for (_, column), text in zip(body.items(), texts, strict=True):
        same = [value.strip() == text for value in column.cat.categories.tolist()]
        found &= np.array([*same, not text])[column.cat.codes.to_numpy()]
        if not found.any():
            break
    return found
