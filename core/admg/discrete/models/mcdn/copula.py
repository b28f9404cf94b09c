"""A district of a mixed cumulative distribution network, in the copula form.

    F_D(x_D | x_pa(D)) = ∏_S C_θS((F_v(x_v | x_pa(v))^(1/d_v) for v in S))

S runs over the maximal bidirected cliques, d_v of them hold v, and C is Frank's copula. The
margin of each v is then F_v. Silva, Blundell and Teh (2011).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from admg.cancellation import Stop
from admg.discrete.models.blocks import Block
from admg.discrete.models.mcdn.cdfs import CdfGrid
from admg.discrete.models.mcdn.copula_search import CopulaSearch
from admg.discrete.models.mcdn.frank import MAX_THETA, frank, log_gradient
from admg.discrete.models.mcdn.networks import CdfFactor, copula_factors
from admg.discrete.models.parameters import ParameterGroup
from admg.discrete.numerics.factors import Flags, Floats, Ints, along_axes
from admg.discrete.numerics.matrices import determined, rank
from admg.discrete.numerics.newton import Optimum, log_likelihood
from admg.names import in_order
from admg.structure.ancestry import parents

TINY = 1e-100


class CopulaDistrict(Block):
    """The parameters are the values of each F_v below its last level, and then the θ."""

    @cached_property
    def cliques(self) -> tuple[CdfFactor, ...]:
        return copula_factors(self.graph, self.vertices) if len(self.vertices) > 1 else ()

    def _groups(self) -> tuple[ParameterGroup, ...]:
        margins = (
            ParameterGroup.of("F", [v], in_order(parents(self.graph, v)), self.graph.levels)
            for v in in_order(self.vertices)
        )
        return (
            *margins,
            *(ParameterGroup("θ", clique.arguments, (), ()) for clique in self.cliques),
        )

    @cached_property
    def _grid(self) -> CdfGrid:
        return CdfGrid(self.graph, self.vertices)

    @cached_property
    def numbers(self) -> dict[str, Ints]:
        """Where the values of each F_v stand in a vector of the parameters followed by a 1."""
        found = {}
        for f, start in zip(self.groups[: len(self.vertices)], self.offsets, strict=False):
            own = np.arange(start, start + f.size).reshape(f.shape)
            found[f.head[0]] = np.concatenate([own, np.full((*f.shape[:-1], 1), self.size)], -1)
        return found

    @cached_property
    def _on_grid(self) -> dict[str, Ints]:
        pairs = zip(self.numbers.items(), self.groups, strict=False)
        return {v: numbers[self._grid.points(f.head, f.tail)] for (v, numbers), f in pairs}

    def _inputs(
        self, theta: Floats, at: Mapping[str, Ints]
    ) -> Iterator[tuple[Sequence[int], list[Ints], list[Floats]]]:
        """For each clique, its d_v, and the numbers and values of its F_v and then of its θ."""
        values = np.append(theta, 1.0)
        for i, clique in enumerate(self.cliques, self.size - len(self.cliques)):
            numbers = [*(at[v] for v in clique.arguments), np.array(i)]
            yield clique.shares, numbers, [values[number] for number in numbers]

    def _factors(self, theta: Floats, at: Mapping[str, Ints]) -> list[Floats]:
        if not self.cliques:
            return [np.append(theta, 1.0)[numbers] for numbers in at.values()]
        return [frank(*_arguments(shares, values)) for shares, _, values in self._inputs(theta, at)]

    def cdf(self, theta: Floats, upper: Mapping[str, int], given: Mapping[str, int]) -> float:
        at = {
            v: numbers[(*(given[u] for u in f.tail), upper[v])]
            for (v, numbers), f in zip(self.numbers.items(), self.groups, strict=False)
        }
        return float(np.prod(self._factors(theta, at)))

    def cells(self, theta: Floats) -> Floats:
        return self._grid.cells(self._factors(theta, self._on_grid))

    def allows(self, theta: Floats) -> bool:
        values = np.append(theta, 1.0)
        rising = all(np.diff(values[n], prepend=0).min() >= -1e-12 for n in self.numbers.values())
        strengths = zip(self.cliques, theta[self.size - len(self.cliques) :], strict=True)
        return rising and all(
            (-MAX_THETA if len(clique.arguments) == 2 else 0) <= strength <= MAX_THETA
            for clique, strength in strengths
        )

    def _log_slopes(self, theta: Floats) -> Floats:
        """∂ log F_D/∂θ at each point of the grid."""
        grid = self._grid
        self.check_derivatives(grid.size)
        slopes = np.zeros((grid.size, self.size + 1))
        rows = np.arange(grid.size).reshape(grid.shape)
        for shares, numbers, values in self._inputs(theta, self._on_grid):
            for number, slope in zip(numbers, _gradient(shares, values), strict=True):
                slopes[rows, number] += slope
        if not self.cliques:
            (number,) = self._on_grid.values()
            slopes[rows, number] = 1 / np.maximum(np.append(theta, 1.0)[number], TINY)
        return slopes[:, :-1]

    def jacobian(self, theta: Floats) -> Floats:
        cdf = self._grid.multiply(self._factors(theta, self._on_grid))
        return along_axes(self._grid.signs, self._log_slopes(theta) * cdf.reshape(-1, 1))

    def derivatives(self, theta: Floats, z: Floats) -> tuple[Floats, Floats]:
        """The Jacobian, and the Hessian of z · p_D."""
        grid, slopes, width = self._grid, self._log_slopes(theta), self.size + 1
        cdf = grid.multiply(self._factors(theta, self._on_grid))
        weights = along_axes([m.T for m in grid.signs], z).reshape(grid.shape) * cdf
        second = np.zeros((width, width))
        for shares, numbers, values in self._inputs(theta, self._on_grid):
            at = np.array(np.broadcast_arrays(*numbers))
            unused = tuple(axis for axis, k in enumerate(at[0].shape) if k == 1)
            local = weights.sum(axis=unused, keepdims=True)
            np.add.at(second, (at[:, None], at), local * _hessian(shares, values))
        hessian = (slopes.T * weights.ravel()) @ slopes + (second + second.T)[:-1, :-1] / 2
        slopes *= cdf.reshape(-1, 1)
        return along_axes(grid.signs, slopes), hessian

    def random(self, generator: np.random.Generator) -> Floats:
        margins = [
            generator.dirichlet(np.full(n.shape[-1], 4.0), n.shape[:-1])
            .cumsum(-1)[..., :-1]
            .ravel()
            for n in self.numbers.values()
        ]
        signs = [generator.choice([-1, 1]) if len(c.arguments) == 2 else 1 for c in self.cliques]
        return np.concatenate([*margins, generator.uniform(1, 4, len(signs)) * signs])

    def margins_of(self, counts: Floats) -> Floats:
        """Each F_v as a ratio of counts."""
        table, found = self.table(counts + TINY), []
        for f in self.groups[: len(self.vertices)]:
            running = table.margin(f.tail + f.head).cumsum(-1)
            found.append((running[..., :-1] / running[..., -1:]).ravel())
        return np.concatenate(found)

    @cached_property
    def _generic_jacobian(self) -> Floats:
        return self.jacobian(self.random(np.random.default_rng(0)))

    @cached_property
    def _has_inner_parent(self) -> bool:
        return bool(self.graph.indexed.parents(self.inside) & self.inside)

    @property
    def dimension(self) -> int:
        # With no parent inside the district, the margins give each F_v, and then each θ.
        return rank(self._generic_jacobian) if self._has_inner_parent else self.size

    def estimable(self, theta: Floats, counts: Floats) -> Flags:
        seen = super().estimable(theta, counts)
        return seen & determined(self._generic_jacobian) if self._has_inner_parent else seen

    def extreme(self, theta: Floats, n: float) -> Flags:
        flags = super().extreme(theta, n)
        for i, clique in enumerate(self.cliques, self.size - len(self.cliques)):
            flags[i] = abs(theta[i]) > 50 or (len(clique.arguments) > 2 and theta[i] < 1e-3)
        return flags

    def variances(self, theta: Floats, expected: Floats) -> Floats:
        if not self.cliques:
            return self.proportion_variances(theta, expected)
        # Where θ is as good as infinite it is held there, as it has no information left.
        free = np.abs(theta) <= 50
        variances = np.full(self.size, np.nan)
        variances[free] = self.inverse_information(self.jacobian(theta)[:, free], theta, expected)
        return variances

    def check_fit(self) -> None:
        if self.cliques:
            self.check_derivatives(self._grid.size)

    def maximize(self, counts: Floats, stop: Stop) -> Optimum:
        if not self.cliques:
            return Optimum(self.margins_of(counts), self.saturated_loglik(counts))
        found = CopulaSearch(self).run(counts, stop)
        return replace(found, loglik=log_likelihood(counts, self.cells(found.theta)))


def _arguments(shares: Sequence[int], values: Sequence[Floats]) -> tuple[list[Floats], float]:
    roots = [u.clip(TINY, 1) ** (1 / d) for u, d in zip(values, shares, strict=False)]
    return roots, min(max(float(values[-1]), -MAX_THETA - 1), MAX_THETA + 1)


def _gradient(shares: Sequence[int], values: Sequence[Floats]) -> Floats:
    """The derivatives of one factor's logarithm, by each F_v and then by θ."""
    roots, theta = _arguments(shares, values)
    *by_root, by_theta = log_gradient(roots, theta)
    parts = zip(by_root, roots, shares, strict=True)
    return np.array([*(slope * w ** (1 - d) / d for slope, w, d in parts), by_theta])


def _hessian(shares: Sequence[int], values: Sequence[Floats]) -> Floats:
    """The second derivatives. They only shape a step, so differences will do."""
    here, rows = _gradient(shares, values), []
    for i, value in enumerate(values):
        step = -1e-6 * (value + TINY) if i < len(shares) else 1e-3
        rows.append(
            (_gradient(shares, [*values[:i], value + step, *values[i + 1 :]]) - here) / step
        )
    return np.array(rows)
