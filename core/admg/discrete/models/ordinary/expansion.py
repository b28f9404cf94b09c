"""Theorem 5.1 of Evans and Richardson (2014) for all the cells of a district at once.

    p_D(x) = Σ_{O ⊆ C ⊆ D} (−1)^{|C∖O|} Σ_{y_C: y_O = x_O} ∏_{H ∈ [C]} q_H(y_H | x_T)

The products form an array with an axis for each vertex, and the signed sum acts on each axis
separately. So p_D is a fast Möbius transform of that array, and no term is visited in Python.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from scipy import sparse

from admg.discrete.models.blocks import Block
from admg.discrete.models.parameters import ParameterGroup
from admg.discrete.numerics.factors import Floats, Ints, along_axes, merged
from admg.discrete.numerics.matrices import Matrix
from admg.head_system import HeadSystem


class Axis(NamedTuple):
    """The ways in which one vertex enters a product, and how they add up to its levels."""

    x: Ints
    """Its level where it is in a tail."""
    y: Ints
    """Its level where it is in a head, or −1 where it is left out of C."""
    signs: Floats
    """A row for each level."""


@lru_cache(maxsize=64)
def _axis(k: int, in_head: bool, in_tail: bool) -> Axis:
    levels = np.arange(k)
    if not in_head:
        return Axis(levels, np.full(k, -1), np.eye(k))
    y = np.append(levels[:-1], -1)
    signs = np.eye(k)
    if not in_tail:
        signs[-1, :-1] = -1
        return Axis(levels, y, signs)
    # What is subtracted at the last level has that level in its tails, so it is a new product.
    subtracted = np.zeros((k, k - 1))
    subtracted[-1] = -1
    x = np.append(levels, np.full(k - 1, k - 1))
    return Axis(x, np.append(y, levels[:-1]), np.hstack([signs, subtracted]))


def term_count(block: Block) -> int:
    twice = block.vertices.intersection(v for group in block.groups for v in group.tail)
    sizes = zip(block.scope, block.shape, strict=True)
    return prod(2 * k - 1 if v in twice else k for v, k in sizes)


class Expansion:
    """The map from q to p_D, which is linear in each q, with its derivatives."""

    def __init__(self, block: Block, system: HeadSystem) -> None:
        tails = {v for group in block.groups for v in group.tail}
        axes = [
            _axis(k, v in block.vertices, v in tails)
            for v, k in zip(block.scope, block.shape, strict=True)
        ]
        self.size = block.size
        self.signs = merged(axis.signs for axis in axes)
        self.factors = _factors(block, system, axes)

    def cells(self, q: Floats) -> Floats:
        return along_axes(self.signs, self._values(q).prod(axis=0))

    def jacobian(self, q: Floats) -> Floats:
        slopes = np.zeros((self.factors.shape[1], self.size))
        slopes.ravel()[self._entries[0]] = self._cofactors(q)
        return along_axes(self.signs, slopes)

    def sparse_jacobian(self, q: Floats) -> Matrix:
        places, shape = np.divmod(self._entries[0], self.size), (self.factors.shape[1], self.size)
        return self._sparse_signs @ sparse.csr_array((self._cofactors(q), places), shape)

    def _cofactors(self, q: Floats) -> Floats:
        """The derivative of each product by each of its factors."""
        values = self._values(q)
        # The product of the other factors is built from both ends, as a q may be 0.
        others = np.ones_like(values)
        np.cumprod(values[:-1], axis=0, out=others[1:])
        others[:-1] *= np.cumprod(values[:0:-1], axis=0)[::-1]
        return others.ravel()[self._entries[1]]

    def curvature(self, q: Floats, z: Floats, as_sparse: bool) -> Matrix:
        """The Hessian of z · p_D, where no q is 0."""
        weights = along_axes([m.T for m in self.signs], z) * self._values(q).prod(axis=0)
        (first, second, terms), d = self._pairs, self.size
        entries = weights[terms] / (q[first] * q[second])
        half = sparse.coo_array((entries, (first, second)), (d, d))
        if as_sparse:
            return sparse.csr_array(half + half.T)
        dense = half.toarray()
        return np.asarray(dense + dense.T)

    @cached_property
    def _sparse_signs(self) -> sparse.csr_array[np.float64]:
        whole = sparse.csr_array(self.signs[0])
        for signs in self.signs[1:]:
            whole = sparse.csr_array(sparse.kron(whole, signs, format="csr"))
        return whole

    def _values(self, q: Floats) -> Floats:
        return np.append(q, 1.0)[self.factors]

    @cached_property
    def _entries(self) -> tuple[Ints, Ints]:
        used = np.flatnonzero(self.factors < self.size)
        return used % self.factors.shape[1] * self.size + self.factors.ravel()[used], used

    @cached_property
    def _pairs(self) -> Ints:
        """A column for each pair of factors in a product: their numbers, and the product's."""
        found = [np.zeros((3, 0), np.intp)]
        for earlier, later in combinations(self.factors, 2):
            terms = np.flatnonzero(later < self.size)
            found.append(np.array([earlier[terms], later[terms], terms]))
        return np.hstack(found)


def _factors(block: Block, system: HeadSystem, axes: Sequence[Axis]) -> Ints:
    """A column for each product: the numbers of its parameters, filled up with d, which means 1."""
    own = [v for v in block.scope if v in block.vertices]
    first, rest = _peel(block, system, own)
    x_strides, y_strides = _strides(block.groups, block.scope)
    offsets = np.array(block.offsets)
    xs, ys = np.ix_(*(axis.x for axis in axes)), np.ix_(*(axis.y for axis in axes))
    c = np.zeros([len(axis.x) for axis in axes], np.intp)
    for v, y in zip(block.scope, ys, strict=True):
        if v in block.vertices:
            c += (y >= 0) << own.index(v)
    varying = [(s, x) for s, x in zip([*x_strides, *y_strides], xs + ys, strict=True) if s.any()]
    rows = []
    while c.any():
        group, c = first[c], rest[c]
        rows.append(sum((s[group] * x for s, x in varying), offsets[group]).ravel())
    return np.array(rows)


def _peel(block: Block, system: HeadSystem, own: Sequence[str]) -> tuple[Ints, Ints]:
    """For each subset C of the district, one maximal head of [C], and what is left without it."""
    g = block.graph.indexed
    subsets = [0]
    for v in own:
        bit = g.encode([v])
        subsets += [s | bit for s in subsets]
    number = {g.encode(group.head): i for i, group in enumerate(block.groups)}
    local = {s: i for i, s in enumerate(subsets)}
    taken = [next(system.unordered_heads(g, s), 0) for s in subsets]
    first = np.array([number.get(head, len(number)) for head in taken])
    return first, np.arange(len(subsets)) - np.array([local[head] for head in taken])


def _strides(groups: Sequence[ParameterGroup], scope: Sequence[str]) -> tuple[Ints, Ints]:
    """How far a vertex's level moves a parameter's number, in a tail and in a head."""
    strides = np.zeros((2, len(scope), len(groups) + 1), np.intp)
    for i, group in enumerate(groups):
        stride = group.size
        for v, k in zip(group.tail + group.head, group.shape, strict=True):
            stride //= k
            if k > 1:
                strides[int(v in group.head), scope.index(v), i] = stride
    return strides[0], strides[1]
