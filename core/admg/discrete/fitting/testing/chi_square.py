"""The result of a test, and the χ² distributions that G² is referred to."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

from scipy.special import chdtrc

from admg.discrete.sizes import readable

SMALL = 3
"""A cell or a parameter is small when it has fewer expected cases than this."""


@dataclass(frozen=True)
class ChiSquareTest:
    """A likelihood-ratio statistic G², and its p-value.

    `p_value` is corrected for small cells, or comes from a bootstrap of so many `replicates`. It is
    None where `df` is 0, and where no approximation can be trusted: then a note says why.
    `plain_p_value` is the tail of χ² on `df`, which papers print.

    >>> print(ChiSquareTest(4.0, 1, 0.051, plain_p_value=0.0455))
    G² = 4.00 on 1 df, p = 0.051. Plain χ² gives 0.0455.
    """

    statistic: float
    df: int
    p_value: float | None
    notes: tuple[str, ...] = ()
    plain_p_value: float | None = None
    replicates: int = 0

    def __str__(self) -> str:
        text = f"G² = {self.statistic:,.2f} on {readable(self.df)} df, "
        text += "with no p-value" if self.p_value is None else f"p = {self.p_value:.3g}"
        if self.replicates:
            noun = "replicate" if self.replicates == 1 else "replicates"
            text += f" from a bootstrap of {self.replicates:,} {noun}"
        if self.plain_p_value is None:
            return f"{text}."
        return f"{text}. Plain χ² gives {self.plain_p_value:.3g}."


@dataclass(frozen=True)
class Reference:
    """The mean and variance that G² has if the hypothesis holds.

    `doubt` says why they give no p-value that can be trusted, or is empty.
    """

    mean: float
    variance: float
    doubt: str = ""

    def tail(self, statistic: float) -> float:
        """Of the multiple of a χ² variable that has this mean and variance."""
        scale = self.variance / (2 * self.mean)
        return float(chdtrc(self.mean / scale, statistic / scale))


def plain_p_value(statistic: float, df: int) -> float | None:
    """The upper tail of χ², or None where there are no degrees of freedom."""
    return float(chdtrc(float(min(df, 10**300)), statistic)) if df > 0 else None


def doubt_about_cells(small: float, df: int, variance: float) -> str:
    """With many small cells G² takes few likely values, unless they add up to enough variance."""
    if 2 * small <= df or variance >= min(max(df / 10, 10), 50):
        return ""
    return f"the table is too sparse, with too many cells that expect under {SMALL} cases"


def doubt_about_parameters(small: float, variance: float) -> str:
    """Each small parameter leaves the mean of G² in doubt, which matters beside its sd."""
    if small <= 1.5 * sqrt(max(variance, 0)):
        return ""
    return f"the table is too sparse, with too many parameters that rest on under {SMALL} cases"
