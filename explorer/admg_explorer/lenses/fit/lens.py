"""The model fitted to the data, live."""

from __future__ import annotations

from typing import TYPE_CHECKING

import admg
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.counting import nested_saving
from admg_explorer.lenses.fit import history, lists
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.notices import LEVELS, MOST_OFFERED, count_choices, unfinished
from admg_explorer.lenses.testing import (
    BOOTSTRAP,
    fit_script,
    p_text,
    tested,
    verma_script,
    verma_test,
)
from admg_explorer.report.blocks import Block, Button, Buttons, Figures, Report, Row
from admg_explorer.report.paging import LISTING, listings
from admg_explorer.report.phrases import counted, decimal, number, say
from admg_explorer.state.document import MAX_DATA_BYTES
from admg_explorer.state.query import MODEL

if TYPE_CHECKING:
    from admg import Fit

_LISTINGS = {
    "": "Improve",
    "estimates": "Estimates",
    "cells": "Cells",
    "history": "History",
    "data": "Data",
}
_LISTS = {
    "": lists.improvements,
    "estimates": lists.estimates,
    "cells": lists.cells,
    "history": history.report,
}


def report(context: LensContext) -> Report:
    if (data := context.document.data) is None:
        forget = Buttons(
            [Button("Remove the data", {"do": "forget_data"})], "that Undo could bring back"
        )
        return Report([*_invitation(), *([forget] if context.holds_data() else [])])
    if data.source is None:
        needs = say("prompt", "This view needs the file {}, which is not in the link.", data.name)
        load = Button("Load data", {"do": "browse", "as": "data"}, current=True)
        return Report([needs, Buttons([load, Button("Do without", {"do": "forget_data"})])])
    outcome = context.fit()
    if outcome is None:  # there are no vertices yet
        return Report(_data(context))
    if (fit := outcome.value) is None:
        if outcome.running:
            return Report(unfinished(outcome), plots=context.graph)
        return Report([*unfinished(outcome), *_data(context)])
    which, chooser = listings(context.query, _LISTINGS)
    shown, bootstrap = tested(context, fit)
    notes: list[Block] = [
        say("hint" if note in fit.counts.notes else "note", "{}", note) for note in shown.notes
    ]
    scope = say("note", "{}", shown.tested)
    listed = _data(context) if which == "data" else _LISTS[which](context, fit)
    # A good fit could be taken for more than it is where nothing, or nothing hidden, was tested.
    if fit.df and not context.diagram.hidden:
        listed.append(scope)
    else:
        notes.insert(0, scope)
    if _has_verma_test(context):
        notes += verma_test(context)
    return Report([_figures(shown), *bootstrap, *notes, chooser, *listed], plots=fit)


def script(context: LensContext) -> str:
    query = context.query
    if context.document.data is None:
        return '# With a file of data:\n# print(admg.fit(g, admg.read_table("data.csv")))\n'
    listed = {"": lists.IMPROVEMENTS_SCRIPT, "cells": "print(fit.fitted.to_string())\n"}
    more = (
        history.script(context) if query[LISTING] == "history" else listed.get(query[LISTING], "")
    )
    verma = verma_script(context) if _has_verma_test(context) else ""
    return fit_script(query, query[MODEL]) + verma + more


def _has_verma_test(context: LensContext) -> bool:
    return bool(admg.MODELS[context.query[MODEL]].heads and nested_saving(context))


def _invitation() -> list[Block]:
    return [
        say(
            "prompt",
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
            "hint",
            "Columns are matched to vertices by name. The data stays in this tab and in the "
            "server’s memory until you close the tab. A link has only the name of the file.",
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


def _data(context: LensContext) -> list[Block]:
    data, table, graph = context.document.data, context.data.table, context.diagram.graph
    manage = Buttons(
        [
            Button("Load other data", {"do": "browse", "as": "data"}),
            Button("Remove the data", {"do": "forget_data"}),
            LEVELS,
        ]
    )
    if data is None or table is None:
        return [manage]
    blocks: list[Block] = [
        say("plain", "{}: {}.", data.name or "The data", counted(len(table), "row"))
    ]
    if free := [name for name in table.columns if name not in graph and name != data.counts]:
        add = [Button(name, {"do": "add_named", "names": [name]}) for name in free[:MOST_OFFERED]]
        everything = Button(f"All {len(free)}", {"do": "add_named", "names": free}, current=True)
        blocks += [say("heading", "Add columns as vertices"), Buttons([everything, *add])]
    if table.sheets[1:]:
        sheets = [
            Button(name, {"do": "choose_sheet", "sheet": name}, name == table.sheet)
            for name in table.sheets[:MOST_OFFERED]
        ]
        blocks += [say("heading", "The sheet"), Buttons(sheets)]
    candidates = [name for name in table.count_candidates if name not in graph]
    automatic = Button("Automatic", {"do": "count_by", "column": None}, data.counts is None)
    blocks += [
        say("heading", "The column of counts"),
        Buttons([automatic, *count_choices(candidates, data.counts)]),
    ]
    unusable = list(table.unusable.items())
    if unusable:
        blocks.append(say("heading", "Not offered as vertices"))
        blocks += [Row([name], [reason]) for name, reason in unusable[:MOST_OFFERED]]
    return [*blocks, manage]


FIT = Lens(title="Fit", report=report, script=script, options=[BOOTSTRAP], starts_jobs=True)
