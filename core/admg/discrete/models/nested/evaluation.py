"""Formulas in p, worked out on a joint table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from admg.discrete.models.ordinary.parametrization import joint_factor
from admg.discrete.numerics.factors import Factor, Floats, product, sum_product
from admg.errors import AdmgError
from admg.formula.tree import Formula, Fraction, Probability, Product, Sum, Variable
from admg.graph import Graph
from admg.names import in_order
from admg.nested.constraints import VermaConstraint


def evaluate(graph: Graph, joint: ArrayLike, formula: Formula) -> Factor:
    """Return a formula in p as a table: `values` has an axis for each free vertex, in `scope`.

    Only the graph's vertices and levels are used. A value is NaN where it needs a conditional given
    an event of probability 0, unless that is multiplied by 0.

    >>> from admg import kernel
    >>> g = parse("a -> b")
    >>> found = evaluate(g, [[0.125, 0.375], [0.25, 0.25]], kernel(g, "b").right)
    >>> found.scope, found.values.tolist()
    (('a', 'b'), [[0.25, 0.75], [0.5, 0.5]])
    """
    return evaluator(joint_factor(graph, joint))(formula)


def constraint_gap(graph: Graph, joint: ArrayLike, constraint: VermaConstraint) -> float:
    """Return the most that a constraint's formula, a probability, varies where it should not.

    Below 1e-9, it is rounding. The graph only names the table's axes, so the margin over
    `constraint.scope` will do. States at which the formula is undefined are passed over.
    """
    spreads = variation(evaluate(graph, joint, constraint.formula), constraint.statement.b)
    return float(np.fmax.reduce(spreads, None, initial=0.0))


def variation(table: Factor, over: Iterable[str]) -> Floats:
    """The range of a table over some variables, for each state of the others."""
    axes = tuple(map(table.scope.index, over))
    return np.asarray(np.fmax.reduce(table.values, axes) - np.fmin.reduce(table.values, axes))


def evaluator(joint: Factor) -> Callable[[Formula], Factor]:
    if joint.values.min() < -1e-12 or not joint.values.sum() > 0:
        raise AdmgError("A joint table needs cells that are not negative, and not all 0.")
    return margin_evaluator(joint.scope, joint.margin)


def margin_evaluator(
    variables: Collection[str], margin: Callable[[Sequence[str]], Floats]
) -> Callable[[Formula], Factor]:
    """It remembers each part of a formula, as many constraints share their parts."""

    @cache
    def value(formula: Formula) -> Factor:
        match formula:
            case Probability(of, given):
                scope, vertices = zip(*map(_axis, given + of), strict=True)
                if missing := set(vertices).difference(variables):
                    raise AdmgError(f'The joint table has no variable "{in_order(missing)[0]}".')
                p = margin(vertices)
                totals = p.sum(axis=tuple(range(len(given), p.ndim)), keepdims=True)
                return Factor(scope, p * _inverse(totals))
            case Product(factors):
                return _multiplied(list(map(value, factors)))
            case Fraction(numerator, denominator):
                below = value(denominator)
                quotient = [value(numerator), Factor(below.scope, _inverse(below.values))]
                return product(quotient, _scope(quotient))
            case Sum(over, body, "Σ"):
                parts = body.factors if isinstance(body, Product) else (body,)
                return _summed(list(map(value, parts)), {_axis(x)[0] for x in over})
        raise AdmgError(f"{formula} is no formula in p.")

    return lambda formula: _multiplied([value(formula)])


def _axis(variable: Formula) -> tuple[str, str]:
    """The name of a variable's axis, and its vertex. No vertex has a line break in its name."""
    if not isinstance(variable, Variable):
        raise AdmgError(f"{variable} is no variable, so the formula cannot be worked out from p.")
    return variable.vertex + "\n" * len(variable.mark), variable.vertex


def _scope(factors: list[Factor]) -> list[str]:
    return in_order({v for factor in factors for v in factor.scope})


def _multiplied(factors: list[Factor]) -> Factor:
    """Here 0 times what is undefined is 0."""
    table = product(factors, _scope(factors))
    if np.isnan(table.values).any():
        for factor in factors:
            np.copyto(table.values, 0, where=factor.spread(table.scope) == 0)
    return table


def _summed(factors: list[Factor], over: set[str]) -> Factor:
    """The sum of a product, which is not formed: it is undefined if any of its terms is."""
    rest = tuple(v for v in _scope(factors) if v not in over)

    def total(entries: Callable[[Floats], ArrayLike]) -> Floats:
        tables = [Factor(f.scope, np.asarray(entries(f.values), float)) for f in factors]
        return sum_product(tables, rest)

    values = total(np.nan_to_num)
    if any(np.isnan(factor.values).any() for factor in factors):
        defined = total(lambda entries: np.nan_to_num(entries) != 0)
        values[total(lambda entries: entries != 0) > defined] = np.nan
    return Factor(rest, values)


def _inverse(values: Floats) -> Floats:
    return np.asarray(1 / np.where(values > 0, values, np.nan))
