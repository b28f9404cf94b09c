"""One visitor's turns on the server: one at a time, and none keeps another visitor waiting.

A turn is thought through on a thread, and then shown on the server's own. The server waits for a
short one, which is quickest. While a long one goes on, it serves the others.
"""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from admg_explorer.page.clock import Clock
from admg_explorer.page.inbox import MOST_HELD, Letter
from admg_explorer.page.share import Share

Show = Callable[[], None]

REDRAW = Letter({"do": "redraw"})
_MOST_WAITING = 100
_SUPERSEDING = ("type_text", "slide", "redraw")  # each makes the one before it needless
_PATIENCE_SECONDS = 0.012
_THINKING_PRICE = 0.1  # as it slows the others down, but holds no one up

_threads = ThreadPoolExecutor(256, "turn")  # made as they are needed, and one at most to a visitor


class Turns:
    def __init__(self, think: Callable[[Letter], Show], clock: Clock, share: Share) -> None:
        self._think, self._clock, self._share = think, clock, share
        self._lock = threading.Lock()
        self._waiting: deque[Letter] = deque()
        self._busy = False

    def add(self, letter: Letter) -> None:
        with self._lock:
            waiting = self._waiting
            if (
                waiting
                and waiting[-1].message.get("do") == letter.message.get("do") in _SUPERSEDING
            ):
                waiting.pop()
            waiting.append(letter)
            if len(waiting) > _MOST_WAITING or sum(held.size for held in waiting) > MOST_HELD:
                latest = max(held.number for held in waiting)
                # A widget goes on showing what it last sent, so that is kept.
                kept = {held.message["do"]: held for held in waiting if not held.number}
                self._waiting = deque([*kept.values(), Letter({"do": "overflow"}, latest)])
            idle, self._busy = not self._busy, True
        if idle:
            self._start()

    def _start(self) -> None:
        if not self._clock.shared:
            self._finish(self._thought)
        elif seconds := self._share.wait():
            self._clock.later(seconds, self._start)
        elif wait([turn := _threads.submit(self._thought)], _PATIENCE_SECONDS).done:
            self._finish(turn.result)
        else:
            self._clock.after(turn, partial(self._finish, turn.result))

    def _thought(self) -> Show:
        with self._lock:
            letter = self._waiting.popleft()
        with self._share.spending(_THINKING_PRICE):
            return self._think(letter)

    def _finish(self, thought: Callable[[], Show]) -> None:
        try:
            show = thought()
            with self._share.spending():
                show()
        except Exception:
            logging.getLogger(__name__).exception("A message failed")
        finally:  # also when a notebook's cell is interrupted
            with self._lock:
                self._busy = more = bool(self._waiting)
            if more:
                self._clock.later(0, self._start)
