"""The model fitted to the data, live."""

from __future__ import annotations

from admg import Fit, Table
from admg_explorer.lenses import fit_lists
from admg_explorer.lenses.paging import listings
from admg_explorer.lenses.parameters import LEVELS
from admg_explorer.lenses.phrases import counted, decimal, number, say
from admg_explorer.lenses.report import Block, Button, Buttons, Figures, Report, Row
from admg_explorer.lenses.subject import Subject, count_choices, unfinished
from admg_explorer.lenses.testing import fit_script, p_text, tested
from admg_explorer.state.study import MAX_DATA_BYTES

_LISTINGS = {
    "": "Improve",
    "estimates": "Estimates",
    "cells": "Cells",
    "history": "History",
    "data": "Data",
}
_DOING = {"table": "Reading the table", "counts": "Counting the cases"}
_MOST_OFFERED = 40


def report(subject: Subject) -> Report:
    evidence = subject.evidence
    if evidence is None:
        return Report(invitation())
    blocks: list[Block] = []
    if evidence.holdup:
        blocks += unfinished(evidence.holdup, _DOING.get(evidence.holdup.name, "Fitting"))
    if (fit := evidence.fit) is None:
        running = evidence.holdup and not evidence.holdup.failure
        return Report(
            [*blocks, *([] if running else _data(subject, evidence.table))],
            plots=subject.graph if running else None,
        )
    which, chooser = listings(subject.query.listing, _LISTINGS)
    shown, bootstrap = tested(subject, fit)
    notes = (say("note", "{}", note) for note in (shown.tested, *shown.notes))
    blocks += [_figures(shown), *bootstrap, *notes, chooser]
    blocks += (
        _data(subject, evidence.table) if which == "data" else fit_lists.LISTS[which](subject, fit)
    )
    return Report(blocks, plots=fit)


def script(subject: Subject) -> str:
    if subject.evidence is None:
        return '# With a file of data:\n# print(admg.fit(g, admg.read_table("data.csv")))\n'
    lines = [fit_script(subject, "complete"), "print(fit)"]
    if not subject.query.listing:
        lines.append("for change in admg.rank_edge_changes(fit).changes:")
        lines.append('    print(change, "lowers BIC by", change.improvement)')
    elif subject.query.listing == "cells":
        lines.append("print(fit.fitted.to_string())")
    return "\n".join([*lines, ""])


def invitation() -> list[Block]:
    return [
        say(
            "plain",
            "Load a table of cases or of counts, or drop it on the page: CSV, TSV, Excel, Stata, "
            "SPSS or Parquet, up to {} MB.",
            MAX_DATA_BYTES // 10**6,
        ),
        Buttons(
            [
                Button("Load data", {"do": "browse", "as": "data"}, current=True),
                Button("Try simulated data", {"do": "example", "key": "simulated"}),
            ]
        ),
        say(
            "note",
            "Columns are matched to vertices by name. The data stays in the server’s memory until "
            "you leave or reload the page. It is never in the link, on disk or in a log.",
        ),
    ]


def _figures(fit: Fit) -> Figures:
    return Figures(
        [
            ("deviance", "Deviance", decimal(fit.deviance)),
            ("degrees of freedom", "df", number(fit.df) if fit.df < 10**9 else "> 10⁹"),
            ("p-value", "Bootstrap" if fit.test.replicates else "Test", p_text(fit.p_value)),
            ("log-likelihood", "Log-likelihood", decimal(fit.loglik)),
            ("", "Cases", f"{fit.n:,}"),
            ("p-value", "Plain χ²", p_text(fit.plain_p_value)),
            ("bic", "AIC", decimal(fit.aic, 1)),
            ("bic", "BIC", decimal(fit.bic, 1)),
            ("", "Converged", "yes" if fit.converged else "NO"),
        ]
    )


def _data(subject: Subject, table: Table | None) -> list[Block]:
    study, graph = subject.study, subject.diagram.graph
    manage = Buttons(
        [
            Button("Load other data", {"do": "browse", "as": "data"}),
            Button("Remove the data", {"do": "forget_data"}),
            LEVELS,
        ]
    )
    if table is None:
        return [manage]
    blocks: list[Block] = [
        say("plain", "{}: {}.", study.name or "The data", counted(len(table), "row"))
    ]
    if free := [
        name for name in table.columns if name not in graph and name != study.counts_column
    ]:
        add = [Button(name, {"do": "add_named", "names": [name]}) for name in free[:_MOST_OFFERED]]
        everything = Button(f"All {len(free)}", {"do": "add_named", "names": free}, current=True)
        blocks += [say("heading", "Add columns as vertices"), Buttons([everything, *add])]
    if table.sheets[1:]:
        sheets = [
            Button(name, {"do": "choose_sheet", "sheet": name}, name == table.sheet)
            for name in table.sheets[:_MOST_OFFERED]
        ]
        blocks += [say("heading", "The sheet"), Buttons(sheets)]
    candidates = [name for name in table.count_candidates if name not in graph]
    automatic = Button("Automatic", {"do": "count_by", "column": None}, study.counts_column is None)
    blocks += [
        say("heading", "The column of counts"),
        Buttons([automatic, *count_choices(candidates, study.counts_column)]),
    ]
    unusable = list(table.unusable.items())
    if unusable:
        blocks.append(say("heading", "Not offered as vertices"))
        blocks += [Row([name], [reason]) for name, reason in unusable[:_MOST_OFFERED]]
    return [*blocks, manage]
