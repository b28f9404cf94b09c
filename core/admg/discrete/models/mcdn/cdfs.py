"""From a product of CDFs to probabilities, by inclusion and exclusion."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from admg.discrete.models.mcdn.networks import CdfFactor, refuse_undirected
from admg.discrete.models.ordinary.expansion import Axis
from admg.discrete.numerics.factors import Factor, Floats, Ints, along_axes, merged, product
from admg.discrete.sizes import MAX_CELLS, MAX_TERMS, check_size
from admg.edges import Edge, Kind
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import braces, in_order
from admg.structure.ancestry import children, districts, parents

TOLERANCE = 1e-9


class CdfGrid:
    """All the points at which the cells of a district need its CDF, and their signs.

    A vertex that is a parent within its own district has two roles, as it and its copy: its
    level as a parent stays at x, while its upper limit is x or x − 1.
    """

    def __init__(self, graph: Graph, district: frozenset[str]) -> None:
        above = parents(graph, district)
        self.scope = tuple(in_order(district | above))
        levels = {v: graph.levels[v] for v in self.scope}
        self.size = prod(2 * k - 1 if v in district & above else k for v, k in levels.items())
        check_size(f"The district {braces(district)}", self.size, "terms", MAX_TERMS)
        axes = [_axis(k, v in district, v in above) for v, k in levels.items()]
        self.shape = tuple(len(axis.x) for axis in axes)
        self.signs = merged(axis.signs for axis in axes)
        self._given = dict(zip(self.scope, np.ix_(*(axis.x for axis in axes)), strict=True))
        self._upper = dict(zip(self.scope, np.ix_(*(axis.y for axis in axes)), strict=True))

    def points(self, arguments: Sequence[str], given: Sequence[str]) -> tuple[Ints, ...]:
        """An index into a factor's table, with the given axes first, that spans the grid."""
        return (*(self._given[v] for v in given), *(self._upper[v] for v in arguments))

    def multiply(self, factors: Iterable[Floats]) -> Floats:
        cdf = np.ones(self.shape)
        for factor in factors:
            cdf *= factor
        return cdf

    def cells(self, factors: Iterable[Floats]) -> Floats:
        return along_axes(self.signs, self.multiply(factors).ravel())


def _axis(k: int, is_argument: bool, is_parent: bool) -> Axis:
    levels, same = np.arange(k), np.eye(k)
    if not is_argument:
        return Axis(levels, levels, same)
    below = np.eye(k, k=-1)
    if not is_parent:
        return Axis(levels, levels, same - below)
    signs = np.hstack([same, -below[:, :-1]])
    return Axis(np.append(levels, levels[1:]), np.append(levels, levels[:-1]), signs)


def joint_from_cdfs(graph: Graph, factors: Iterable[tuple[CdfFactor, ArrayLike]]) -> Floats:
    """Return the joint table of the network that has these factors, each with its values.

    A factor's array has an axis for each vertex it is given, and then for each argument. Its
    arguments must be complete in the bidirected graph, and its margin over some of them may depend
    only on their parents. Then the result obeys every m-separation, and otherwise it is refused.

    >>> factors = [(CdfFactor(("a",)), [0.5, 1]), (CdfFactor(("b",), ("a",)), [[1, 1], [0.5, 1]])]
    >>> joint_from_cdfs(parse("a -> b"), factors).tolist()
    [[0.5, 0.0], [0.25, 0.25]]
    """
    refuse_undirected(graph)
    check_size("The joint table", prod(graph.levels.values()), "cells", MAX_CELLS)
    checked = [(factor, _checked(graph, factor, values)) for factor, values in factors]
    if idle := set(graph.vertices).difference(*(factor.arguments for factor, _ in checked)):
        raise AdmgError(f"No factor has {braces(idle)} among its arguments.")
    tables = []
    for district in districts(graph):
        grid = CdfGrid(graph, district)
        cells = grid.cells(
            values[grid.points(factor.arguments, factor.given)]
            for factor, values in checked
            if factor.arguments[0] in district
        )
        tables.append(Factor(grid.scope, cells.reshape([graph.levels[v] for v in grid.scope])))
    return product(tables, graph.vertices).values


def _checked(graph: Graph, factor: CdfFactor, given_values: ArrayLike) -> Floats:
    own, given, values = factor.arguments, factor.given, np.asarray(given_values, dtype=float)
    if strangers := set(given) - parents(graph, own):
        raise AdmgError(
            f"{factor} is given {braces(strangers)}, which its arguments lack as parents."
        )
    if not own or any(Edge.of(a, Kind.BIDIRECTED, b) not in graph for a, b in combinations(own, 2)):
        raise AdmgError(f"The arguments of {factor} are not a set that ↔ joins in every pair.")
    if values.shape != (shape := tuple(graph.levels[v] for v in given + own)):
        raise AdmgError(f"{factor} needs an array of shape {shape}, not {values.shape}.")
    mass = values
    for axis in range(len(given), values.ndim):
        mass = np.diff(mass, axis=axis, prepend=0)
    top = values.reshape(*shape[: len(given)], -1)[..., -1]
    if not (mass.min() >= -TOLERANCE and np.abs(top - 1).max() <= TOLERANCE):
        raise AdmgError(
            f"{factor} is not a CDF: it must end at 1, and give no cell a negative mass."
        )
    for axis, parent in enumerate(given):
        others = values[(..., *(-1 if v in children(graph, parent) else slice(None) for v in own))]
        if np.ptp(others, axis=axis).max() > TOLERANCE:
            raise AdmgError(
                f'In {factor}, "{parent}" changes the margin of vertices that are not its children.'
            )
    return values
