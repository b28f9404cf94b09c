"""The undirected part of a summary graph: Evans and Richardson (2014), section 7."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.special import softmax

from admg.bitsets import image, members, only, up_to
from admg.cancellation import Stop, poll
from admg.discrete.models.blocks import NEGLIGIBLE, Block
from admg.discrete.models.parameters import ParameterGroup
from admg.discrete.numerics.factors import Factor, Flags, Floats, Ints, along_axes, merged
from admg.discrete.numerics.matrices import determined
from admg.discrete.numerics.newton import Optimum, log_likelihood, maximize
from admg.discrete.sizes import MAX_HEADS, MAX_JACOBIAN, MAX_UNKNOWNS
from admg.names import in_order
from admg.ordinary.undirected import cliques

SWEEPS = 100


class UndirectedPart(Block):
    """A connected piece U of the undirected part, as a log-linear model.

    log p(x_U) is a constant plus Σ λ_C(x_C) over the complete sets C, and λ_C is 0 where any
    vertex is at its last level. Any values of the λ are valid.
    """

    noun = "undirected part"

    def _groups(self) -> tuple[ParameterGroup, ...]:
        g = self.graph.indexed
        complete = [only(v) for v in members(self.inside)]
        for s in complete:  # it grows as it is read, each set by its earlier common neighbours
            earlier = image(g.ne, s) & up_to(next(members(s)))
            complete += [s | only(v) for v in members(earlier) if s & ~g.ne[v] == 0]
            self.check(len(complete), "or more complete sets", MAX_HEADS)
        return self._sorted(
            ParameterGroup.of("λ", in_order(g.decode(s)), (), self.graph.levels) for s in complete
        )

    @cached_property
    def _places(self) -> Ints:
        """Where each λ stands in a table whose last levels mean "not in C"."""
        numbers = np.arange(self.cell_count).reshape(self.shape)
        parts = (tuple(slice(-1) if v in f.head else -1 for v in self.scope) for f in self.groups)
        return np.concatenate([numbers[part].ravel() for part in parts])

    @property
    def _has_derivatives(self) -> bool:
        return self.size <= MAX_UNKNOWNS and self.cell_count * self.size <= MAX_JACOBIAN

    def _transform(self, values: Floats, sign: int) -> Floats:
        """Add each last level to the others, or with the sign −1, undo that."""
        matrices = [np.eye(k) for k in self.shape]
        for matrix in matrices:
            matrix[:-1, -1] = sign
        return along_axes(merged(matrices), values)

    def _logs(self, theta: Floats) -> Floats:
        coefficients = np.zeros((self.cell_count, *theta.shape[1:]))
        coefficients[self._places] = theta
        return self._transform(coefficients, 1)

    def _centred_design(self, p: Floats) -> Floats:
        self.check_derivatives(self.cell_count)
        design = self._logs(np.eye(self.size))
        design -= p @ design
        return design

    def cells(self, theta: Floats) -> Floats:
        return softmax(self._logs(theta))

    def jacobian(self, theta: Floats) -> Floats:
        p = self.cells(theta)
        return self._centred_design(p) * p[:, None]

    def derivatives(self, theta: Floats, z: Floats) -> tuple[Floats, Floats]:
        p = self.cells(theta)
        design = self._centred_design(p)
        return design * p[:, None], (design.T * (p * (z - z @ p))) @ design

    def random(self, generator: np.random.Generator) -> Floats:
        return generator.normal(0, 0.7, self.size)

    def estimable(self, theta: Floats, counts: Floats) -> Flags:
        """A λ is infinite or arbitrary unless the cells of positive probability determine it."""
        p = self.cells(theta)
        support = (counts > 0) | (p * counts.sum() >= NEGLIGIBLE)
        if support.all():
            return np.ones(self.size, bool)
        if not self._has_derivatives:
            table = self.table(counts)
            filled = [table.margin(group.head).all() for group in self.groups]
            return np.repeat(filled, np.diff(self.offsets))
        design = self._logs(np.eye(self.size))[support]
        return determined(design - design[0])

    def conditionals(self) -> Iterator[tuple[str, frozenset[str]]]:
        """Summing out a later vertex joins its neighbours, so each is given all before it."""
        return ((v, frozenset(self.scope[:i])) for i, v in enumerate(self.scope))

    def check_fit(self) -> None:
        self.check_table()

    def maximize(self, counts: Floats, stop: Stop) -> Optimum:
        """Iterative proportional fitting: match the margin of each clique in turn."""
        # A trace in each cell keeps the λ finite where a margin is empty.
        target = self.table(counts / counts.sum() + 1e-15 / self.cell_count)
        scopes = sorted(tuple(in_order(clique)) for clique in cliques(self.graph, self.vertices))
        margins = [Factor(scope, target.margin(scope)) for scope in scopes]
        logs, converged = np.zeros(self.shape), False
        for _ in range(SWEEPS if self._has_derivatives else 10 * SWEEPS):
            gap = 0.0
            for margin in margins:
                poll(stop)
                fitted = self.table(np.exp(logs)).margin(margin.scope)
                gap = max(gap, float(np.abs(fitted - margin.values).max()))
                logs += Factor(margin.scope, np.log(margin.values / fitted)).spread(self.scope)
            if converged := gap < 1e-11:
                break
        if self._has_derivatives and not converged:  # it crawls on its way to the boundary
            return maximize(self, np.zeros(self.size), counts, 0.2 * float(counts.mean()), stop)
        theta = self._transform(logs.ravel(), -1)[self._places]
        return Optimum(theta, log_likelihood(counts, self.cells(theta)), converged)
