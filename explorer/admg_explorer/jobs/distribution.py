"""The distribution that the parameters lens shows, worked out as one job."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from math import prod

import numpy as np

import admg
from admg import AdmgError, Graph, Independence, Parametrization
from admg.cancellation import Stop, poll
from admg.discrete import Parameter
from admg.discrete.factors import Floats
from admg.discrete.parametrization import Failure, Region, Term
from admg_explorer.state.query import Query

MOST_PARAMETERS = 2_000
MOST_PLOTTED = 4_096
TERMS_PAGE = 8
_MOST_FAILURES = 6


@dataclass(frozen=True, eq=False)
class Distribution:
    """`table` is the joint table, or where that is too large the factor that has the parameter."""

    graph: Graph
    names: Mapping[str, tuple[str, ...]]
    parameters: tuple[Parameter, ...]
    values: Floats
    first: int
    second: int
    interval: tuple[float, float] | None
    region: Region | str  # or why there is none to draw
    scope: tuple[str, ...]
    table: Floats | None
    failures: list[Failure]
    probability: float
    undirected: float  # the undirected part's factor in that
    terms: list[Term]  # up to the end of the page, and one more
    term_count: int
    gap: float | None  # of the query's independence


def explore(
    graph: Graph,
    names: Mapping[str, tuple[str, ...]],
    given: tuple[float, ...] | None,
    query: Query,
    *,
    stop: Stop,
) -> Distribution:
    if (size := admg.parameter_count(graph, stop=stop)) > MOST_PARAMETERS:
        raise AdmgError(f"This lens takes {MOST_PARAMETERS:,} parameters. The library takes more.")
    model = Parametrization(graph, names)
    if given is None:
        values = model.uniform() if query.values == "uniform" else model.random(query.seed)
    else:
        values = np.array(given)
    first, second = min(query.first, size - 1), min(query.second, size - 1)
    cell, factors = query.cell_in(graph), model.factors(values)
    poll(stop)
    if model.cell_count <= MOST_PLOTTED:
        scope = tuple(admg.in_order(graph.vertices))
        table = model.joint(values).transpose([graph.vertices.index(v) for v in scope])
    else:
        owner = model.parameters[first].head[0]
        factor = next(f for b, f in zip(model.blocks, factors, strict=True) if owner in b.vertices)
        scope, table = factor.scope, factor.values
    shares = [float(f.values[tuple(cell[v] for v in f.scope)]) for f in factors]
    region = _region(model, values, first, second) if query.listing == "region" else ""
    poll(stop)
    return Distribution(
        graph,
        model.levels,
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
        prod(
            s
            for s, b in zip(shares, model.blocks, strict=True)
            if b.vertices & admg.undirected_part(graph)
        ),
        list(islice(model.terms(values, cell), (query.page + 1) * TERMS_PAGE + 1)),
        model.term_count(cell),
        _gap(model, values, query),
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
    if not (query.listing == "check" and query.a and query.b and model.is_valid(values)):
        return None
    involved = admg.in_order(query.a | query.b | query.c)
    variables = Graph(involved, levels={v: model.graph.levels[v] for v in involved})
    statement = Independence(query.a, query.b, query.c)
    return admg.independence_gap(variables, model.margin(values, involved), statement)
