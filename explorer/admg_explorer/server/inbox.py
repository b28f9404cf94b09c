"""Checks the shape of the browser's messages, puts them in order, and delivers each once."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from admg_explorer.state.document import MAX_DATA_BYTES

MOST_HELD = 3 * MAX_DATA_BYTES  # characters of messages, which is two of the largest files
_MOST_EARLY = 32
_MOST_VIEWS = 8
_CONTENT = TypeAdapter(dict[str, Any])


class Message(NamedTuple):
    content: Mapping[str, Any]
    id: int = 0  # counts the browser's messages. One from a widget has none.
    size: int = 0


class _Envelope(BaseModel, hide_input_in_errors=True):
    """The message itself is text, as Bokeh would give a meaning of its own to some JSON objects."""

    view: int
    n: int = Field(ge=1)
    text: str = Field(alias="json")


class Inbox:
    def __init__(self, deliver: Callable[[Message], None]) -> None:
        self._deliver = deliver
        self._lock = threading.RLock()  # under `--num-threads`, messages come on several threads
        self._last: dict[int, int] = {}  # by view
        self._early: dict[tuple[int, int], Message] = {}

    def receive(self, data: object) -> None:
        try:
            envelope = _Envelope.model_validate(data)
        except ValidationError:
            logging.getLogger(__name__).debug("A malformed message was dropped")
            return
        view, message = envelope.view, Message(_read(envelope.text), envelope.n, len(envelope.text))
        with self._lock:
            if view not in self._last and len(self._last) >= _MOST_VIEWS:
                del self._last[next(iter(self._last))]
            ahead = message.id - self._last.setdefault(view, 0)
            if ahead == 1 or (ahead > 1 and self._has_room_for(message)):
                self._early.setdefault((view, message.id), message)
            while (view, self._last[view] + 1) in self._early:
                self._last[view] += 1
                self._deliver(self._early.pop((view, self._last[view])))

    def _has_room_for(self, message: Message) -> bool:
        held = [message, *self._early.values()]
        return len(held) <= _MOST_EARLY and sum(other.size for other in held) <= MOST_HELD


def _read(text: str) -> dict[str, Any]:
    """One that cannot be read is refused when it is due, or all later ones would wait for it."""
    try:
        return _CONTENT.validate_json(text)
    except ValidationError:
        return {}
