"""Stopping work that can blow up.

Such work takes `stop`, a function that it calls often. Once that returns true, it raises
`Cancelled`. `threading.Event().is_set` will do, and so will `after(seconds)`.
"""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

Stop = Callable[[], bool]
Progress = Callable[[int, int], object]
"""Called with the number of pieces of work that are done, and the number in all."""


class Cancelled(Exception):
    """The work was stopped before it had an answer."""


def never() -> bool:
    return False


def ignore_progress(done: int, total: int) -> None:
    """A `Progress` for when nobody is watching."""


def after(seconds: float) -> Stop:
    """Return a `stop` that fires this many seconds from now."""
    deadline = monotonic() + seconds
    return lambda: monotonic() >= deadline


def poll(stop: Stop) -> None:
    if stop():
        raise Cancelled
