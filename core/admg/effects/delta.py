"""An effect at the nested model's fit, with its derivatives, for the delta method.

The kernel of an intrinsic set has the parameters of the intrinsic sets within it (Evans and
Richardson 2019). So it comes straight from its district's parameters, with no joint table.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from admg.cancellation import Stop, poll
from admg.discrete.fitting.results import Fit
from admg.discrete.models.blocks import NEGLIGIBLE, Block
from admg.discrete.models.nested.district import RANK_WORK, NestedDistrict
from admg.discrete.models.sampling import ancestral_factors
from admg.discrete.numerics.factors import Factor, Flags, Floats, Ints, sum_product
from admg.discrete.numerics.matrices import Matrix, inverse
from admg.discrete.sizes import MAX_JACOBIAN, check_size
from admg.graph import Graph

_EMPTY = 1e-12
"""What stands for a cell at 0, so that the probability of its parents is not lost."""
State = tuple[tuple[str, int], ...]


@dataclass(frozen=True, eq=False)
class Linearized:
    """Some estimates, and for each a row of slopes in the parameters.

    `solved` is `slopes` times the inverse information, so a covariance is a product of two rows.
    The estimates that are not `estimable` depend on the `unseen` states.
    """

    values: Floats
    slopes: Floats
    solved: Floats
    estimable: Flags
    unseen: tuple[State, ...]


def linearized(
    fit: Fit, districts: Sequence[frozenset[str]], scope: Sequence[str], outcomes: int, stop: Stop
) -> Linearized:
    """The product of some kernels, summed down to `scope`, and normalized over its last states.

    Each run of `outcomes` cells of that table is one distribution.
    """
    model = fit.parametrization
    blocks = model.split(fit.values)
    owner = {v: i for i, (block, _) in enumerate(blocks) for v in block.vertices}
    kernels = [_Kernel(*blocks[owner[min(d)]], d) for d in districts]
    tables = [kernel.table for kernel in kernels]
    ones = [Factor((v,), np.ones(fit.graph.levels[v])) for v in scope]
    joint = np.maximum(sum_product(tables + ones, scope), 0).reshape(-1, outcomes)
    totals = joint.sum(axis=1, keepdims=True)
    possible = totals >= negligible(fit)
    totals = np.where(possible, totals, np.inf)
    values = joint / totals

    by_block: dict[int, Floats] = {}
    for i, kernel in enumerate(kernels):
        poll(stop)
        raw = kernel.slopes(tables[:i] + tables[i + 1 :] + ones, scope).reshape(*joint.shape, -1)
        own = (raw - values[..., None] * raw.sum(axis=1, keepdims=True)) / totals[..., None]
        number = owner[min(districts[i])]
        by_block[number] = by_block.get(number, 0) + own.reshape(joint.size, -1)

    factors = [Factor(f.scope, np.maximum(f.values, _EMPTY)) for f in model.factors(fit.values)]
    solved, unseen = [], set[State]()
    estimable = np.repeat(possible, outcomes)
    for number, slopes in by_block.items():
        poll(stop)
        block, theta = blocks[number]
        counts = fit.counts.margin(block.scope).ravel()
        loose = _undetermined(block, theta, counts, slopes)
        slopes -= loose
        loose[abs(loose) < _least(100 * NEGLIGIBLE, fit.n)] = 0
        estimable &= ~loose.any(axis=1)
        unseen.update(_unseen(block, theta, counts, loose))
        information = _information(fit, factors, number, theta)
        solved.append(inverse(information, _least(NEGLIGIBLE, fit.n))(slopes.T).T)
    least = (
        s for s in unseen if not any(set(other) < set(s) for other in unseen if len(other) < len(s))
    )
    return Linearized(
        values.ravel(),
        np.hstack(list(by_block.values())),
        np.hstack(solved),
        estimable,
        tuple(sorted(least)),
    )


def negligible(fit: Fit) -> float:
    """The probability that counts as 0. Where counts are fractions, the least is one case."""
    return NEGLIGIBLE * min(1.0, float(fit.counts.weights.min())) / fit.n


class _Kernel:
    """q_D for an intrinsic set D within a fitted block."""

    def __init__(self, block: Block, theta: Floats, district: frozenset[str]) -> None:
        self.size = block.size
        self.own = block if district == block.vertices else _alone(block.graph, district)
        start = dict(zip((group.head for group in block.groups), block.offsets, strict=False))
        self.places: Ints = np.concatenate(
            [start[group.head] + np.arange(group.size) for group in self.own.groups]
        )
        self.theta = theta[self.places]
        self.table = self.own.table(self.own.cells(self.theta))

    def slopes(self, others: list[Factor], scope: Sequence[str]) -> Floats:
        """The derivatives of the summed product by the block's parameters: a row for each state."""
        own = self.own
        both = list(dict.fromkeys((*scope, *own.scope)))
        weights = sum_product([*others, own.table(np.ones(own.cell_count))], both)
        count = prod(weights.shape[: len(scope)])
        entries = count * max(own.cell_count, self.size)
        check_size("The Jacobian of the effect", entries, "entries", MAX_JACOBIAN)
        cells = own.table(np.arange(own.cell_count, dtype=float)).spread(both)
        columns = np.broadcast_to(cells, weights.shape).astype(int).reshape(count, -1)
        by_cell = np.zeros((count, own.cell_count))
        np.put_along_axis(by_cell, columns, weights.reshape(count, -1), axis=1)
        slopes = np.zeros((count, self.size))
        slopes[:, self.places] = np.asarray(by_cell @ own.slopes(self.theta))
        return slopes


