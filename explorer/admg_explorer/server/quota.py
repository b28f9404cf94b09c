"""Shares the server's processor time equally among the visitors who are active."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, thread_time
from weakref import WeakSet

_ACTIVE_SECONDS = 5.0
_MOST_CREDIT = 0.3  # seconds
_LONGEST_WAIT = 10.0

_everyone: WeakSet[CpuQuota] = WeakSet()


class CpuQuota:
    def __init__(self) -> None:
        self._credit, self.last_active = _MOST_CREDIT, monotonic()
        _everyone.add(self)

    def wait(self) -> float:
        """The seconds until more work is due."""
        now = monotonic()
        elapsed, self.last_active = now - self.last_active, now
        active = sum(now - quota.last_active < _ACTIVE_SECONDS for quota in list(_everyone))
        earned = self._credit + elapsed / active
        self._credit = min(_MOST_CREDIT, max(earned, -_LONGEST_WAIT / active))
        return max(0.0, -self._credit * active)

    @contextmanager
    def spending(self, price: float = 1.0) -> Iterator[None]:
        """Charge the visitor for the processor time that this thread uses meanwhile."""
        start = thread_time()
        try:
            yield
        finally:
            self._credit -= price * (thread_time() - start)
