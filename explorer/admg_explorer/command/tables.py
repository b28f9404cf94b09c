"""The data of a command: its options, and reading it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import admg
from admg import AdmgError, Diagram


def declare(parser: ArgumentParser, *, optional: bool = False) -> None:
    data = parser.add_argument(
        "data",
        metavar="[data]" if optional else None,
        help="a CSV, TSV, Excel, Stata, SPSS or Parquet file, with a column for each vertex",
    )
    data.required = not optional  # with nargs="?", argparse would not find it after an option
    parser.add_argument("--sheet", help="the sheet of a workbook")
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--counts", metavar="COLUMN", help="the column that holds counts")
    rows.add_argument(
        "--cases", dest="counts", action="store_const", const=False, help="each row is one case"
    )
    parser.add_argument(
        "--levels",
        action="append",
        default=[],
        metavar="V=A,B,C",
        help="the levels of a vertex, in order",
    )


def read(diagram: Diagram, options: Namespace) -> admg.Counts:
    table = admg.read_table(options.data, sheet=options.sheet)
    admg.check_selected(table, diagram.selected)
    levels = diagram.observed_level_names | dict(map(_levels, options.levels))
    try:
        return admg.tabulate(diagram.observed, table, options.counts, levels)
    except admg.CountsUnclear as error:
        raise AdmgError(f"{error} Use --counts COLUMN, or --cases.") from None


def _levels(text: str) -> tuple[str, tuple[str, ...]]:
    vertex, _, names = text.partition("=")
    return vertex.strip(), tuple(map(str.strip, names.split("|" if "|" in names else ",")))
