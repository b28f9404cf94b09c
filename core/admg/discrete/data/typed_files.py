"""Stata, SPSS and Parquet files, whose columns come with names, types and labels."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Mapping
from typing import Any

import pandas as pd

from admg.discrete.data.columns import clean
from admg.discrete.data.tables import Table
from admg.discrete.sizes import MAX_COLUMNS, MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, check_size


def _stata(content: bytes) -> Table:
    """pandas keeps value labels in the order of their codes, and takes .a to .z as missing."""
    try:
        frame, notes = pd.read_stata(io.BytesIO(content), convert_dates=False), []
    except ValueError:  # if the cause is not the labels, the next call fails too
        frame = pd.read_stata(io.BytesIO(content), convert_dates=False, convert_categoricals=False)
        notes = ["Two values of a variable share a label, so codes were read in place of labels."]
    _check_shape(*frame.shape)
    return Table(frame, notes)


def _spss(content: bytes) -> Table:
    """`pd.read_spss` would want a file on disk, and would sort the labels by their spelling."""
    import pyreadstat

    _, about = pyreadstat.read_sav(io.BytesIO(content), metadataonly=True)
    row_bytes = sum(about.variable_storage_width.values())
    _check_shape(about.number_rows or 0, len(about.column_names), row_bytes)
    # A file need not state its number of rows.
    most = min(MAX_SHEET_CELLS // len(about.column_names), MAX_WORKBOOK_BYTES // row_bytes) + 1
    frame, _ = pyreadstat.read_sav(
        io.BytesIO(content), row_limit=about.number_rows or most, disable_datetime_conversion=True
    )
    _check_shape(len(frame), len(frame.columns), row_bytes)
    for name, labels in about.variable_value_labels.items():
        frame[name] = _labelled(frame[name], labels)
    return Table(frame)


def _labelled(column: pd.Series, labels: Mapping[Any, str]) -> pd.Series:
    """Labels in place of codes. Codes that are numbers give the order."""
    codes, values = pd.factorize(column, sort=True)
    times = Counter(labels.values())
    names = {v: text if times[text] == 1 else f"{text} ({clean(v)})" for v, text in labels.items()}
    categories = pd.Index([names.get(value, value) for value in values], dtype=object)
    labelled = pd.Series(pd.Categorical.from_codes(codes, categories, ordered=True))
    return labelled if pd.api.types.is_numeric_dtype(column) else labelled.astype(object)


def _parquet(content: bytes) -> Table:
    import pyarrow.parquet

    about = pyarrow.parquet.read_metadata(io.BytesIO(content))
    groups = [about.row_group(i) for i in range(about.num_row_groups)]
    # A list in a cell holds any number of values.
    values = sum(g.column(j).num_values for g in groups for j in range(g.num_columns))
    check_size("The table", values, "cells", MAX_SHEET_CELLS)
    _check_shape(about.num_rows, about.num_columns)
    unpacked = sum(group.total_byte_size for group in groups)
    check_size("The table", unpacked, "bytes unpacked", MAX_WORKBOOK_BYTES)
    # As dictionaries, texts are held once, however many rows have them.
    frame = pd.read_parquet(io.BytesIO(content), "pyarrow", read_dictionary=about.schema.names)
    # Unless pandas wrote it from a Categorical, a dictionary may be in the order of the rows.
    written = (about.schema.to_arrow_schema().pandas_metadata or {}).get("columns", [])
    chosen = {column["name"] for column in written if column["pandas_type"] == "categorical"}
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    for name, column in frame.select_dtypes("category").items():
        if name not in chosen and not column.cat.ordered:
            frame[name] = column.astype(object)
    return Table(frame)


def _check_shape(rows: int, columns: int, row_bytes: int = 0) -> None:
    check_size("The table", columns, "columns", MAX_COLUMNS)
    check_size("The table", rows * columns, "cells", MAX_SHEET_CELLS)
    check_size("The table", rows * row_bytes, "bytes unpacked", MAX_WORKBOOK_BYTES)


READERS = {"dta": _stata, "sav": _spss, "parquet": _parquet}
