"""One visitor's messages, processed one at a time without keeping another visitor waiting.

A message is processed on a thread, and the page is then updated on the server's own. The server
waits for a short one, which is quickest. While a long one goes on, it serves the others.
"""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from admg_explorer.server.inbox import MOST_HELD, Message
from admg_explorer.server.quota import CpuQuota
from admg_explorer.server.scheduler import Scheduler

PageUpdate = Callable[[], None]

_MOST_WAITING = 100
_SUPERSEDING = ("type_text", "slide", "refresh")  # each makes the one before it needless
_WAIT_SECONDS = 0.012
_THREAD_PRICE = 0.1  # work on a thread slows the others down, but holds no one up

_threads = ThreadPoolExecutor(256, "message")  # made as they are needed, one at most to a visitor


class MessageQueue:
    def __init__(
        self, process: Callable[[Message], PageUpdate], scheduler: Scheduler, quota: CpuQuota
    ) -> None:
        self._process, self._scheduler, self._quota = process, scheduler, quota
        self._lock = threading.Lock()
        self._waiting: deque[Message] = deque()
        self._busy = False

    @property
    def is_idle(self) -> bool:
        return not self._busy

    def add(self, message: Message) -> None:
        with self._lock:
            waiting = self._waiting
            if (
                waiting
                and waiting[-1].content.get("do") == message.content.get("do") in _SUPERSEDING
            ):
                waiting.pop()
            waiting.append(message)
            if len(waiting) > _MOST_WAITING or sum(held.size for held in waiting) > MOST_HELD:
                latest = max(held.id for held in waiting)
                # A widget goes on showing what it last sent, so that is kept.
                kept = {held.content["do"]: held for held in waiting if not held.id}
                self._waiting = deque([*kept.values(), Message({"do": "overflow"}, latest)])
            idle, self._busy = not self._busy, True
        if idle:
            self._start()

    def _start(self) -> None:
        if not self._scheduler.on_server:
            self._finish(self._process_next)
        elif seconds := self._quota.wait():
            self._scheduler.later(seconds, self._start)
        elif wait([future := _threads.submit(self._process_next)], _WAIT_SECONDS).done:
            self._finish(future.result)
        else:
            self._scheduler.after(future, partial(self._finish, future.result))

    def _process_next(self) -> PageUpdate:
        with self._lock:
            message = self._waiting.popleft()
        with self._quota.spending(_THREAD_PRICE):
            return self._process(message)

    def _finish(self, result: Callable[[], PageUpdate]) -> None:
        try:
            update = result()
            with self._quota.spending():
                update()
        except Exception:
            logging.getLogger(__name__).exception("A message failed")
        finally:  # also when a notebook's cell is interrupted
            with self._lock:
                self._busy = more = bool(self._waiting)
            if more:
                self._scheduler.later(0, self._start)
