"""The browser's messages to one explorer: checked for their shape, put in order, and heard once."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from admg_explorer.state.study import MAX_DATA_BYTES

Message = dict[str, Any]

MOST_HELD = 3 * MAX_DATA_BYTES  # characters of messages, which is two of the largest files
_MOST_EARLY = 32
_MOST_VIEWS = 8
_MESSAGE = TypeAdapter(Message)


class Letter(NamedTuple):
    message: Message
    number: int = 0  # which a message from a widget lacks
    size: int = 0


class _Envelope(BaseModel, hide_input_in_errors=True):
    """The message itself is text, as Bokeh would give a meaning of its own to some JSON objects."""

    view: int
    n: int = Field(ge=1)
    text: str = Field(alias="json")


class Inbox:
    def __init__(self, deliver: Callable[[Letter], None]) -> None:
        self._deliver = deliver
        self._lock = threading.RLock()  # under `--num-threads`, messages come on several threads
        self._last: dict[int, int] = {}  # by view
        self._early: dict[tuple[int, int], Letter] = {}

    def receive(self, data: object) -> None:
        try:
            envelope = _Envelope.model_validate(data)
        except ValidationError:
            logging.getLogger(__name__).debug("A malformed message was dropped")
            return
        view, letter = envelope.view, Letter(_read(envelope.text), envelope.n, len(envelope.text))
        with self._lock:
            if view not in self._last and len(self._last) >= _MOST_VIEWS:
                del self._last[next(iter(self._last))]
            ahead = letter.number - self._last.setdefault(view, 0)
            if ahead == 1 or (ahead > 1 and self._has_room_for(letter)):
                self._early.setdefault((view, letter.number), letter)
            while (view, self._last[view] + 1) in self._early:
                self._last[view] += 1
                self._deliver(self._early.pop((view, self._last[view])))

    def _has_room_for(self, letter: Letter) -> bool:
        held = [letter, *self._early.values()]
        return len(held) <= _MOST_EARLY and sum(other.size for other in held) <= MOST_HELD


def _read(text: str) -> Message:
    """One that cannot be read is refused in its turn, or all later ones would wait for it."""
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError:
        return {}
