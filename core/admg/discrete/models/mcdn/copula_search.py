"""The copula form's bounds, put so that the barrier path of `newton.maximize` keeps to them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from admg.cancellation import Stop
from admg.discrete.models.mcdn.frank import MAX_THETA
from admg.discrete.numerics.factors import Floats
from admg.discrete.numerics.newton import Optimum, highest, maximize
from admg.errors import AdmgError

if TYPE_CHECKING:
    from admg.discrete.models.mcdn.copula import CopulaDistrict

# θ = SLOPE · s / (1 − BEND · s²) takes s in (−1, 1) to all the θ allowed. The likelihood flattens
# as θ grows, and in s it keeps a scale like that of the other parameters.
SLOPE = 6.0
BEND = 1 - SLOPE / MAX_THETA
RESTARTS = 6
MORE_RESTARTS = 20


class CopulaSearch:
    """A district's cells, followed by its bounds as further cells that have no cases.

    Each bound is linear, and between 0 and 1 where it holds: a step of some F_v, or the distance
    from an s to one of its ends.
    """

    def __init__(self, block: CopulaDistrict) -> None:
        self.block, d = block, block.size
        self.first = d - len(block.cliques)  # the place of the first θ among the parameters
        self.signed = np.array([len(clique.arguments) == 2 for clique in block.cliques])
        unit = np.eye(d + 1)  # the last column is the constant
        steps = [np.diff(unit[n], axis=-2, prepend=0) for n in block.numbers.values()]
        above = np.where(self.signed[:, None], unit[self.first : d] + unit[d], unit[self.first : d])
        ends = [above / 2, (unit[d] - unit[self.first : d]) / 2]
        self.bounds = np.vstack([rows.reshape(-1, d + 1) for rows in steps + ends])

    def run(self, counts: Floats, stop: Stop) -> Optimum:
        floor = 0.1 * float(counts.mean())
        margins = self.block.margins_of(np.maximum(counts, floor))
        padded = np.append(counts, np.zeros(len(self.bounds)))

        def from_start(margins: Floats, s: Floats, floor: float) -> Optimum:
            while self.cells(np.append(margins, s)).min() <= 0:  # lost in rounding
                if np.abs(s).max() < 1e-6:
                    raise AdmgError(f"Some cells of the {self.block} are too rare to compute.")
                s = s / 2
            return maximize(self, np.append(margins, s), padded, floor, stop)

        optima = [from_start(margins, np.where(self.signed, 0.0, 0.1), floor)]
        misfit = self.block.saturated_loglik(counts) - optima[0].loglik
        if misfit > 1e-6:
            generator = np.random.default_rng(0)
            # Misfit gives this likelihood several maxima, and a second one hints at more.
            while len(optima) <= (RESTARTS if highest(optima).maxima == 1 else MORE_RESTARTS):
                s = generator.uniform(np.where(self.signed, -0.95, 0.05), 0.95)
                # Every other start leaves the margins too, as a maximum can lie far from them.
                own = self.block.random(generator)[: self.first] if len(optima) % 2 else margins
                optima.append(from_start(own, s, floor / 1000))
        if misfit > 0.01 * counts.sum():
            # A maximum can also hide where one θ is as good as infinite, and few starts lead there.
            for i, signed in enumerate(self.signed):
                s = np.where(self.signed, 0.0, 0.1)
                s[i] = -0.97 if signed and optima[0].theta[self.first + i] < 0 else 0.97
                optima.append(from_start(margins, s, floor / 1000))
        best = highest(optima)
        return replace(best, theta=self._theta(best.theta)[0])

    def cells(self, theta: Floats) -> Floats:
        bounds = self.bounds @ np.append(theta, 1.0)
        if bounds.min() <= 0:
            return np.append(np.full(self.block.cell_count, np.nan), bounds)
        return np.append(self.block.cells(self._theta(theta)[0]), bounds)

    def derivatives(self, theta: Floats, z: Floats) -> tuple[Floats, Floats]:
        natural, slope, bend = self._theta(theta)
        z = z[: self.block.cell_count]
        jacobian, hessian = self.block.derivatives(natural, z)
        return (
            np.vstack([jacobian * slope, self.bounds[:, :-1]]),
            hessian * np.outer(slope, slope) + np.diag(z @ jacobian * bend),
        )

    def _theta(self, point: Floats) -> tuple[Floats, Floats, Floats]:
        """The district's parameters at a point, and the first two derivatives of each."""
        s = point[self.first :]
        gap = 1 - BEND * s**2
        return (
            np.append(point[: self.first], SLOPE * s / gap),
            np.append(np.ones(self.first), SLOPE * (2 - gap) / gap**2),
            np.append(np.zeros(self.first), 2 * SLOPE * BEND * s * (4 - gap) / gap**3),
        )
