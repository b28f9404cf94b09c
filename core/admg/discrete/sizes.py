"""How large a table may be. Past these limits, work is refused before memory is taken."""

from __future__ import annotations

from decimal import Decimal

from admg.errors import AdmgError

MAX_CELLS = 2**22
"""The cells of any one table: a district with its parents, or the joint distribution."""
MAX_HEADS = 2**14
MAX_DISTRICT = 20
MAX_TERMS = 2**22
"""The terms of Theorem 5.1, over all the cells of one district."""
MAX_JACOBIAN = 30_000_000
MAX_UNKNOWNS = 3_000
"""The parameters of one district that has no closed form. A step takes time d³."""
MAX_SPARSE_UNKNOWNS = 10_000
MAX_LISTED = 2**17
"""The rows of a table that is made for people to read."""
MAX_SIMULATED = 200_000_000
MAX_RESAMPLED = 10_000_000
"""The cases that a bootstrap shuffles."""
MAX_WORKBOOK_BYTES = 500_000_000
MAX_COLUMNS = 20_000
MAX_SHEET_CELLS = 50_000_000


def check_size(what: str, amount: int, unit: str, limit: int, advice: str = "") -> None:
    """Refuse an amount over the limit, and name both."""
    if amount > limit:
        raise AdmgError(
            f"{what} is too large: it has {readable(amount)} {unit}, "
            f"and the limit is {limit:,}. {advice}".rstrip()
        )


def readable(amount: int) -> str:
    """
    >>> readable(2**20), readable(2**2000)
    ('1,048,576', '1.15e+602')
    """
    return f"{amount:,}" if abs(amount) < 10**18 else f"{Decimal(amount):.2e}"
