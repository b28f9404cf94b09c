"""How much is taken. Past these limits, input is refused before the work is done."""

from __future__ import annotations

from admg.errors import AdmgError

MAX_BYTES = 2_000_000
MAX_VERTICES = 2_000
MAX_EDGES = 20_000
MAX_PROJECTED_EDGES = 200_000
MAX_NESTING = 50
# Repeats add nothing to a graph but take time to read, so the text itself has limits too.
MAX_STATEMENTS = 100_000
MAX_TOKENS = 400_000
MAX_LEVELS = 1_000
MAX_COORDINATE = 1e9


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise AdmgError(f"There are more than {limit:,} {what}, which is the limit.")
