"""Fit a graph's model to a table of cases or of counts."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import admg
from admg_explorer.command import console

_SECONDS_BETWEEN_REPORTS = 2.0


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", help=console.FILE_HELP)
    parser.add_argument("data", help="a CSV, TSV or Excel file, with a column for each vertex")
    parser.add_argument("--counts", metavar="COLUMN", help="the column that holds counts")
    parser.add_argument("--model", choices=["complete", "mcdn"], default="complete")
    console.declare_format(parser)
    output = console.declare_report(parser)
    output.add_argument("--latex", action="store_true", help="print LaTeX tables")
    output.add_argument(
        "--csv",
        nargs="?",
        const="estimates",
        choices=["estimates", "fitted", "summary"],
        help="print one table as CSV",
    )


def run(options: Namespace) -> None:
    diagram = console.read(options.file, options.format)
    graph, due = diagram.observed, admg.after(_SECONDS_BETWEEN_REPORTS)

    def progress(done: int, total: int) -> None:
        nonlocal due
        if due():
            console.remark(f"Fitted {done} of {total} districts.")
            due = admg.after(_SECONDS_BETWEEN_REPORTS)

    if diagram.hidden:
        console.remark(
            f"The fit is to the observed variables: {admg.braces(diagram.hidden)} is hidden."
        )
    names = diagram.observed_level_names
    table = admg.read_table(options.data)
    with console.within(options.timeout) as stop:
        fit = admg.fit(
            graph, table, options.counts, options.model, levels=names, stop=stop, progress=progress
        )
    if options.csv or options.latex:
        console.remark(*fit.notes)
        print(fit.to_csv(options.csv) if options.csv else fit.to_latex(), end="")
    else:
        print(fit.to_json() if options.json else fit)
