"""Jobs for the MCDN lens."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import admg
from admg import AdmgError, Graph, Parametrization
from admg.cancellation import Stop, poll
from admg.discrete import networks
from admg.discrete.constraints import extra_constraints
from admg.discrete.mcdn import CopulaNetwork
from admg.discrete.networks import CdfFactor, CdfTerm
from admg_explorer.jobs.distribution import MOST_PLOTTED, Distribution, explore
from admg_explorer.state.query import Query

MOST_LISTED = 32


@dataclass(frozen=True)
class Structure:
    product: tuple[CdfFactor, ...]
    copula: tuple[CdfFactor, ...]
    parameters: int


@dataclass(frozen=True)
class Expansions:
    """One cell of one distribution, by district from its CDFs, and by Theorem 5.1."""

    districts: list[tuple[frozenset[str], float, list[tuple[CdfTerm, float]]]]
    complete: Distribution


def structure(graph: Graph, *, stop: Stop) -> Structure:
    return Structure(
        networks.product_factors(graph, stop=stop),
        networks.copula_factors(graph, stop=stop),
        networks.copula_parameter_count(graph, stop=stop),
    )


def dimension(graph: Graph, *, stop: Stop) -> int:
    return CopulaNetwork(graph).dimension


def constraints(graph: Graph, *, stop: Stop) -> list[tuple[str, str]]:
    return list(islice(extra_constraints(graph, stop=stop), MOST_LISTED + 1))


def expand(
    graph: Graph,
    names: Mapping[str, tuple[str, ...]],
    fitted: tuple[float, ...] | None,
    query: Query,
    *,
    stop: Stop,
) -> Expansions:
    if admg.saturated_count(graph) >= MOST_PLOTTED:
        raise AdmgError(f"A cell is written out for tables of up to {MOST_PLOTTED:,} cells.")
    network, cell = CopulaNetwork(graph, names), query.cell_in(graph)
    values = network.random(query.seed) if fitted is None else fitted
    districts = []
    for block, factor in zip(network.blocks, network.factors(values), strict=True):
        poll(stop)
        terms = islice(networks.inclusion_exclusion(graph, cell, block.vertices), MOST_LISTED + 1)
        value = float(factor.values[tuple(cell[v] for v in factor.scope)])
        districts.append((block.vertices, value, [(t, network.cdf(values, t)) for t in terms]))
    q = Parametrization(graph).from_joint(network.joint(values))
    return Expansions(districts, explore(graph, names, tuple(q), query, stop=stop))
