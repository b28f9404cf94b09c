"""Maximizing Σ n log p(θ) where p must stay positive: Newton steps on a barrier path.

An empty cell puts no barrier at p = 0, so plain Newton steps jam against the boundary. Here every
count is first raised to a floor, which is then lowered toward 0. The steps are primal–dual
(Nocedal and Wright, Numerical Optimization, chapter 19): z estimates n / p for each cell, which
keeps them long when the floor drops.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from admg.cancellation import Stop, poll
from admg.discrete.numerics.factors import Floats
from admg.discrete.numerics.matrices import Matrix, Solve, gram, scale_rows, solver

MAX_STEPS = 2000


class Surface(Protocol):
    def cells(self, theta: Floats) -> Floats:
        """p(θ), flat."""

    def derivatives(self, theta: Floats, z: Floats) -> tuple[Matrix, Matrix]:
        """∂p/∂θ, with a row for each cell, and the Hessian of z · p(θ). Both may be overwritten."""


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


def highest(optima: Sequence[Optimum]) -> Optimum:
    """The best of several searches. Of those that tie, it is the first that converged."""
    top = max(optimum.loglik for optimum in optima)
    tied = [o for o in optima if o.loglik > top - max(1e-6, 1e-13 * abs(top))]
    heights = np.sort([top, *(o.loglik for o in optima if o.converged)])
    maxima = 1 + int((np.diff(heights) > max(0.01, 1e-8 * abs(top))).sum())
    return replace(max(tied, key=lambda optimum: optimum.converged), maxima=maxima)


def maximize(surface: Surface, theta: Floats, counts: Floats, floor: float, stop: Stop) -> Optimum:
    """Climb from a point where all cells are positive, with the counts first raised to `floor`."""
    total = float(counts.sum())
    # The floor costs about its own size for each cell that ends at 0, and at most d do.
    # Far below 1e-14 n, such a cell would be lost in the rounding of its alternating sum.
    lowest = max(1e-7 / len(theta), 1e-14 * total)
    tolerance = max(1e-8, 1e-14 * total)
    floor, smallest = max(floor, lowest), float(counts.min())
    p = surface.cells(theta)
    z = np.maximum(counts, floor) / p
    converged, concave, damping, quiet = False, True, 0.0, 0
    milestone = p
    for taken in range(1, MAX_STEPS):
        poll(stop)
        root = np.sqrt(z / p)
        scaled, curvature = surface.derivatives(theta, z)
        hessian = gram(scale_rows(scaled, root), less=curvature)
        solve, damping, bent = _factorize(hessian, damping, floor)
        concave &= not bent
        while True:
            raised = np.maximum(counts, floor)
            gradient = np.asarray(raised / (p * root) @ scaled)
            step = solve(gradient)
            gain, last = float(gradient @ step), floor <= max(lowest, smallest)
            # Where the path winds, it is followed closely: to leave it is to crawl along a wall.
            if last or gain > (2 if concave and not damping else 0.01) * floor:
                break
            floor = max(lowest, floor / 10)
        moved = _advance(surface, theta, step, p, raised, gain, (scaled, root, solve))
        if moved is None:
            if last:
                converged = gain < 100 * tolerance
                break
            floor = max(lowest, floor / 10)
            continue
        theta, cells, shortened = moved
        z = (raised - z * (cells - p)) / p
        z, p = np.clip(z, raised / cells / 10, raised / cells * 100), cells
        # Damping hides some of the gain, so a small one counts only once damping has had its day.
        quiet = quiet + 1 if last and gain < tolerance else 0
        if quiet > (10 if damping * float(step @ step) > gain / 10 else 0):
            converged = True
            break
        if taken % 100 == 0:
            # Where the boundary has a crease, the steps shrink without the Hessian settling.
            if last and raised @ np.log(p / milestone) < 100 * tolerance:
                converged = True
                break
            milestone = p
        # A step that had to be cut went too far in a flat direction. Damping shortens just those.
        wanted = gain / max(float(step @ step), 1e-300)
        damping = max(4 * damping, wanted / 10) if shortened else damping / 10
    return Optimum(theta, log_likelihood(counts, p), converged, concave)


def _factorize(hessian: Matrix, damping: float, least: float) -> tuple[Solve, float, bool]:
    """Raise the damping until the step leads uphill. Say what it came to, and whether it rose."""
    rounding, raised = 1e-14 * np.abs(hessian.diagonal()), False
    while not (solve := solver(hessian, rounding + damping)):
        if damping > 1e100:  # the Hessian has overflowed: fall back on the gradient
            return lambda gradient: gradient / least, least, True
        damping, raised = max(4 * damping, least), True
    return solve, damping, raised


def _advance(
    surface: Surface,
    theta: Floats,
    step: Floats,
    p: Floats,
    counts: Floats,
    gain: float,
    system: tuple[Matrix, Floats, Solve],
) -> tuple[Floats, Floats, bool] | None:
    """Backtrack to a valid, higher point. Return it, its cells, and whether the step was cut."""
    scaled, root, solve = system
    slope = np.asarray(scaled @ step) / root
    size = longest = min(1.0, 0.95 / max(float((-slope / p).max()), 1e-300))
    noise = 1e-15 * float(counts.sum())
    while size > 1e-10:
        trial, aim = theta + size * step, p + size * slope
        for _ in range(5):
            cells = surface.cells(trial)
            if (cells > aim / 5).all() and counts @ np.log(cells / p) >= 1e-4 * size * gain - noise:
                return trial, cells, size < longest
            if not np.abs(cells).max() <= 1:
                break
            # The boundary is curved, so a straight step along it leaves: bend the step back.
            trial = trial - solve(np.asarray(root * (cells - aim) @ scaled))
        size /= 2
    return None
