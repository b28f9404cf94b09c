"""One visitor's messages: put in order, heard once each, and held to a fair share of the server."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any

from pydantic import BaseModel, Field, Json, ValidationError

from admg_explorer.page.share import Share

Message = dict[str, Any]

MOST_WAITING = 100
_SUPERSEDING = ("type_text", "slide")  # each makes the one before it needless
_MOST_EARLY = 32
_MOST_VIEWS = 8
_SLICE_SECONDS = 0.02  # after which other visitors get a turn


class _Envelope(BaseModel, hide_input_in_errors=True):
    """The message itself is text, as Bokeh would give a meaning of its own to some JSON objects."""

    view: int
    n: int = Field(ge=1)
    message: Json[Message] = Field(alias="json")


class Inbox:
    def __init__(
        self,
        handle: Callable[[int | None, Message], None],
        overflow: Callable[[int | None], None],
        later: Callable[[float, Callable[[], None]], None],
    ) -> None:
        """`later(seconds, function)` calls the function then, or as soon after as is safe."""
        self._handle, self._overflow, self._later = handle, overflow, later
        self._lock = threading.RLock()  # under `--num-threads`, messages come on several threads
        self._last: dict[int, int] = {}  # by view
        self._early: dict[tuple[int, int], Message] = {}
        self._waiting: deque[tuple[int | None, Message]] = deque()
        self._share = Share()
        self._resting = False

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
        """A message with no number comes from a widget."""
        with self._lock:
            if (
                self._waiting
                and self._waiting[-1][1].get("do") == message.get("do") in _SUPERSEDING
            ):
                self._waiting.pop()
            if len(self._waiting) >= MOST_WAITING:
                self._waiting.clear()
                self._overflow(number)
                return
            self._waiting.append((number, message))
            if not self._resting:
                self._drain()

    def close(self) -> None:
        self._waiting.clear()
        self._early.clear()

    def _drain(self) -> None:
        with self._lock:
            self._resting = True
            turn_ends = monotonic() + _SLICE_SECONDS
            while self._waiting:
                if (wait := self._share.wait()) or monotonic() > turn_ends:
                    self._later(wait + 0.001, self._drain)
                    return
                try:
                    with self._share.spending():
                        self._handle(*self._waiting.popleft())
                except Exception:
                    logging.getLogger(__name__).exception("A message failed")
            self._resting = False
