"""Timing and printing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from statistics import median
from time import perf_counter

Row = Sequence[object]


def milliseconds(
    work: Callable[[], object], budget: float = 0.4, clock: Callable[[], float] = perf_counter
) -> float:
    """The median of as many runs as fit in the budget, and of at least one."""
    times: list[float] = []
    while sum(times) < budget:
        start = clock()
        work()
        times.append(clock() - start)
    return 1000 * median(times)


def print_table(rows: Iterable[Row]) -> None:
    """As Markdown, row by row. The first row is the header, and None is a peer that is missing."""
    for i, row in enumerate(rows):
        print("| " + " | ".join(map(_cell, row)) + " |", flush=True)
        if not i:
            print("|" + "---|" * len(row))
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return "–" if value is None else str(value)
