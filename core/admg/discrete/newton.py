"""Maximizing Σ n log p(θ) where p must stay positive: Newton steps on a barrier path.

An empty cell puts no barrier at p = 0, so plain Newton steps jam against the boundary. Here every
count is first raised to a floor, which is then lowered toward 0. The steps are primal–dual
(Nocedal and Wright, Numerical Optimization, chapter 19): z estimates n / p for each cell, which
keeps them long when the floor drops.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from admg.cancellation import Stop, poll
from admg.discrete.factors import Floats

MAX_STEPS = 400


class Surface(Protocol):
    def cells(self, theta: Floats) -> Floats:
        """p(θ), flat."""

    def jacobian(self, theta: Floats) -> Floats:
        """∂p/∂θ, with a row for each cell, in an array that the caller may overwrite."""

    def curvature(self, theta: Floats, z: Floats) -> Floats:
        """The Hessian of z · p(θ)."""


@dataclass(frozen=True, eq=False)
class Optimum:
    """Where a search ended. `concave` says that the likelihood curved down at every step.

    `maxima` is the number of different heights that searches from several points ended at.
    """

    theta: Floats
    loglik: float
    converged: bool = True
    concave: bool = True
    maxima: int = 1


def log_likelihood(counts: Floats, cells: Floats) -> float:
    """Σ n log p, with 0 log 0 = 0."""
    seen = counts > 0
    return float(counts[seen] @ np.log(cells[seen]))


def climb(surface: Surface, theta: Floats, counts: Floats, floor: float, stop: Stop) -> Optimum:
    """Climb from a point where all cells are positive, with the counts first raised to `floor`."""
    total = float(counts.sum())
    # The floor costs about its own size for each cell that ends at 0, and at most d do.
    # Far below 1e-14 n, such a cell would be lost in the rounding of its alternating sum.
    lowest = max(1e-7 / len(theta), 1e-14 * total)
    tolerance = max(1e-8, 1e-14 * total)
    floor, smallest = max(floor, lowest), float(counts.min())
    p = surface.cells(theta)
    z = np.maximum(counts, floor) / p
    converged, concave = False, True
    for _ in range(MAX_STEPS):
        poll(stop)
        root = np.sqrt(z / p)
        scaled = surface.jacobian(theta)
        scaled *= root[:, None]
        factor, exact = _factorize(scaled.T @ scaled, surface.curvature(theta, z))
        concave &= exact
        while True:
            raised = np.maximum(counts, floor)
            gradient = (raised / (p * root)) @ scaled
            step = dpotrs(factor, gradient)[0]
            gain, last = float(gradient @ step), floor <= max(lowest, smallest)
            if last or gain > 4 * floor:
                break
            floor = max(lowest, floor / 10)
        moved = _advance(surface, theta, step, p, raised, gain, (scaled, root, factor))
        if moved is None and last:
            converged = gain < 100 * tolerance
            break
        if moved is None:
            floor = max(lowest, floor / 10)
            continue
        wanted = (raised - z * (moved[1] - p)) / p
        theta, p = moved
        z = np.clip(wanted, np.maximum(z / 100, raised / p / 100), raised / p * 100)
        if last and gain < tolerance:
            converged = True
            break
    return Optimum(theta, log_likelihood(counts, p), converged, concave)


def _factorize(gauss: Floats, curvature: Floats) -> tuple[Floats, bool]:
    """Cholesky's factor of minus the Hessian, and whether it was positive definite as it stood."""
    diagonal = np.diag(gauss.diagonal() + 1e-300)
    for share, ridge in [(1, 0), (1, 1e-13), (0.9, 1e-13), (0.5, 1e-13), (0, 1e-13), (0, 1e-8)]:
        factor, failed = dpotrf(gauss - share * curvature + ridge * diagonal, overwrite_a=True)
        if not failed:
            return factor, share == 1
    return np.sqrt(diagonal), False


def _advance(
    surface: Surface,
    theta: Floats,
    step: Floats,
    p: Floats,
    counts: Floats,
    gain: float,
    system: tuple[Floats, Floats, Floats],
) -> tuple[Floats, Floats] | None:
    """Backtrack to a point that is valid and higher, and return it with its cells."""
    scaled, root, factor = system
    slope = scaled @ step / root
    size = min(1.0, 0.995 / max(float((-slope / p).max()), 1e-300))
    while size > 1e-10:
        trial = theta + size * step
        for correct in (True, True, False):
            cells = surface.cells(trial)
            if cells.min() > 0 and counts @ np.log(cells / p) >= 1e-4 * size * gain:
                return trial, cells
            if not correct or not np.isfinite(cells).all():
                break
            # The boundary is curved, so a straight step along it leaves: bend the step back.
            trial = trial - dpotrs(factor, (root * (cells - p - size * slope)) @ scaled)[0]
        size /= 2
    return None
