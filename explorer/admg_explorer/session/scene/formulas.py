"""The formulas under the canvas, cut short where they would swamp the page."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from admg import Graph
from admg.formula.tree import Constant, Equation, Formula, Function, Product, Sum, Variable
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_large
from admg_explorer.lenses.table import shown_equations
from admg_explorer.report.mathematics import typeset
from admg_explorer.session.scene.encoding import Data
from admg_explorer.state.query import Query

_MOST_VARIABLES = 4_000  # in one formula. Long tails can make it grow with the square of the graph.
_MOST_ON_THE_LEFT = 36  # characters, beyond which p(x₁, x₂, …) is written p(x_V)
_MOST_SUMMED = 4


def formulas_part(context: LensContext) -> list[Data]:
    return context.jobs.get(_formulas, context.graph, context.query).value or []


@job("Factorizing", quick=lambda graph, query: not is_large(graph))
def _formulas(task: Task, graph: Graph, query: Query) -> list[Data]:
    return [
        formula_data(title, equation, graph)
        for title, equation in shown_equations(graph, query).items()
    ]


def formula_data(title: str, equation: Equation, graph: Graph) -> Data:
    right, omitted = _abridged(equation.right)
    return {
        "title": title,
        "latex": "" if omitted else equation.latex(),
        "omitted": omitted,
        "left": typeset(_short_left(equation.left, graph)),
        "right": typeset(right),
    }


def _short_left(left: Formula, graph: Graph) -> Formula:
    if not isinstance(left, Function) or len(", ".join(map(str, left.of))) <= _MOST_ON_THE_LEFT:
        return left
    return replace(
        left, of=(Variable("", "x", "V" if len(left.of) == len(graph.vertices) else "W"),)
    )


def _abridged(formula: Formula) -> tuple[Formula, int]:
    """The formula without its last factors if it is too long, and how many those are."""
    if isinstance(formula, Sum) and len(formula.over) > _MOST_SUMMED:
        formula = replace(formula, over=(Constant("the others"),))
    if isinstance(formula, Sum):
        body, omitted = _abridged(formula.body)
        return replace(formula, body=body), omitted
    if not isinstance(formula, Product):
        return formula, 0
    sizes = (len(f.of) + len(f.given) if isinstance(f, Function) else 1 for f in formula.factors)
    shown = formula.factors[: max(1, sum(size <= _MOST_VARIABLES for size in accumulate(sizes)))]
    return Product(shown), len(formula.factors) - len(shown)
