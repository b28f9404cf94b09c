"""The formulas under the canvas, cut short where they would swamp the page."""

from __future__ import annotations

from dataclasses import replace

from admg import Graph
from admg.formula.tree import (
    Constant,
    Equation,
    Formula,
    Function,
    Kernel,
    Power,
    Probability,
    Product,
    Sum,
    Variable,
)
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_small
from admg_explorer.lenses.table import shown_equations
from admg_explorer.report.mathematics import typeset
from admg_explorer.session.scene.encoding import Data
from admg_explorer.state.query import Query

_MOST_VARIABLES = 4_000  # in one formula. Long tails can make it grow with the square of the graph.
_MOST_ON_THE_LEFT = 36  # characters, beyond which p(x₁, x₂, …) is written p(x_V)
_MOST_SUMMED = 4


def formulas_part(context: LensContext) -> list[Data]:
    outcome = context.jobs.get(_formulas, context.graph, context.query)
    if failure := context.refusal() or outcome.failure:
        excuse = typeset(Constant(str(failure)))
        return [{"title": "Factorization", "latex": "", "omitted": 0, "left": [], "right": excuse}]
    return outcome.value or []


@job("Factorizing", quick=is_small)
def _formulas(task: Task, graph: Graph, query: Query) -> list[Data]:
    equations = shown_equations(graph, query, task.stop)
    return [formula_data(title, equation, graph) for title, equation in equations.items()]


def formula_data(title: str, equation: Equation, graph: Graph) -> Data:
    right, omitted = _abridged(equation.right)
    if isinstance(right, Sum) and _is_over_all_others(equation) and len(right.over) > _MOST_SUMMED:
        right = replace(right, over=(Constant("the others"),))
    return {
        "title": title,
        "latex": "" if omitted else equation.latex(),
        "omitted": omitted,
        "left": typeset(_short_left(equation.left, graph)),
        "right": typeset(right),
    }


def _is_over_all_others(equation: Equation) -> bool:
    """A margin's sum is. That of a kernel or an effect may leave other variables free."""
    left, right = equation.left, equation.right
    is_margin = isinstance(left, Probability) and not left.given
    return is_margin and isinstance(right, Sum) and right.sign == "Σ"


def _short_left(left: Formula, graph: Graph) -> Formula:
    if not isinstance(left, Function) or _width(left) <= _MOST_ON_THE_LEFT:
        return left
    part = "R" if isinstance(left, Kernel) else "W"
    return replace(
        left, of=(Variable("", "x", "V" if len(left.of) == len(graph.vertices) else part),)
    )


def _width(function: Function) -> int:
    return sum(len(v.vertex) + 3 for v in function.of if isinstance(v, Variable))


def _abridged(formula: Formula, room: int = _MOST_VARIABLES) -> tuple[Formula, int]:
    """The formula without its last factors if it has too many variables, and how many those are."""
    if isinstance(formula, Sum):
        body, omitted = _abridged(formula.body, room)
        return replace(formula, body=body), omitted
    if not isinstance(formula, Product):
        return formula, 0
    shown, omitted = [], 0
    for factor in formula.factors:
        if room > 0:
            part, cut = _abridged(factor, room)
            shown.append(part)
            room, omitted = room - _size(part), omitted + cut
        else:
            omitted += 1
    return Product(tuple(shown)), omitted


def _size(formula: Formula) -> int:
    match formula:
        case Function(of, given):
            return len(given) + sum(1 if isinstance(part, Variable) else _size(part) for part in of)
        case Product(factors):
            return sum(map(_size, factors))
        case Sum(_, inner) | Power(inner):
            return _size(inner)
    return 1
