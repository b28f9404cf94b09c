"""The mean and variance of G² between fitted models, for the counts that the smaller one expects.

Each cell adds the moments of its own deviance. The parameters take some of that back, from each
cell by its leverage: its share of them, which is 1 in a saturated model.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from admg.discrete.fitting.diagnostics import fitted_margins
from admg.discrete.fitting.testing.cell_moments import EMPTY, cost_of_fitting, poisson_moments
from admg.discrete.fitting.testing.chi_square import (
    SMALL,
    Reference,
    doubt_about_cells,
    doubt_about_parameters,
)
from admg.discrete.models.blocks import Block
from admg.discrete.numerics.factors import Factor, Floats, product

if TYPE_CHECKING:
    from admg.discrete.fitting.results import Fit

EXACT_WORK = 10**7
"""The most cells × parameters² for which a block's leverages come from its Jacobian."""


def dimension_of(blocks: Sequence[Block]) -> int:
    return sum(block.dimension for block in blocks)


def saturate(blocks: Sequence[Block], scope: Sequence[str]) -> bool:
    """Whether the blocks allow any distribution of their vertices given the rest of `scope`."""
    levels = blocks[0].graph.levels
    strata = prod(levels[v] for v in _given(blocks, scope))
    return dimension_of(blocks) == prod(levels[v] for v in scope) - strata


def against_saturated(fit: Fit, blocks: Sequence[Block], scope: Sequence[str]) -> Reference:
    """For some of a fit's blocks, against any distribution of theirs given the rest of `scope`."""
    given = _given(blocks, scope)
    strata = Factor(tuple(given), fit.counts.margin(given) if given else np.array(float(fit.n)))
    thetas = dict(fit.parametrization.split(fit.values))
    factors = (block.table(np.maximum(block.cells(thetas[block]), 0)) for block in blocks)
    m = product([strata, *factors], scope).values
    table = Factor(tuple(scope), np.maximum(m, EMPTY))
    leverage = _share(table, given)
    for block in blocks:
        own = Factor(block.scope, table.margin(block.scope))
        per_case = Factor(block.scope, _leverage(block, own, thetas[block]) / own.values)
        leverage += table.values * per_case.spread(scope)

    m = table.values
    mean, slope, spread = poisson_moments(m)
    # What is linear in the counts is fitted away, so far as the model can follow it.
    slope = slope - _average(table, slope, given)
    for block in blocks:
        for f in block.groups:
            if len(f.head) == 1:
                slope -= _average(table, slope, f.tail + f.head) - _average(table, slope, f.tail)
    free = np.maximum(1 - leverage, 0)
    variance = float((free * (spread**2 + m * slope**2)).sum())
    cost = cost_of_fitting(m)
    # The last term lets a cell that is fitted exactly add nothing. Its power is from simulation.
    mean = mean - leverage * cost - leverage**4 * (mean - cost)
    uncertain = (leverage * np.minimum(4 * free, 1))[m < SMALL * leverage].sum()
    df = m.size - strata.values.size - dimension_of(blocks)
    doubt = doubt_about_cells(free[m < SMALL].sum(), df, variance)
    return Reference(
        float(mean.sum()), variance, doubt or doubt_about_parameters(uncertain, variance)
    )


def between(fit: Fit, smaller: Sequence[Block], larger: Sequence[Block]) -> Reference:
    """For some of a fit's blocks, against others. Each is looked at on its own margin.

    A parameter acts as a cell of m / h cases does, where h is the leverage. That gives the mean of
    G², and it is scaled to that as a whole, as in Bartlett's correction.
    """
    means, small, blocks = [], 0.0, [*smaller, *larger]
    for block, (m, _) in zip(blocks, fitted_margins(fit, blocks), strict=True):
        table = block.table(np.maximum(m, EMPTY))
        given = _given([block], block.scope)
        own = _leverage(block, table)
        leverage = own + _share(table, given)
        cases = table.values / leverage
        strata = poisson_moments(table.margin(given)).mean.sum()
        means.append(float((leverage * poisson_moments(cases).mean).sum() - strata))
        if block in larger:
            small += own[cases < SMALL].sum()
    mean = sum(means[len(smaller) :]) - sum(means[: len(smaller)])
    df = dimension_of(larger) - dimension_of(smaller)
    variance = 2 * max(mean, 0) ** 2 / df
    doubt = doubt_about_cells(small, df, variance) or doubt_about_parameters(small, variance)
    return Reference(mean, variance, doubt)


def _given(blocks: Sequence[Block], scope: Sequence[str]) -> list[str]:
    return [v for v in scope if not any(v in block.vertices for block in blocks)]


def _leverage(block: Block, table: Factor, theta: Floats | None = None) -> Floats:
    """Exact for a saturated block, and for a small one whose parameters are given.

    In others, it is as if each head's members were independent.
    """
    if saturate([block], block.scope):
        return 1 - _share(table, _given([block], block.scope))
    if theta is not None and block.cell_count * block.size**2 <= EXACT_WORK:
        weights = np.sqrt(table.values.ravel()) / np.maximum(block.cells(theta), EMPTY)
        scores = block.jacobian(theta) * weights[:, None]
        scores /= np.maximum(np.linalg.norm(scores, axis=0), 1e-100)
        basis = np.linalg.svd(scores, full_matrices=False)[0][:, : block.dimension]
        return np.reshape((basis**2).sum(axis=1), block.shape)
    leverage = np.zeros(block.shape)
    for group in block.groups:
        cases = _totals(table, table.values, group.tail + group.head)
        tails = _totals(table, cases, group.tail)
        shares = np.ones(cases.shape)
        for v in group.head:
            shares *= 1 - _totals(table, cases, (*group.tail, v)) / tails
        shares *= group.size / tails.size / _totals(table, shares, group.tail)
        leverage += table.values * (shares / cases)
    return leverage * (block.dimension / block.size)


def _share(table: Factor, margin: Sequence[str]) -> Floats:
    """Each cell's share of the cell of a margin that it falls in."""
    return table.values / _totals(table, table.values, margin)


def _average(table: Factor, values: Floats, margin: Sequence[str]) -> Floats:
    """The mean of some values over the cases in each cell of a margin."""
    return _totals(table, table.values * values, margin) / _totals(table, table.values, margin)


def _totals(table: Factor, values: Floats, margin: Sequence[str]) -> Floats:
    others = tuple(axis for axis, v in enumerate(table.scope) if v not in margin)
    return np.asarray(values.sum(axis=others, keepdims=True))
