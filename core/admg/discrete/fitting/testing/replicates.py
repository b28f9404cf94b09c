"""Count tables simulated from a fit. They keep all its levels, even one that no case has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from admg.discrete.data.counts import Counts
from admg.discrete.data.tables import cell_numbers
from admg.discrete.fitting.diagnostics import fitted_counts, fitted_factors
from admg.discrete.models.sampling import draw
from admg.discrete.sizes import MAX_LISTED, MAX_SIMULATED, check_size

if TYPE_CHECKING:
    from admg.discrete.fitting.results import Fit


def simulated_counts(fit: Fit, generator: np.random.Generator) -> Iterator[Counts]:
    """Tables of as many cases as the fit has, without end."""
    simulate = _by_cell if fit.parametrization.cell_count <= MAX_LISTED else _by_case
    return simulate(fit, max(1, round(fit.n)), generator)


def with_levels_of(other: Counts, counts: Counts) -> Counts:
    """The same cases, with the levels in the order that other counts have them."""
    if counts.levels == other.levels:
        return counts
    codes = {
        v: np.array([names.index(name) for name in counts.levels[v]], np.int16)[counts.codes[v]]
        for v, names in other.levels.items()
    }
    return Counts(other.levels, codes, counts.weights)


def _by_cell(fit: Fit, n: int, generator: np.random.Generator) -> Iterator[Counts]:
    expected, levels = fitted_counts(fit), fit.graph.levels
    while True:
        table = generator.multinomial(n, expected / expected.sum())
        seen = np.flatnonzero(table)
        columns = np.unravel_index(seen, tuple(levels.values()))
        codes = {v: column.astype(np.int16) for v, column in zip(levels, columns, strict=True)}
        yield Counts(fit.counts.levels, codes, table[seen].astype(float))


def _by_case(fit: Fit, n: int, generator: np.random.Generator) -> Iterator[Counts]:
    check_size("A simulated sample", n * len(fit.graph.vertices), "values", MAX_SIMULATED)
    factors = fitted_factors(fit)
    while True:
        cases = draw(fit.parametrization.blocks, factors, n, generator)
        cells = cell_numbers(list(cases.values()))
        _, first, weights = np.unique(cells, return_index=True, return_counts=True)
        codes = {v: column[first] for v, column in cases.items()}
        yield Counts(fit.counts.levels, codes, weights.astype(float))
