"""The model fitted to the data, live."""

from __future__ import annotations

from admg import Fit, Table
from admg.discrete.tables import COUNT_NAMES
from admg_explorer.lenses import fit_lists
from admg_explorer.lenses.paging import listings
from admg_explorer.lenses.parameters import LEVELS
from admg_explorer.lenses.phrases import counted, decimal, number, p_text, say
from admg_explorer.lenses.report import Block, Button, Buttons, Figures, Report, Row
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.state.query import Query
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
    blocks += [_figures(fit), *(say("note", "{}", note) for note in fit.notes), chooser]
    blocks += (
        _data(subject, evidence.table) if which == "data" else fit_lists.LISTS[which](subject, fit)
    )
    return Report(blocks, plots=fit)


def script(query: Query) -> str:
    return 'print(admg.fit(g, admg.read_table("data.csv")))  # your file of data\n'


def invitation() -> list[Block]:
    return [
        say(
            "plain",
            "Load a table of cases or of counts: CSV, TSV or Excel, up to {} MB.",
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
            ("deviance", "Against χ²", p_text(fit.p_value)),
            ("log-likelihood", "Log-likelihood", decimal(fit.loglik)),
            ("bic", "AIC", decimal(fit.aic, 1)),
            ("bic", "BIC", decimal(fit.bic, 1)),
            ("", "Cases", f"{fit.n:,}"),
            ("", "Rows dropped", number(fit.counts.dropped)),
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
    others = [name for name in table.names if name and name not in graph]
    others.sort(key=lambda name: name.casefold() not in COUNT_NAMES)
    choices = [
        Button(
            f"Count by {name}" if name else "Automatic",
            {"do": "count_by", "column": name},
            name == study.counts_column,
        )
        for name in (None, *others[:_MOST_OFFERED])
    ]
    blocks += [say("heading", "The column of counts"), Buttons(choices)]
    blocks.append(
        say(
            "note",
            "Automatic takes a column called count or Freq. With none, each row is one case.",
        )
    )
    unusable = [item for item in table.unusable.items() if item[0].casefold() not in COUNT_NAMES]
    if unusable:
        blocks.append(say("heading", "Not offered as vertices"))
        blocks += [Row([name], [reason]) for name, reason in unusable[:_MOST_OFFERED]]
    return [*blocks, manage]
