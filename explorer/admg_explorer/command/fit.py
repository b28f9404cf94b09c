"""Fit a graph's model to a table of cases or of counts."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import admg
from admg import AdmgError, Diagram
from admg_explorer.command import console, tables

_SECONDS_BETWEEN_REPORTS = 2.0


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", help=console.FILE_HELP)
    tables.declare(parser)
    console.declare_model(parser)
    parser.add_argument(
        "--bootstrap",
        nargs="?",
        type=int,
        const=999,
        default=0,
        metavar="N",
        help="take the p-value from N simulated tables, by default %(const)s",
    )
    parser.add_argument("--seed", type=int, default=0, help="of the bootstrap")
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
    graph = admg.MODELS[options.model].check(diagram.observed)
    if diagram.hidden:
        console.remark(
            f"The fit is to the observed variables: {admg.braces(diagram.hidden)} is hidden."
        )
    if diagram.selected:
        console.remark(f"The fit is to the population selected on {admg.braces(diagram.selected)}.")
    try:
        fit = _fit(diagram, graph, options)
    except admg.OrderNeeded as error:
        raise AdmgError(f"{error} Use --levels V=A,B,C for each such vertex.") from None
    if options.csv or options.latex:
        console.remark(fit.tested, *fit.notes)
        print(fit.to_csv(options.csv) if options.csv else fit.to_latex(), end="")
    else:
        print(fit.to_json() if options.json else fit)
    if fit.df and fit.p_value is None:
        console.remark("For a p-value, add --bootstrap.")


def _fit(diagram: Diagram, graph: admg.Graph, options: Namespace) -> admg.Fit:
    table = tables.read(diagram, options)
    with console.within(options.timeout) as stop:
        fit = admg.fit(
            graph,
            table,
            model=options.model,
            stop=stop,
            progress=_reporter("Fitted {} of {} districts."),
        )
        if not options.bootstrap:
            return fit
        progress = _reporter("Simulated and refitted {} of {} tables.")
        test = admg.deviance_test(
            fit, bootstrap=options.bootstrap, seed=options.seed, stop=stop, progress=progress
        )
        return fit.with_test(test)


def _reporter(sentence: str) -> Callable[[int, int], None]:
    due = admg.after(_SECONDS_BETWEEN_REPORTS)

    def report(done: int, total: int) -> None:
        nonlocal due
        if due():
            console.remark(sentence.format(done, total))
            due = admg.after(_SECONDS_BETWEEN_REPORTS)

    return report
