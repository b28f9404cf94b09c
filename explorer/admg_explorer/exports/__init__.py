"""What can be taken away. A new export is one function and one row of `EXPORTS`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from admg_explorer.exports import figure, script, tables
from admg_explorer.exports.view import View
from admg_explorer.lenses import shown_equations


@dataclass(frozen=True)
class Export:
    title: str
    file_name: str
    note: str
    write: Callable[[View], str] | None = None  # if None, the browser takes it from the canvas
    is_figure: bool = False


def _formulas(view: View) -> str:
    equations = shown_equations(view.diagram.graph, view.query).values()
    return "\n".join(rf"\[ {equation.latex()} \]" for equation in equations) + "\n"


EXPORTS = {
    "svg": Export("Figure, SVG", "admg.svg", "For slides and the web.", is_figure=True),
    "png": Export("Figure, PNG", "admg.png", "At three times the size.", is_figure=True),
    "tikz": Export(
        "Figure, TikZ", "admg-figure.tex", "Numbers of levels are not drawn.", figure.tikz, True
    ),
    "formula": Export("Formula, LaTeX", "admg-formula.tex", "Needs amsmath.", _formulas),
    "heads-latex": Export("Heads, LaTeX", "admg-heads.tex", tables.NOTE, tables.latex),
    "heads-csv": Export("Heads, CSV", "admg-heads.csv", tables.NOTE, tables.csv_text),
    "python": Export("Python", "admg_view.py", "Prints what this view shows.", script.python),
}
