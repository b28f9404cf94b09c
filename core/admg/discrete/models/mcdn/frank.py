"""Frank's copula, C(w) = −log(1 + r) / θ with r = ∏(e^(−θw) − 1) / (e^(−θ) − 1)^(m − 1).

θ = 0 is independence. It may have either sign for two variables, and is positive for more.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign

import numpy as np

from admg.discrete.numerics.factors import Floats

MAX_THETA = 500.0
"""Here the copula is as good as comonotone, and e^θ is still a float."""


def frank(w: Sequence[Floats], theta: float) -> Floats:
    """The copula's value C(w).

    >>> half = np.array(0.5)
    >>> [round(float(frank([half, half], theta)), 2) for theta in (-500, 0, 500)]
    [0.0, 0.25, 0.5]
    """
    theta = _away_from_zero(theta, 1e-50)
    return -_parts(w, theta)[1] / theta


def log_gradient(w: Sequence[Floats], theta: float) -> list[Floats]:
    """The derivatives of log C, by each w and then by θ."""
    theta = _away_from_zero(theta, 1e-6)  # the last is a difference of terms like 1 / θ
    r, log = _parts(w, theta)
    ratio = np.divide(r * np.exp(-log), log, out=np.ones_like(r), where=log != 0)
    slopes = [ratio / np.expm1(theta * x) for x in w]
    by_theta = sum(x * slope for x, slope in zip(w, slopes, strict=True))
    by_theta = by_theta - (len(w) - 1) * ratio / np.expm1(theta) - 1 / theta
    return [*(theta * slope for slope in slopes), by_theta]


def _parts(w: Sequence[Floats], theta: float) -> tuple[Floats, Floats]:
    """r, and log(1 + r)."""
    scale = np.expm1(-theta)
    # For large θ, r is near −1. So 1 − ∏t is summed from positive terms, and never subtracted.
    inside, outside = np.ones(()), np.zeros(())
    for x in w:
        outside = outside + inside * np.exp(-theta * x) * (np.expm1(-theta * (1 - x)) / scale)
        inside = inside * (np.expm1(-theta * x) / scale)
    r = np.asarray(scale * inside)
    far = np.log(outside + np.exp(-theta) * inside)
    return r, np.where(r > -0.5, np.log1p(np.maximum(r, -0.5)), far)


def _away_from_zero(theta: float, least: float) -> float:
    return copysign(max(abs(theta), least), theta)
