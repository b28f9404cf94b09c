"""The data of an independence A ⊥ B | C: a two-way table of A by B for each state of C."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from admg.cancellation import Stop, poll
from admg.discrete.data.columns import cell_numbers
from admg.discrete.data.counts import Counts
from admg.discrete.fitting.testing.cell_moments import hypergeometric_moments
from admg.discrete.fitting.testing.chi_square import SMALL, Reference, doubt_about_cells
from admg.discrete.numerics.factors import Floats, Ints
from admg.discrete.numerics.newton import log_likelihood
from admg.discrete.sizes import MAX_RESAMPLED, check_size


@dataclass(frozen=True, eq=False)
class Strata:
    """For each observed cell, its stratum, row and column, and its count.

    Rows and columns are numbered on from one stratum to the next. Empty ones have no number.
    """

    stratum: Ints
    row: Ints
    column: Ints
    weights: Floats

    @classmethod
    def of(cls, counts: Counts, a: Sequence[str], b: Sequence[str], c: Sequence[str]) -> Strata:
        cells = cell_numbers([counts.codes[v] for v in (*c, *a, *b)])
        _, first, cell = np.unique(cells, return_index=True, return_inverse=True)

        def states(*vertices: str) -> Ints:
            if not vertices:
                return np.zeros_like(first)
            return _numbered(cell_numbers([counts.codes[v][first] for v in vertices]))

        return cls(states(*c), states(*c, *a), states(*c, *b), _sums(cell, counts.weights))

    @cached_property
    def statistic(self) -> float:
        row, column, total = (
            _sums(group, self.weights)[group] for group in (self.row, self.column, self.stratum)
        )
        return max(0.0, 2 * log_likelihood(self.weights, self.weights * total / (row * column)))

    @cached_property
    def df(self) -> int:
        rows, columns = (np.bincount(self._strata_of(line)) for line in (self.row, self.column))
        return int((rows - 1) @ (columns - 1))

    def reference(self) -> Reference:
        """The moments of G² given each stratum's margins. The mean is exact.

        So is the variance of the part that is linear in the counts. The rest is taken to correlate
        between two cells as the squares of normal variables do.
        """
        across, down = self._lines(self.row), self._lines(self.column)
        i, j = _pairs(across.stratum, down.stratum)
        if not len(i):
            return Reference(0, 0, doubt_about_cells(self.df + 1, self.df, 0))
        stratum, total = across.stratum[i], across.total[i]
        row, rows, column, columns = across.cases[i], across.alike[i], down.cases[j], down.alike[j]
        mean, slope, spread = hypergeometric_moments(row, column, total)
        alike, m = rows * columns, row * column / total

        # The margins are fixed, so what a whole row or column shares of the slope does nothing.
        slope = slope - _sums(i, slope * columns * column / total)[i]
        slope = slope - _sums(j, slope * rows * row / total)[j]
        linear = alike @ (slope**2 * row * column / (total - 1))

        # Two rows correlate as −√(αα′), for their odds α, and two cells as rows times columns.
        alpha, beta = row / (total - row), column / (total - column)
        shared = (
            (1 - alpha**2) * (1 - beta**2) * spread
            + (1 - alpha**2) * beta * _sums(i, columns * beta * spread)[i]
            + alpha * (1 - beta**2) * _sums(j, rows * alpha * spread)[j]
            + alpha * beta * _sums(stratum, alike * alpha * beta * spread)[stratum]
        )
        variance = float(linear + alike @ (spread * shared))
        small = int(alike[m < SMALL].sum())
        return Reference(float(alike @ mean), variance, doubt_about_cells(small, self.df, variance))

    @property
    def score(self) -> float:
        """What a bootstrap compares. All its tables have one mean, so G² will do as it is."""
        return self.statistic

    def replicates(self, generator: np.random.Generator, stop: Stop) -> Iterator[Strata]:
        """Tables with the same margins, each as likely as the independence makes it."""
        check_size("The sample", round(self.weights.sum()), "cases to shuffle", MAX_RESAMPLED)
        stratum, row, column = (
            np.repeat(line, self._whole) for line in (self.stratum, self.row, self.column)
        )
        width, strata = self.column.max() + 1, self._strata_of(self.row)
        while True:
            poll(stop)
            order = np.argsort(stratum + generator.random(len(stratum)))
            cells, weights = np.unique(row * width + column[order], return_counts=True)
            rows, columns = np.divmod(cells, width)
            yield Strata(strata[rows], rows, columns, weights.astype(float))

    @cached_property
    def _whole(self) -> Ints:
        """The counts, with any fractions carried on to the next cell."""
        return np.diff(np.round(self.weights.cumsum()), prepend=0).astype(np.intp)

    def _strata_of(self, line: Ints) -> Ints:
        """The stratum of each row, or of each column."""
        strata = np.empty(line.max() + 1, np.intp)
        strata[line] = self.stratum
        return strata

    def _lines(self, line: Ints) -> _Lines:
        stratum, cases = self._strata_of(line), np.bincount(line, self._whole).astype(np.intp)
        total = _sums(stratum, cases)[stratum]
        keys = cell_numbers([stratum, _numbered(cases)])
        _, first, alike = np.unique(keys, return_index=True, return_counts=True)
        varies = ((cases > 0) & (cases < total))[first]
        kept = first[varies]
        return _Lines(stratum[kept], total[kept], cases[kept].astype(float), alike[varies])


class _Lines(NamedTuple):
    """The rows, or the columns, whose cells can vary. One stands for all that are `alike`."""

    stratum: Ints
    total: Floats
    cases: Floats
    alike: Ints


def _pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """All the i and j with left[i] = right[j]. Both are sorted."""
    start = np.searchsorted(right, left)
    matches = np.searchsorted(right, left, "right") - start
    i = np.repeat(np.arange(len(left)), matches)
    return i, start[i] + np.arange(len(i)) - (matches.cumsum() - matches)[i]


def _numbered(keys: Ints) -> Ints:
    return np.unique(keys, return_inverse=True)[1]


def _sums(groups: Ints, values: Floats | Ints) -> Floats:
    return np.asarray(np.bincount(groups, values), dtype=float)
