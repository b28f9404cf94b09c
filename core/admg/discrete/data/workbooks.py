"""Excel workbooks: their sheets, and their merged cells."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from admg.discrete.data.headers import SAMPLE, find_header, rows_under
from admg.discrete.data.tables import Table
from admg.discrete.sizes import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, check_size
from admg.errors import AdmgError

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+)([0-9]+):[A-Z]+([0-9]+)""")


class Sheet(NamedTuple):
    """`merged` has the first column, the first row and the row past the last of each range."""

    name: str
    visible: bool
    rows: Iterable[Sequence[object]]
    merged: Iterable[tuple[int, int, int]]


def table_of(sheets: Iterable[Sheet], chosen: str | None) -> Table:
    """The table on the chosen sheet, or else on the largest one that is visible."""
    filled: dict[str, list[list[str]]] = {}
    visible, cells = [], 0
    for sheet in sheets:
        if rows := _texts(sheet, cells):
            filled[sheet.name] = rows
            cells += len(rows) * max(map(len, rows))
            if sheet.visible:
                visible.append(sheet.name)
    if not filled:
        raise AdmgError("The workbook is empty.")
    listed = "The sheets with data are " + ", ".join(f'"{name}"' for name in filled) + "."
    if chosen is None:
        chosen = max(visible or filled, key=lambda name: sum(map(len, filled[name])))
    if chosen not in filled:
        raise AdmgError(f'There is no table on a sheet "{chosen}". {listed}')
    rows = filled[chosen]
    try:
        at, header, notes = find_header(rows[:SAMPLE])
        body = pd.DataFrame(rows[at + 1 :], dtype=object).reindex(columns=range(len(header)))
        frame, remarks = rows_under(header, body)
    except AdmgError as error:
        raise AdmgError(f'Sheet "{chosen}": {error} {listed}') from None
    if len(filled) > 1 or not visible:
        kind = "sheet" if chosen in visible else "hidden sheet"
        notes.append(f'The {kind} "{chosen}" was read. {listed}')
    return Table(frame, notes + remarks, from_file=True, sheets=filled, sheet=chosen)


def _texts(sheet: Sheet, cells_before: int) -> list[list[str]]:
    """The rows that hold something. A merged cell gives its value to each row that it spans."""

    def check(cells: int) -> None:
        check_size("The workbook", cells_before + cells, "or more cells", MAX_SHEET_CELLS)

    rows: dict[int, list[str]] = {}
    width = 0
    for i, row in enumerate(sheet.rows):
        if any(value not in (None, "") for value in row):
            rows[i] = ["" if value is None else str(value) for value in row]
            width = max(width, len(row))
            check(width * len(rows))
    merged = [(j, top, end) for j, top, end in sheet.merged if any(rows.get(top, [])[j : j + 1])]
    check(sum(max(0, end - top) for _, top, end in merged))
    check(width * max((end for _, _, end in merged), default=0))
    for j, top, end in merged:
        for i in range(top + 1, end):
            below = rows.setdefault(i, [])
            below += [""] * (j + 1 - len(below))
            below[j] = rows[top][j]
    return [rows[i] for i in sorted(rows)]


def _xlsx(content: bytes) -> Iterator[Sheet]:
    import openpyxl
    from openpyxl.utils import column_index_from_string

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    check_size("The workbook", unpacked, "bytes unpacked", MAX_WORKBOOK_BYTES)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        # openpyxl lists merged cells only where it holds an object for every cell of the sheet.
        with sheet._get_source() as xml:  # type: ignore[attr-defined]  # noqa: SLF001
            merged = [
                (column_index_from_string(column.decode()) - 1, int(top) - 1, int(bottom))
                for column, top, bottom in _MERGED.findall(xml.read())
            ]
        rows = sheet.iter_rows(values_only=True)
        yield Sheet(sheet.title, sheet.sheet_state == "visible", rows, merged)


def _xls(content: bytes) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    with pd.ExcelFile(book) as file:
        for name in book.sheet_names():
            sheet = book.sheet_by_name(name)
            cells = pd.read_excel(file, name, header=None, dtype=object, na_filter=False)
            merged = [(j, top, end) for top, end, j, _ in sheet.merged_cells]
            yield Sheet(name, not sheet.visibility, cells.fillna("").to_numpy().tolist(), merged)
            book.unload_sheet(name)


READERS = {"xlsx": _xlsx, "xls": _xls}
