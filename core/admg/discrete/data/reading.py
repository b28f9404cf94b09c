"""Reading a file of data, in whichever format its first bytes say it is."""

from __future__ import annotations

import os
import re
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from admg.errors import AdmgError

if TYPE_CHECKING:
    from admg.discrete.data.tables import Table


class _Format(NamedTuple):
    name: str
    signature: bytes
    package: str


_BINARY = {
    "xlsx": _Format("an .xlsx workbook", rb"PK\x03\x04", "openpyxl"),
    "xls": _Format("an .xls workbook", rb"\xd0\xcf\x11\xe0", "xlrd"),
    # Before Stata 13, a file starts with its version, its byte order and a 1.
    "dta": _Format("a Stata file", rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01", "pandas"),
    "sav": _Format("an SPSS file", rb"\$FL[23]", "pyreadstat"),
    "parquet": _Format("a Parquet file", rb"PAR1\x15", "pyarrow"),
}


def read_table(
    source: str | os.PathLike[str] | bytes, name: str = "", *, sheet: str | None = None
) -> Table:
    r"""Read a table from a path, or from the bytes of a file. `name` is for messages.

    The file is delimited text, an Excel workbook, or a Stata, SPSS or Parquet file. Of a workbook,
    `sheet` is read, or else the largest sheet that is visible.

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
        return _read(source, sheet)
    except AdmgError as error:
        raise AdmgError(f"{name}: {error}" if name else str(error)) from None


def is_table_file(content: bytes) -> bool:
    """Say whether a file starts as .xlsx, .xls, Stata, SPSS or Parquet files do. Loads no pandas.

    >>> is_table_file(b"<stata_dta><header>"), is_table_file(b"a -> b")
    (True, False)
    """
    return _binary_format(content) is not None


def _binary_format(content: bytes) -> str | None:
    return next((key for key, form in _BINARY.items() if re.match(form.signature, content)), None)


def _read(content: bytes, sheet: str | None) -> Table:
    from admg.discrete.data import delimited, typed_files, workbooks

    key = _binary_format(content)
    if sheet is not None and key not in workbooks.READERS:
        raise AdmgError(f'The file is not a workbook, so it has no sheet "{sheet}".')
    if key is None:
        return delimited.read(content)
    form = _BINARY[key]
    if find_spec(form.package) is None:
        raise AdmgError(
            f"Reading {form.name} needs the package {form.package}. "
            "Install it, or save the table as CSV."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            if key in workbooks.READERS:
                return workbooks.table_of(workbooks.READERS[key](content), sheet)
            return typed_files.READERS[key](content)
    except AdmgError:
        raise
    except Exception:  # a damaged file can fail anywhere in the library that reads it
        raise AdmgError(f"The file is not {form.name}, or it is damaged or encrypted.") from None
