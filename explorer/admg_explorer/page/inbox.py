"""One visitor's messages: put in order, heard once each, and held to a fair share of the server."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from time import monotonic, thread_time
from typing import Any

from pydantic import BaseModel, Field, Json, ValidationError

Message = dict[str, Any]

MOST_WAITING = 100
_MOST_EARLY = 32
_MOST_VIEWS = 8
_SHARE = 0.25  # of the server's time that one visitor may take in the long run
_BURST_SECONDS = 0.5


class _Envelope(BaseModel, hide_input_in_errors=True):
    """The message itself is text, as Bokeh would give a meaning of its own to some JSON objects."""

    view: int
    n: int = Field(ge=1)
    message: Json[Message] = Field(alias="json")


class Inbox:
    def __init__(
        self,
        handle: Callable[[int | None, Message], None],
        overflow: Callable[[], None],
        later: Callable[[float, Callable[[], None]], None],
    ) -> None:
        """`later(seconds, function)` calls the function then, or as soon after as is safe."""
        self._handle, self._overflow, self._later = handle, overflow, later
        self._lock = threading.RLock()  # under `--num-threads`, messages come on several threads
        self._last: dict[int, int] = {}  # by view
        self._early: dict[tuple[int, int], Message] = {}
        self._waiting: deque[tuple[int | None, Message]] = deque()
        self._credit, self._credited_at = _BURST_SECONDS, monotonic()
        self._resting = self._overflowed = False

    def receive(self, data: object) -> None:
        try:
            envelope = _Envelope.model_validate(data)
        except ValidationError:
            logging.getLogger(__name__).debug("A malformed message was dropped")
            return
        view = envelope.view
        with self._lock:
            if view not in self._last and len(self._last) >= _MOST_VIEWS:
                del self._last[next(iter(self._last))]
            ahead = envelope.n - self._last.setdefault(view, 0)
            if ahead == 1 or (ahead > 1 and len(self._early) < _MOST_EARLY):
                self._early.setdefault((view, envelope.n), envelope.message)
            while (view, self._last[view] + 1) in self._early:
                self._last[view] += 1
                self.put(self._last[view], self._early.pop((view, self._last[view])))

    def put(self, number: int | None, message: Message) -> None:
        """A message with no number comes from a widget, and replaces its like that is waiting."""
        with self._lock:
            if number is None and self._waiting and self._waiting[-1][0] is None:
                self._waiting.pop()
            if len(self._waiting) < MOST_WAITING:
                self._waiting.append((number, message))
            else:
                self._overflowed = True
            if not self._resting:
                self._drain()

    def close(self) -> None:
        self._waiting.clear()
        self._early.clear()

    def _drain(self) -> None:
        with self._lock:
            self._resting = True
            while self._waiting:
                now = monotonic()
                earned = _SHARE * (now - self._credited_at)
                self._credit, self._credited_at = min(_BURST_SECONDS, self._credit + earned), now
                if self._credit < 0:
                    self._later(0.01 - self._credit / _SHARE, self._drain)
                    return
                start = thread_time()
                try:
                    self._handle(*self._waiting.popleft())
                except Exception:
                    logging.getLogger(__name__).exception("A message failed")
                self._credit -= thread_time() - start
            self._resting = False
            if self._overflowed:
                self._overflowed = False
                self._overflow()
