"""What can be taken away. A new export is one function and one row of `EXPORTS`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import admg
from admg.formats import FORMATS, losses
from admg.formula.printers import WRAPPING_LATEX
from admg.formula.tree import Equation
from admg_explorer.lenses.table import shown_equations
from admg_explorer.session.exports import figure, heads, sheet
from admg_explorer.session.exports.view import View
from admg_explorer.state.query import MODEL

_LONGEST_DISPLAY = 64  # characters


@dataclass(frozen=True)
class Export:
    title: str
    file_name: str
    note: Callable[[View], str]
    write: Callable[[View], str] | None = None  # if None, the browser takes it from the canvas
    is_figure: bool = False


def _formulas(view: View) -> str:
    equations = shown_equations(
        admg.MODELS[view.query[MODEL]].check(view.diagram.observed), view.query
    ).values()
    return "\n".join(map(_displayed, equations)) + "\n"


def _displayed(equation: Equation) -> str:
    """A display does not wrap, so a long formula is set as a paragraph that may break."""
    if len(str(equation)) <= _LONGEST_DISPLAY:
        return rf"\[ {equation.latex()} \]"
    return "\\begin{flushleft}\n$" + WRAPPING_LATEX.print(equation) + "$\n\\end{flushleft}"


def _says(note: str) -> Callable[[View], str]:
    return lambda _: note


def _graph_export(name: str) -> Export:
    return Export(
        FORMATS[name].title[0].upper() + FORMATS[name].title[1:],
        f"graph{FORMATS[name].suffix}",
        lambda view: " ".join(losses(view.diagram, name)) or "It holds all of this graph.",
        lambda view: admg.dumps(view.diagram, name),
    )


def _fit_notes(view: View) -> str:
    return " ".join(
        [
            f"This is the {admg.MODELS[view.require_fit().model].noun}’s fit.",
            *view.require_fit().notes,
        ]
    )


EXPORTS = {
    "svg": Export("Figure, SVG", "admg.svg", _says("For slides and the web."), is_figure=True),
    "png": Export("Figure, PNG", "admg.png", _says("At three times the size."), is_figure=True),
    "tikz": Export(
        "Figure, TikZ",
        "admg-figure.tex",
        _says("Numbers of levels are not drawn."),
        lambda view: figure.tikz(replace(view, diagram=view.report.drawn or view.diagram)),
        True,
    ),
    "formula": Export("Formula, LaTeX", "admg-formula.tex", _says("Needs amsmath."), _formulas),
    "heads-latex": Export("Heads, LaTeX", "admg-heads.tex", heads.note, heads.latex),
    "heads-csv": Export("Heads, CSV", "admg-heads.csv", heads.note, heads.csv_text),
    "python": Export(
        "Python", "admg_view.py", _says("Prints what this view shows."), lambda view: view.script
    ),
    "sheet": Export(
        "Exercises, LaTeX", "admg-exercises.tex", sheet.about, partial(sheet.sheet, solutions=False)
    ),
    "solutions": Export(
        "Solutions, LaTeX", "admg-solutions.tex", sheet.about, partial(sheet.sheet, solutions=True)
    ),
    **{name: _graph_export(name) for name in FORMATS if name != "tikz"},
    "estimates": Export(
        "Estimates, CSV", "admg-estimates.csv", _fit_notes, lambda view: view.require_fit().to_csv()
    ),
    "fitted": Export(
        "Fitted table, CSV",
        "admg-fitted.csv",
        _fit_notes,
        lambda view: view.require_fit().to_csv("fitted"),
    ),
    "fit-json": Export(
        "Fit, JSON", "admg-fit.json", _fit_notes, lambda view: view.require_fit().to_json()
    ),
    "fit-latex": Export(
        "Fit, LaTeX", "admg-fit.tex", _fit_notes, lambda view: view.require_fit().to_latex()
    ),
}
