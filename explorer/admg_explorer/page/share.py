"""A visitor's share of the server's time. Alone they have all of it, and in a class one part."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, thread_time
from weakref import WeakSet

_ACTIVE_SECONDS = 5.0
_SAVINGS_SECONDS = 0.3
_LONGEST_WAIT = 10.0

_everyone: WeakSet[Share] = WeakSet()


class Share:
    def __init__(self) -> None:
        self._credit, self._seen = _SAVINGS_SECONDS, monotonic()
        _everyone.add(self)

    def wait(self) -> float:
        """The seconds until more work is due."""
        now = monotonic()
        active = 1 + sum(
            now - other._seen < _ACTIVE_SECONDS for other in list(_everyone) if other is not self
        )
        earned = self._credit + (now - self._seen) / active
        self._credit, self._seen = min(_SAVINGS_SECONDS, max(earned, -_LONGEST_WAIT / active)), now
        return max(0.0, -self._credit * active)

    @contextmanager
    def spending(self, price: float = 1.0) -> Iterator[None]:
        start = thread_time()
        try:
            yield
        finally:
            self._credit -= price * (thread_time() - start)
