"""How one cell's deviance, d(X) = 2 (X log(X / m) − X + m), varies with its count X of mean m.

G² is the sum of d over the cells. In a well-filled cell d is χ² on one degree of freedom. Its mean
rises above 1 where m is a few cases, and its mean and variance fall to 0 with m.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, softmax, xlog1py

from admg.discrete.data.columns import cell_numbers
from admg.discrete.numerics.factors import Floats

EMPTY = 1e-12
"""An expected count that stands in for 0."""
_NODES = np.arange(40.0)[:, None]
_AT_ONCE = 500


class CellMoments(NamedTuple):
    """d(X) is `mean` + `slope` · (X − m) + a part that is uncorrelated with X, of sd `spread`."""

    mean: Floats
    slope: Floats
    spread: Floats


def poisson_moments(m: Floats) -> CellMoments:
    """For cells whose counts are Poisson with the means m.

    >>> poisson_moments(np.array([0.1, 1, 1000])).mean.round(2).tolist()
    [0.47, 1.15, 1.0]
    """
    logs, table, _ = _poisson_table()
    at = np.log(np.maximum(m, EMPTY))
    return CellMoments(*(np.interp(at, logs, column) for column in table))


def cost_of_fitting(m: Floats) -> Floats:
    """How far a parameter that is fitted to cells of this size lowers the mean of G².

    It is 1 + m e″(m) / 2, for the Poisson mean e. The second term is there as e is taken at the
    fitted counts, not the true ones. The whole is 1 for large cells, and 0 for nearly empty ones.
    """
    logs, _, cost = _poisson_table()
    return np.asarray(np.interp(np.log(np.maximum(m, EMPTY)), logs, cost))


def hypergeometric_moments(row: Floats, column: Floats, total: Floats) -> CellMoments:
    """For cells of two-way tables whose margins are fixed. No row or column has all the cases."""
    margins = np.array([row, column, total])
    ranks = np.unique(margins, return_inverse=True)[1].reshape(margins.shape)
    _, first, back = np.unique(cell_numbers(list(ranks)), return_index=True, return_inverse=True)
    parts = np.array_split(margins[:, first], 1 + len(first) // _AT_ONCE, axis=1)
    return CellMoments(*np.hstack([_hypergeometric(*part) for part in parts])[:, back])


def _hypergeometric(row: Floats, column: Floats, total: Floats) -> CellMoments:
    m = row * column / total
    variance = m * (1 - row / total) * (total - column) / (total - 1)
    x = _likely_counts(m, variance, np.maximum(row + column - total, 0))
    cells = x, row - x, column - x, total - row - column + x
    return _moments(x, m, -np.sum([_log_factorial(cell) for cell in cells], axis=0))


def _log_factorial(x: Floats) -> Floats:
    """Infinite below 0, so a count that the margins rule out gets no weight."""
    least, most = x.min(), x.max()
    if most - least > x.size:
        return np.asarray(gammaln(x + 1))
    return np.asarray(gammaln(np.arange(least, most + 1) + 1)[(x - least).astype(np.intp)])


@cache
def _poisson_table() -> tuple[Floats, CellMoments, Floats]:
    logs = np.linspace(np.log(EMPTY), np.log(1e6), 4000)
    m = np.exp(logs)
    x = _likely_counts(m, m, np.zeros_like(m))
    table = _moments(x, m, x * logs - gammaln(x + 1))
    # e′(m) is the slope, and m e″(m) is its derivative by log m.
    return logs, table, 1 + np.gradient(table.slope, logs) / 2


def _likely_counts(m: Floats, variance: Floats, least: Floats) -> Floats:
    """A column of counts for each cell. A wide distribution is smooth, so it can skip some."""
    step = np.ceil(np.sqrt(variance) / 3)
    nodes = _NODES[: int(m.max() + 5 * np.sqrt(m.max())) + 8]
    counts: Floats = np.maximum(np.round(m) - step * (len(_NODES) // 2 - 1), least) + step * nodes
    return counts


def _moments(x: Floats, m: Floats, log_weights: Floats) -> CellMoments:
    p, excess = softmax(log_weights, axis=0), x - m
    deviance = 2 * (xlog1py(x, excess / m) - excess)
    mean = (p * deviance).sum(axis=0)
    slope = (p * (deviance - mean) * excess).sum(axis=0) / (p * excess**2).sum(axis=0)
    rest = deviance - mean - slope * excess
    return CellMoments(mean, slope, np.sqrt((p * rest**2).sum(axis=0)))
