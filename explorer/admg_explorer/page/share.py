"""A visitor's share of the server's time. Alone they have all of it, and in a class one part."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, thread_time
from weakref import WeakSet

_ACTIVE_SECONDS = 5.0
_SAVINGS_SECONDS = 0.3
_LONGEST_WAIT = 10.0
# Short work delays no one, so it costs a fraction, and typing in a full class stays instant.
_SHORT_SECONDS, _SHORT_PRICE = 0.015, 0.1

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
    def spending(self) -> Iterator[None]:
        start = thread_time()
        try:
            yield
        finally:
            spent = thread_time() - start
            self._credit -= spent - (1 - _SHORT_PRICE) * min(spent, _SHORT_SECONDS)
