"""Tables with named axes, and the sums and products of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from admg.discrete.sizes import MAX_CELLS, check_size
from admg.names import in_order

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Factor:
    """A function of some variables: an array with one axis for each vertex of `scope`."""

    scope: tuple[str, ...]
    values: Floats

    def margin(self, keep: Sequence[str]) -> Floats:
        """Sum out all other variables. The axes follow `keep`."""
        axes = "".join(ascii_letters[self.scope.index(v)] for v in keep)
        kept: Floats = np.einsum(f"{ascii_letters[: len(self.scope)]}->{axes}", self.values)
        return kept

    def spread(self, over: Sequence[str]) -> Floats:
        """The values, arranged to broadcast against a table of more variables."""
        ordered = self.margin([v for v in over if v in self.scope])
        sizes = dict(zip(self.scope, self.values.shape, strict=True))
        return ordered.reshape([sizes.get(v, 1) for v in over])

    def at(self, cases: Mapping[str, NDArray[np.integer]]) -> Floats:
        """The value for each case, given a column of levels for each variable."""
        return np.asarray(self.values[tuple(cases[v] for v in self.scope)])


def product(factors: Sequence[Factor], scope: Sequence[str]) -> Factor:
    """Multiply factors into one table. Each variable of `scope` is in some factor."""
    levels = _levels(factors)
    shape = [levels[v] for v in scope]
    check_size(f"The joint table of {len(scope)} variables", prod(shape), "cells", MAX_CELLS)
    values = np.ones(shape)
    for factor in factors:
        values *= factor.spread(scope)
    return Factor(tuple(scope), values)


def sum_product(factors: Sequence[Factor], keep: Sequence[str]) -> Floats:
    """A margin of a product, by eliminating the variable with the smallest table first."""
    levels = _levels(factors)
    pool = list(factors)
    neighbours: dict[str, set[str]] = {v: set() for v in in_order(levels) if v not in keep}
    for factor in pool:
        for v in neighbours.keys() & factor.scope:
            neighbours[v].update(factor.scope)
    while neighbours:
        v = min(neighbours, key=lambda u: prod(levels[w] for w in neighbours[u]))
        rest = in_order(neighbours.pop(v) - {v})
        joined = product([factor for factor in pool if v in factor.scope], [v, *rest])
        pool = [factor for factor in pool if v not in factor.scope]
        pool.append(Factor(tuple(rest), joined.margin(rest)))
        for u in neighbours.keys() & rest:
            neighbours[u] = neighbours[u].union(rest) - {v}
    return product(pool, keep).values


def along_axes(matrices: Iterable[Floats], values: Floats) -> Floats:
    """Multiply by the Kronecker product of the matrices, without forming it.

    `values` is a vector, or a matrix of column vectors. With one small matrix for each variable,
    this is the fast Möbius transform.
    """
    columns, done = values.shape[1:], 1
    for matrix in matrices:
        values = values.reshape(done, matrix.shape[1], -1)
        values = values[..., 0] @ matrix.T if values.shape[2] == 1 else matrix @ values
        done *= matrix.shape[0]
    return values.reshape(done, *columns)


def merged(matrices: Iterable[Floats], width: int = 32) -> list[Floats]:
    """Join neighbours for `along_axes`: a few passes of BLAS beat many passes over memory."""
    joined: list[Floats] = []
    for b in matrices:
        if joined and joined[-1].shape[1] * b.shape[1] <= width:
            a = joined.pop()
            b = (a[:, None, :, None] * b[None, :, None, :]).reshape(len(a) * len(b), -1)
        joined.append(b)
    return joined


def _levels(factors: Iterable[Factor]) -> dict[str, int]:
    return {v: k for f in factors for v, k in zip(f.scope, f.values.shape, strict=True)}
