"""The distribution that the parameters lens shows, worked out as one job."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from math import prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

import admg
from admg import AdmgError, Graph, Independence
from admg.cancellation import Stop, poll
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.parameters.options import (
    FIRST,
    SECOND,
    SEED,
    VALUES,
    chosen_cell,
    name_of,
)
from admg_explorer.report.paging import LISTING, needed
from admg_explorer.state.document import LevelNames, ParameterName
from admg_explorer.state.query import A, B, Query

if TYPE_CHECKING:
    from admg import Parameter, Parametrization, VermaConstraint
    from admg.discrete.models.ordinary.parametrization import Failure, Region, Term
    from admg.discrete.numerics.factors import Floats

Values = Mapping[ParameterName, float] | tuple[float, ...]
"""Of all the parameters: by name, or in the model's order."""
MOST_PARAMETERS = 2_000
MOST_PLOTTED = 4_096
TERMS_PAGE = 8
_MOST_CELLS = 2**20  # of the margin on which a Verma constraint is checked
_MOST_FAILURES = _MOST_CHECKED = 6


class CheckedConstraint(NamedTuple):
    constraint: VermaConstraint
    gap: float
    """The most that its formula varies where it should not."""
    state: dict[str, int]
    """Of the other variables, where it varies that much."""
    values: list[float]
    """Its values there, as the variables that should not matter go through their states."""


@dataclass(frozen=True, eq=False)
class Distribution:
    """`table` is the joint table, or where that is too large the factor that has the parameter."""

    graph: Graph
    family: str
    names: LevelNames
    cell: dict[str, int]
    parameters: tuple[Parameter, ...]
    values: Floats
    first: int
    second: int
    interval: tuple[float, float] | None
    region: Region | str | None  # or why there is none to draw, where one is wanted
    scope: tuple[str, ...]
    table: Floats | None
    failures: list[Failure]
    probability: float
    undirected: float  # the undirected part's factor in that
    terms: list[Term]  # up to the end of the page, and one more
    term_count: int
    gap: float | None  # of the query's independence
    verma: list[CheckedConstraint]


@job("Working out the distribution", quick=lambda graph, *_: admg.saturated_count(graph) < 64)
def compute_distribution(
    task: Task, graph: Graph, names: LevelNames, given: Values | None, query: Query, family: str
) -> Distribution:
    stop = task.stop
    if admg.parameter_count(graph, model=family, stop=stop) > MOST_PARAMETERS:
        raise AdmgError(f"This lens takes {MOST_PARAMETERS:,} parameters. The library takes more.")
    model = admg.parametrize(graph, names, model=family)
    keys = [name_of(parameter) for parameter in model.parameters]
    if given is None:
        values = model.uniform() if query[VALUES] == "uniform" else model.random(query[SEED])
    else:
        values = np.array([given[key] for key in keys] if isinstance(given, Mapping) else given)
    first, second = FIRST.place(query, keys), SECOND.place(query, keys)
    cell, factors = chosen_cell(graph, query), model.factors(values)
    poll(stop)
    if model.cell_count <= MOST_PLOTTED:
        scope = tuple(admg.in_order(graph.vertices))
        table = model.joint(values).transpose([graph.vertices.index(v) for v in scope])
    else:
        owner = model.parameters[first].head[0]
        factor = next(f for b, f in zip(model.blocks, factors, strict=True) if owner in b.vertices)
        scope, table = factor.scope, factor.values
    shares = [float(f.values[tuple(cell[v] for v in f.scope)]) for f in factors]
    checking = query[LISTING] == "check" and not graph.undirected and model.is_valid(values)
    region = _region(model, values, first, second) if query[LISTING] == "region" else None
    poll(stop)
    return Distribution(
        graph,
        family,
        model.levels,
        cell,
        model.parameters,
        values,
        first,
        second,
        model.interval(values, first),
        region,
        scope,
        table if table.size <= MOST_PLOTTED else None,
        list(islice(model.failures(values), _MOST_FAILURES)),
        prod(shares),
        prod(shares[: len(admg.blocks(graph).undirected)]),
        list(islice(model.terms(values, cell), needed(query, TERMS_PAGE))),
        model.term_count(cell),
        _gap(model, values, query),
        _check_verma(model, values, stop) if checking else [],
    )


def _region(model: Parametrization, values: Floats, first: int, second: int) -> Region | str:
    if first == second:
        return "A region needs two different parameters. Choose another second one."
    if any(model.parameters[i].symbol == "λ" for i in (first, second)):
        return "There is no region to draw: a λ may have any value, and bounds no other parameter."
    region = model.region(values, first, second, points=81)
    if np.isnan(region.low).all():
        return "No values of these two are valid with the others as they are."
    return region


def _gap(model: Parametrization, values: Floats, query: Query) -> float | None:
    if not (query[LISTING] == "check" and query[A] and query[B] and model.is_valid(values)):
        return None
    involved = admg.in_order(frozenset().union(*query.abc))
    variables = Graph(involved, levels={v: model.graph.levels[v] for v in involved})
    statement = Independence(*query.abc)
    return admg.independence_gap(variables, model.margin(values, involved), statement)


def _check_verma(model: Parametrization, values: Floats, stop: Stop) -> list[CheckedConstraint]:
    found, levels = [], model.graph.levels
    for constraint in islice(admg.verma_constraints(model.graph, stop=stop), _MOST_CHECKED):
        scope, free = admg.in_order(constraint.scope), admg.in_order(constraint.statement.b)
        if prod(levels[v] for v in scope) > _MOST_CELLS:
            continue
        variables = Graph(scope, levels={v: levels[v] for v in scope})
        table = admg.evaluate(variables, model.margin(values, scope), constraint.formula)
        others = [v for v in table.scope if v not in free]
        rows = table.margin([*others, *free]).reshape(-1, prod(levels[v] for v in free))
        spreads = np.nan_to_num(np.fmax.reduce(rows, 1) - np.fmin.reduce(rows, 1)).round(12)
        worst = int(spreads.argmax())
        state = map(int, np.unravel_index(worst, [levels[v] for v in others]))
        at = dict(zip(others, state, strict=True))
        found.append(CheckedConstraint(constraint, spreads[worst], at, rows[worst].tolist()))
    return found
