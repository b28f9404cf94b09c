"""The nested model's parametrization: Evans and Richardson (2019)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from admg.cancellation import Stop, never, poll
from admg.discrete.models.blocks import Block
from admg.discrete.models.model import Model
from admg.discrete.models.nested.district import NestedDistrict
from admg.discrete.models.nested.evaluation import evaluator, variation
from admg.discrete.models.ordinary.mobius import MobiusDistrict
from admg.discrete.models.ordinary.parametrization import Parametrization
from admg.discrete.numerics.factors import Factor
from admg.errors import AdmgError
from admg.formula.tree import Formula
from admg.graph import Graph
from admg.names import braces, in_order
from admg.nested.comparison import unsettled
from admg.nested.constraints import VermaConstraint, verma_constraints
from admg.nested.head_tail import RECURSIVE_HEADS
from admg.nested.intrinsic import indexed
from admg.structure.ancestry import ancestors

DRAWS = 2
BROKEN = 1e-10
"""The least variation of a constraint's formula that is not put down to rounding."""


class NestedParametrization(Parametrization):
    """All the distributions that obey a graph's m-separations and its Verma constraints.

    A parameter is labelled Q where it is a kernel's, and no conditional probability of p.

    >>> print(NestedParametrization(parse("1 -> 2 -> 3 -> 4 <-> 2")).parameters[3])
    Q(X₄ = 0 | X₃ = 0)
    """

    name = "nested"
    system = RECURSIVE_HEADS

    @staticmethod
    def blocks_of(graph: Graph) -> Iterator[Block]:
        """A barren district is the same in both models, which can then share its fit."""
        g = indexed(graph)
        for d in g.districts(g.everything):
            yield (MobiusDistrict if g.barren(d) == d else NestedDistrict)(graph, d)

    @property
    def has_further_constraints(self) -> bool:
        return any(verma_constraints(self.graph))

    def check_contains(self, smaller: Model, stop: Stop = never) -> None:
        super().check_contains(smaller, stop)
        nested = smaller.graph if isinstance(smaller, NestedParametrization) else None
        for scope, constraints in unsettled(self.graph, nested, stop):
            if broken := _first_broken_in(smaller, scope, constraints, stop):
                raise AdmgError(
                    "The first model is no submodel of the second, as it is not within its "
                    f"Verma constraints: only in the second, {broken}."
                )


def first_broken(
    graph: Graph, scope: frozenset[str], constraints: Iterator[VermaConstraint], stop: Stop
) -> VermaConstraint | None:
    """The first of some constraints, all within a set, that fails in a graph's nested model."""
    try:
        model = NestedParametrization(graph.subgraph(ancestors(graph, scope)))
        return _first_broken_in(model, scope, constraints, stop)
    except AdmgError as error:
        raise AdmgError(
            "The comparison is out of reach: the graphs do not settle the Verma constraints on "
            f"{braces(scope)}, and these cannot be tried in numbers. {error}"
        ) from None


def _first_broken_in(
    model: Model, scope: frozenset[str], constraints: Iterator[VermaConstraint], stop: Stop
) -> VermaConstraint | None:
    names = tuple(in_order(scope))

    @cache
    def drawn(seed: int) -> Callable[[Formula], Factor]:
        poll(stop)
        return evaluator(Factor(names, model.margin(model.random(seed), names)))

    for constraint in constraints:
        tables = (drawn(seed)(constraint.formula) for seed in range(DRAWS))
        # Levels can be swapped, so what fails does so in every state. Rounding tells in rare ones.
        if any(np.median(variation(table, constraint.statement.b)) > BROKEN for table in tables):
            return constraint
    return None
