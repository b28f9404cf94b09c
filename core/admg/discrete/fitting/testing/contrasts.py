"""A fit set against a larger one, or against the saturated model."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, isclose, nan, prod, sqrt
from typing import TYPE_CHECKING

import numpy as np

from admg.cancellation import Stop, poll
from admg.discrete.data.counts import Counts, merged_rows
from admg.discrete.fitting.cache import BlockFit
from admg.discrete.fitting.diagnostics import fitted_counts, fitted_factors
from admg.discrete.fitting.testing import references
from admg.discrete.fitting.testing.cell_moments import EMPTY, poisson_moments
from admg.discrete.fitting.testing.chi_square import Reference
from admg.discrete.fitting.testing.strata import Strata
from admg.discrete.models.blocks import Block
from admg.discrete.models.sampling import draw
from admg.discrete.sizes import MAX_LISTED, MAX_SIMULATED, check_size
from admg.graph import Graph
from admg.names import in_order
from admg.structure.ancestry import anterior, parents, topological_order
from admg.structure.separation import is_m_separated

if TYPE_CHECKING:
    from admg.discrete.fitting.results import Fit

SLIGHT = 0.1
"""A mean or a variance of G² is taken as at least this, where it divides."""


@dataclass(frozen=True, eq=False)
class Contrast:
    """With no `larger` fit, G² is the deviance. Blocks that both models have cancel out of it."""

    smaller: Fit
    larger: Fit | None = None

    @property
    def statistic(self) -> float:
        if self.larger is None:
            return self.smaller.deviance
        return max(0.0, 2 * (self.larger.loglik - self.smaller.loglik))

    @property
    def df(self) -> int:
        if self.larger is None:
            return self.smaller.df
        return self.larger.dimension - self.smaller.dimension

    def as_independence(self) -> Strata | None:
        """The data of A ⊥ B | C, where that is all that the smaller model adds to the larger."""
        graph, scope = self.smaller.graph, self._scope
        if self._too_large:
            return None

        def parted_from(v: str) -> list[str]:
            """The vertices that only the smaller model separates from v."""
            apart = (u for u in scope if u != v and _separable(graph, u, v))
            return [u for u in apart if not (self.larger and _separable(self.larger.graph, u, v))]

        b = next(filter(None, map(parted_from, scope)), None)
        if b is None:
            return None
        a = parted_from(b[0])
        c = in_order(anterior(graph, a + b).intersection(scope).difference(a + b))
        size_a, size_b, size_c = (prod(graph.levels[v] for v in s) for s in (a, b, c))
        if self.df != (size_a - 1) * (size_b - 1) * size_c or set(a) & set(b):
            return None
        strata = Strata.of(self.smaller.counts, a, b, c)
        same = isclose(strata.statistic, self.statistic, rel_tol=1e-6, abs_tol=1e-4)
        return strata if same and is_m_separated(graph, a, b, c) else None

    def reference(self) -> Reference:
        if self._too_large:
            return Reference(nan, nan, "the joint table is too large to list")
        fit, (own, other), scope = self.smaller, self._changed, self._scope
        listed = prod(fit.graph.levels[v] for v in scope) <= MAX_LISTED
        if self.larger is None or (listed and references.saturate(other, scope)):
            reference = references.against_saturated(fit, own, scope)
        else:
            reference = references.between(fit, own, other)
        if self.larger and self.larger.parametrization.has_on_boundary(fit.parametrization):
            return replace(
                reference, doubt="the first model has a parameter at the end of its range"
            )
        return reference

    @property
    def score(self) -> float:
        """What a bootstrap compares: G² beside its mean, which differs from one fit to the next.

        G² itself will not do. A fit to a sparse table is more concentrated than the truth, so its
        replicates have lower deviances, and nearly every true model would be rejected.
        """
        weights = self.smaller.counts.weights
        if self.larger is None and weights.max() <= 1:
            return -inf  # until two cases share a cell, the deviance says nothing of the fit
        if self._too_large:  # each case stands for 1 / m cells of its size
            m = np.maximum(fitted_counts(self.smaller), EMPTY)
            return float(weights @ (2 * np.log(weights / m) - poisson_moments(m).mean / m))
        if parts := self._as_independences():
            moments = [part.reference() for part in parts]
            excess = sum(part.statistic for part in parts) - sum(r.mean for r in moments)
            return excess / sqrt(max(sum(r.variance for r in moments), SLIGHT))
        return self.statistic / max(self.reference().mean, SLIGHT)

    def replicates(self, generator: np.random.Generator, stop: Stop) -> Iterator[Contrast]:
        """The same models, fitted to one table after another from the smaller fit."""
        own, other = self._changed
        for counts in _simulated_counts(self.smaller, generator):
            poll(stop)
            larger = self.larger and _refitted(self.larger, other, counts, stop)
            yield Contrast(_refitted(self.smaller, own, counts, stop), larger)

    def _as_independences(self) -> list[Strata]:
        """Where single vertices only gain parents, G² is a sum of G² whose means are exact."""
        own, other = self._changed
        if any(len(block.vertices) > 1 for block in (*own, *other)):
            return []
        order, parts = topological_order(self.smaller.graph), []
        for (v,) in (block.vertices for block in own):
            had = parents(self.smaller.graph, v)
            has = parents(self.larger.graph, v) if self.larger else set(order[: order.index(v)])
            if not had <= has:
                return []
            if had < has:
                parts.append(
                    Strata.of(self.smaller.counts, [v], in_order(has - had), in_order(had))
                )
        return parts

    @property
    def _too_large(self) -> bool:
        return self.larger is None and self.smaller.parametrization.cell_count > MAX_LISTED

    @cached_property
    def _changed(self) -> tuple[list[Block], list[Block]]:
        """The blocks that only the smaller model has, and those that only the larger has."""
        own = {_identity(block): block for block in self.smaller.parametrization.blocks}
        blocks = self.larger.parametrization.blocks if self.larger else ()
        other = {_identity(block): block for block in blocks}
        return [own[k] for k in own if k not in other], [other[k] for k in other if k not in own]

    @cached_property
    def _scope(self) -> list[str]:
        return in_order({v for blocks in self._changed for block in blocks for v in block.scope})


def _separable(graph: Graph, u: str, v: str) -> bool:
    """If any set separates two vertices, those anterior to them do."""
    return is_m_separated(graph, [u], [v], anterior(graph, [u, v]) - {u, v})


def _identity(block: Block) -> Hashable:
    """A single vertex has any distribution given its parents, whatever the kind of model."""
    return (block.vertices, block.scope) if len(block.vertices) == 1 else block.key


def _simulated_counts(fit: Fit, generator: np.random.Generator) -> Iterator[Counts]:
    """Endless tables of as many cases as the fit has. They keep a level that no case has."""
    n, levels = max(1, round(fit.n)), fit.graph.levels
    if fit.parametrization.cell_count <= MAX_LISTED:  # all cells at once
        expected = fitted_counts(fit)
        while True:
            table = generator.multinomial(n, expected / expected.sum())
            seen = np.flatnonzero(table)
            columns = np.unravel_index(seen, tuple(levels.values()))
            codes = {v: column.astype(np.int16) for v, column in zip(levels, columns, strict=True)}
            yield Counts(fit.counts.levels, codes, table[seen].astype(float))
    # Otherwise case by case.
    check_size("A simulated sample", n * len(fit.graph.vertices), "values", MAX_SIMULATED)
    factors = fitted_factors(fit)
    while True:
        cases = draw(fit.parametrization.blocks, factors, n, generator)
        yield Counts(fit.counts.levels, *merged_rows(cases))


def _refitted(fit: Fit, changed: Sequence[Block], counts: Counts, stop: Stop) -> Fit:
    if counts.levels != fit.counts.levels:  # the two fits have the levels in different orders
        codes = {
            v: np.array([names.index(name) for name in counts.levels[v]], np.int16)[counts.codes[v]]
            for v, names in fit.counts.levels.items()
        }
        counts = Counts(fit.counts.levels, codes, counts.weights)
    blocks = tuple(
        BlockFit(block.maximize(counts.margin(block.scope).ravel(), stop), found.dimension)
        if block in changed
        else found
        for block, found in zip(fit.parametrization.blocks, fit.blocks, strict=True)
    )
    return replace(fit, counts=counts, blocks=blocks)
