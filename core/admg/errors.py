"""The ways in which the library refuses."""

from __future__ import annotations


class AdmgError(ValueError):
    """Input that the library refuses. The message names the cause."""


class CycleError(AdmgError):
    """Directed edges form a cycle. `cycle` lists its vertices in order, each once."""

    def __init__(self, message: str, cycle: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.cycle = cycle
