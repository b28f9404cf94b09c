"""Finding the separator between the fields of a table."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Sequence


def find_separator(lines: Sequence[str], signs: str) -> str:
    """The sign, or else the space, that splits the most lines into the same number of fields."""

    def evidence(separator: str) -> tuple[int, int]:
        rows = csv.reader(
            map(str.strip, lines) if separator == " " else lines,
            delimiter=separator,
            skipinitialspace=True,
        )
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((times, width) for width, times in widths.items()), default=(0, 0))

    best, filled = max(signs, key=evidence), sum(1 for line in lines if line.strip())
    # Spaces are also found inside values, so they count only where nothing else splits the lines.
    spaced = evidence(best)[0] <= filled // 4 and evidence(" ")[0] >= max(2, filled - 3)
    return " " if spaced else best
