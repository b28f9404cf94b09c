"""The χ² reference distribution, and when to doubt it."""

from __future__ import annotations

from scipy.special import chdtrc

from admg.discrete.factors import Floats

SMALL = 5


def p_value(statistic: float, df: int) -> float | None:
    """The upper tail, or None where there are no degrees of freedom."""
    return float(chdtrc(float(min(df, 10**300)), statistic)) if df > 0 else None


def is_sparse(expected: Floats, cells: int) -> bool:
    """Cochran's rule: over a fifth of the cells expect under 5 cases. Unlisted cells are small."""
    return 5 * (cells - int((expected >= SMALL).sum())) > cells
