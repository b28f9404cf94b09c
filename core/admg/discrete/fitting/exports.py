"""A fit as text, CSV, JSON and LaTeX."""

from __future__ import annotations

import csv
import io
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from math import isfinite
from typing import TYPE_CHECKING

from admg.discrete.sizes import MAX_LISTED, readable
from admg.errors import AdmgError
from admg.formats import dumps
from admg.text.spreadsheet import cell_of
from admg.text.tex import engine_note, tex_text

if TYPE_CHECKING:
    import pandas as pd

    from admg.discrete.fitting.results import Fit

FIGURES = {
    "model": "Model",
    "n": "Cases",
    "loglik": "Log-likelihood",
    "deviance": "Deviance",
    "df": "Degrees of freedom",
    "p_value": "p-value",
    "replicates": "Bootstrap replicates",
    "plain_p_value": "Plain χ² p-value",
    "parameter_count": "Parameters",
    "dimension": "Dimension",
    "aic": "AIC",
    "bic": "BIC",
    "converged": "Converged",
}
SHOWN = 200
_HEADER = ("Parameter", "Estimate", "Std. error", "")


def summary(fit: Fit) -> dict[str, object]:
    """The figures of the whole fit, by name, with its graph as text and what was tested."""
    figures = {name: getattr(fit, name) for name in FIGURES}
    return figures | {"graph": _graph_line(fit), "tested": fit.tested}


def to_text(fit: Fit) -> str:
    lines = [f"{name:<22}{value}" for name, value in [("Graph", fit.graph), *_figures(fit)]]
    lines += ["", textwrap.fill(fit.tested, 100)]
    if fit.parameter_count <= MAX_LISTED:
        rows = [_HEADER, *_estimates(fit)][: SHOWN + 1]
        width = max(len(row[0]) for row in rows)
        lines += ["", *(f"{a:<{width}}  {b:>9}  {c:>10}  {d}".rstrip() for a, b, c, d in rows)]
    if fit.parameter_count > SHOWN:
        lines.append(f"… of {fit.parameter_count:,} parameters.")
    if fit.notes:
        lines += ["", *(textwrap.fill(note, 100) for note in fit.notes)]
    return "\n".join(lines)


def to_csv(fit: Fit, table: str = "estimates") -> str:
    """Return the "estimates", the "fitted" table or the "summary", safe for a spreadsheet."""
    rows: list[Iterable[object]]
    if table == "summary":
        rows = [("figure", "value"), *fit.summary().items(), *(("note", n) for n in fit.notes)]
    elif table == "estimates":
        rows = _named(fit, fit.estimates)
    elif table == "fitted":
        rows = _named(fit, fit.fitted.reset_index(allow_duplicates=True))
    else:
        raise AdmgError(f"There is no table {table!r}. Choose from: estimates, fitted, summary.")
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_spreadsheet_cell, row) for row in rows)
    return out.getvalue()


def to_json(fit: Fit) -> str:
    """Return the figures, levels, notes and estimates, with null where there is no number."""
    records = fit.estimates.to_dict("records") if fit.parameter_count <= MAX_LISTED else []
    document = fit.summary() | {
        "count_column": fit.counts.column,
        "dropped_rows": fit.counts.dropped,
        "levels": dict(fit.counts.levels),
        "notes": fit.notes,
        "estimates": [{key: _or_none(value) for key, value in row.items()} for row in records],
    }
    return json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False)


def to_latex(fit: Fit) -> str:
    """Return the figures and the estimates as `tabular`s, which need no package."""
    names = [name for v, levels in fit.counts.levels.items() for name in (v, *levels)]
    rows = list(_estimates(fit))
    # A tabular cannot break across pages, so a long list is cut into several.
    parts = [_tabular("lrrl", [_HEADER, *rows[i : i + 40]]) for i in range(0, len(rows), 40)]
    notes = map(tex_text, (fit.tested, *fit.notes))
    graph = tex_text(f"Graph: {fit.graph}.")
    comment = f"% A maximum-likelihood fit.{engine_note(names)}\n"
    return comment + "\n\n".join([graph, _tabular("lr", _figures(fit)), *parts, *notes]) + "\n"


def _graph_line(fit: Fit) -> str:
    """The graph as one line that `parse` reads. A name that ends in a backslash needs two."""
    opening, *statements, closing = re.split(r"(?<!\\)\n", dumps(fit.graph).strip())
    return f"{opening} {'; '.join(statements)} {closing}"


def _named(fit: Fit, frame: pd.DataFrame) -> list[Iterable[object]]:
    """A table's rows, and last the model and the graph. The graph is long, so it is there once."""
    graphs = chain([_graph_line(fit)], repeat(""))
    rows = zip(frame.itertuples(index=False, name=None), graphs, strict=False)
    return [(*frame.columns, "model", "graph"), *((*row, fit.model, graph) for row, graph in rows)]


def _tabular(columns: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" & ".join(map(_latex_cell, row)) + r" \\" for row in rows]
    if len(columns) > 2:
        lines.insert(1, r"\hline")
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}"])


def _latex_cell(text: str) -> str:
    return tex_text(re.sub(r"^-(?=[0-9])", "−", text))


def _figures(fit: Fit) -> Iterator[tuple[str, str]]:
    needless = {"replicates": not fit.replicates, "dimension": fit.dimension == fit.parameter_count}
    for key in FIGURES:
        if needless.get(key):
            continue
        value = getattr(fit, key)
        if isinstance(value, bool):
            text = "yes" if value else "no"
        elif isinstance(value, int):
            text = readable(value)
        elif isinstance(value, float):
            text = f"{value:.3g}" if key.endswith("p_value") else f"{value:,.3f}"
        else:
            text = "none" if value is None else str(value)
        yield FIGURES[key], text


def _estimates(fit: Fit) -> Iterator[tuple[str, str, str, str]]:
    for label, *numbers, note in fit.estimates.itertuples(index=False, name=None):
        estimate, error = (f"{x:.4f}" if isfinite(x) else "" for x in numbers)
        yield label, estimate, error, note


def _or_none(value: object) -> object:
    return None if isinstance(value, float) and not isfinite(value) else value


def _spreadsheet_cell(value: object) -> object:
    if not isinstance(value, str):
        return _or_none(value)
    return value if re.fullmatch(r"-[0-9.]+", value) else cell_of(value)  # a level such as -1
