"""The ways in which the library refuses."""

from __future__ import annotations

from collections.abc import Mapping


class AdmgError(ValueError):
    """Input that the library refuses. The message names the cause."""


class CycleError(AdmgError):
    """Directed edges form a cycle. `cycle` lists its vertices in order, each once."""

    def __init__(self, message: str, cycle: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.cycle = cycle


class CountsUnclear(AdmgError):
    """A table may hold counts or cases. `columns` could hold the counts, the likeliest first."""

    def __init__(self, message: str, columns: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


class OrderNeeded(AdmgError):
    """An MCDN needs an order that nobody gave. `levels` has each such vertex, with its levels."""

    def __init__(self, message: str, levels: Mapping[str, tuple[str, ...]] | None = None) -> None:
        super().__init__(message)
        self.levels = dict(levels or {})