def _alone(graph: Graph, district: frozenset[str]) -> Block:
    """A set as a district of its own, with its parents fixed."""
    arrows = [pair for pair in graph.directed if pair[1] in district]
    names = sorted(district.union(*arrows))
    confounded = [pair for pair in graph.bidirected if district.issuperset(pair)]
    small = Graph(names, arrows, confounded, levels={v: graph.levels[v] for v in names})
    return NestedDistrict(small, small.indexed.encode(district))


def _information(fit: Fit, factors: list[Factor], number: int, theta: Floats) -> Matrix:
    blocks = fit.parametrization.blocks
    block = blocks[number]
    margin = sum_product(ancestral_factors(blocks, factors, block.scope), block.scope)
    at_risk = fit.n * (margin / factors[number].values).ravel()
    expected = at_risk * np.maximum(block.cells(theta), 1e-100)
    return block.information(block.slopes(theta), theta, expected)


def _least(cases: float, n: float) -> float:
    """The probability that gives so many cases, unless rounding would drown it."""
    return cases / min(n, 1e6)


def _undetermined(block: Block, theta: Floats, counts: Floats, slopes: Floats) -> Floats:
    """The part of some slopes along which the parameters can move without changing the fit."""
    if counts.all():
        return np.zeros_like(slopes)
    if len(block.vertices) == 1 or block.cell_count * block.size**2 > RANK_WORK:
        return slopes * ~block.estimable(theta, counts)
    n = counts.sum()
    known = (counts > 0) | (block.cells(theta) * n < NEGLIGIBLE)
    _, singular, directions = np.linalg.svd(block.jacobian(theta)[known], full_matrices=False)
    held = directions[singular > _least(NEGLIGIBLE, n)]
    return np.asarray(slopes - slopes @ held.T @ held)


def _unseen(block: Block, theta: Floats, counts: Floats, loose: Floats) -> Iterator[State]:
    """The empty cells and tails that leave those slopes open, cut to their first empty margins."""
    if not loose.any():
        return
    table, order = block.table(counts), block.graph.indexed.number
    moved = abs(np.asarray(block.slopes(theta) @ loose.T)).max(axis=1) > abs(loose).max() * 1e-6
    wanted = [(block.scope, (moved & (counts == 0)).reshape(block.shape))]
    open_tails = loose.any(axis=0) & (block.over_tails(counts) == 0)
    for group, start in zip(block.groups, block.offsets, strict=False):
        flags = open_tails[start : start + group.size].reshape(group.shape)
        wanted.append((group.tail, flags.any(axis=tuple(range(len(group.tail), flags.ndim)))))
    for scope, flags in wanted:
        names = sorted(scope, key=order.__getitem__)
        margins = [table.margin(names[: i + 1]) for i in range(len(names))] if flags.any() else []
        for cell in np.argwhere(flags).tolist():
            state = [cell[scope.index(v)] for v in names]
            length = next(m.ndim for m in margins if not m[tuple(state[: m.ndim])])
            yield tuple(zip(names[:length], state, strict=False))
