"""A district in the ordinary model: Evans and Richardson (2014), sections 5 to 7."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from math import prod

import numpy as np

from admg.cancellation import Stop
from admg.discrete.models.blocks import Block
from admg.discrete.models.ordinary.expansion import Expansion, term_count
from admg.discrete.models.parameters import ParameterGroup
from admg.discrete.numerics.factors import Factor, Floats, product
from admg.discrete.numerics.matrices import Matrix
from admg.discrete.numerics.newton import Optimum, highest, maximize
from admg.discrete.sizes import MAX_HEADS, MAX_JACOBIAN, MAX_SPARSE_UNKNOWNS, MAX_TERMS
from admg.head_system import HeadSystem
from admg.names import in_order
from admg.ordinary.head_tail import ORDINARY_HEADS

SPARSE_FROM = 200_000
RESTARTS = 2
CHEAP = 5_000
"""The entries of a Jacobian that is small enough to restart on suspicion alone."""


class MobiusDistrict(Block):
    """The parameters are q_H(y_H | x_T) = P(X_H = y_H | X_T = x_T), for the heads H within it."""

    system: HeadSystem = ORDINARY_HEADS

    def _groups(self) -> tuple[ParameterGroup, ...]:
        g, found = self.graph.indexed, []
        for h, t in self.system.heads_and_tails(g, self.inside):
            head, tail = (in_order(g.decode(s)) for s in (h, t))
            symbol = "q" if self.system.is_conditional(g, h) else "Q"
            found.append(ParameterGroup.of(symbol, head, tail, self.graph.levels))
            self.check(len(found), "or more heads", MAX_HEADS)
        return self._sorted(found)

    @cached_property
    def _expansion(self) -> Expansion:
        self.check(self._terms, "terms", MAX_TERMS)
        return Expansion(self, self.system)

    @cached_property
    def _terms(self) -> int:
        return term_count(self)

    @cached_property
    def _saturated(self) -> bool:
        """Whether any distribution given the parents will do, as for a single vertex."""
        own = prod(self.graph.levels[v] for v in self.vertices)
        return self.size == self.cell_count - self.cell_count // own

    @cached_property
    def _per_cell(self) -> int:
        """The most parameters that one cell depends on: those of one state of each tail."""
        return sum(prod(f.shape[len(f.tail) :]) for f in self.groups)

    @cached_property
    def _sparse(self) -> bool:
        return self.size > 8 * self._per_cell and self._terms * self.size > SPARSE_FROM

    def cells(self, theta: Floats) -> Floats:
        return self._expansion.cells(theta)

    def jacobian(self, theta: Floats) -> Floats:
        self.check_derivatives(self._terms)
        return self._expansion.jacobian(theta)

    def slopes(self, theta: Floats) -> Matrix:
        return self._expansion.sparse_jacobian(theta) if self._sparse else self.jacobian(theta)

    def derivatives(self, theta: Floats, z: Floats) -> tuple[Matrix, Matrix]:
        return self.slopes(theta), self._expansion.curvature(theta, z, self._sparse)

    def read_off(self, weights: Floats) -> Floats:
        """Each q as a ratio of margins. Given a tail state of probability 0, all is uniform."""
        found = []
        for f, margin in zip(self.groups, self._margins(self.table(weights + 1e-100)), strict=True):
            totals = margin.sum(axis=tuple(range(len(f.tail), margin.ndim)), keepdims=True)
            found.append((margin / totals)[tuple(map(slice, f.shape))].ravel())
        return np.concatenate(found)

    def _margins(self, table: Factor) -> Iterator[Floats]:
        """For each head, a table over its tail and itself whose conditionals are its q."""
        return (table.margin(f.tail + f.head) for f in self.groups)

    def random(self, generator: np.random.Generator) -> Floats:
        # Noise in the cells alone would average out in the margins of a large district.
        logs = generator.normal(0, 0.3, self.shape)
        for a, b in combinations(self.scope, 2):
            if self.graph.edges_between(a, b):
                sizes = self.graph.levels[a], self.graph.levels[b]
                logs += Factor((a, b), generator.normal(0, 0.7, sizes)).spread(self.scope)
        return self._near(np.exp(logs).ravel())

    def check_fit(self) -> None:
        self.check(self._terms, "terms", MAX_TERMS)
        if self._saturated:
            return
        if self._sparse:
            self.check(self.size, "parameters", MAX_SPARSE_UNKNOWNS)
            # A sparse entry takes the room of several dense ones, with its indices and copies.
            self.check(self._terms * self._per_cell, "entries in its Jacobian", MAX_JACOBIAN // 4)
        else:
            self.check_derivatives(self._terms)

    def maximize(self, counts: Floats, stop: Stop) -> Optimum:
        if self._saturated:
            return Optimum(self.read_off(counts), self.saturated_loglik(counts))
        floor = 0.2 * float(counts.mean())
        optima = [maximize(self, self._near(np.maximum(counts, floor)), counts, floor, stop)]
        # The likelihood can have several maxima (Drton and Richardson 2008).
        cheap = self._terms * self.size <= CHEAP
        if not optima[0].converged or (cheap and not optima[0].concave):
            generator = np.random.default_rng(0)
            starts = (self.random(generator) for _ in range(RESTARTS))
            optima += [maximize(self, start, counts, floor / 10, stop) for start in starts]
        return highest(optima)

    def variances(self, theta: Floats, expected: Floats) -> Floats:
        if self._saturated and all(f.symbol == "q" for f in self.groups):
            return self.proportion_variances(theta, expected)
        return super().variances(theta, expected)

    def _near(self, weights: Floats) -> Floats:
        """The q of a positive table, pulled toward independence until well inside the model."""
        q, table = self.read_off(weights), self.table(weights / weights.sum())
        if self.cells(q).min() > 0:
            return q
        margins = [Factor((v,), table.margin([v])) for v in self.scope]
        centre = self.read_off(product(margins, self.scope).values.ravel())
        least = self.cells(centre) / 20
        for _ in range(60):
            q = centre + 0.7 * (q - centre)
            if (self.cells(q) > least).all():
                return q
        return self.read_off(np.ones(self.cell_count))
