"""Runs one visitor's session under Panel: its queue of messages, its jobs, and its redrawing."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from admg import Graph
from admg_explorer.server import workers
from admg_explorer.server.inbox import Message
from admg_explorer.server.queue import MessageQueue, PageUpdate
from admg_explorer.server.quota import CpuQuota
from admg_explorer.server.scheduler import Scheduler
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.session import REFRESH, Answer, Session

_FRAME_SECONDS = 0.04


class SessionHost:
    def __init__(self, draw: Callable[[str, Graph], None], reply: Callable[[object], None]) -> None:
        """`draw` gets each scene with its observed graph, and `reply` each question's answer."""
        self._draw, self._reply = draw, reply
        self.scheduler, self._quota = Scheduler(), CpuQuota()
        self.queue = MessageQueue(self._process, self.scheduler, self._quota)
        refresh = partial(self.queue.add, Message(REFRESH))
        self.session = Session(workers.run, on_change=partial(self.scheduler.later, 0, refresh))
        self._deferred: set[PageUpdate] = set()
        self._thread = threading.local()

    def open(self) -> None:
        """Draw the first scene."""
        self._process(Message(REFRESH))()

    def send(self, **content: object) -> None:
        """Queue a widget's message, unless the widget is only being set to match the session."""
        if not getattr(self._thread, "updating", False):
            self.queue.add(Message(content))

    @contextmanager
    def updating_widgets(self) -> Iterator[None]:
        outer, self._thread.updating = getattr(self._thread, "updating", False), True
        try:
            yield
        finally:
            self._thread.updating = outer

    def after_paint(self, update: PageUpdate) -> None:
        """Bokeh lays its widgets out again when one changes, so the canvas gets its frame first."""
        first = not self._deferred
        self._deferred.add(update)
        if not self.session.store.last_message_id:
            self._run_deferred()
        elif first:
            self.scheduler.later(_FRAME_SECONDS, self._run_deferred)

    def _process(self, message: Message) -> PageUpdate:
        """This runs on a thread, and leaves all that touches the page to what it returns."""
        result = self.session.handle(message.content, message.id)
        if isinstance(result, Answer):
            return partial(self._reply, result)
        return partial(self._show, to_json(result), self.session.store.diagram.observed)

    def _show(self, scene: str, graph: Graph) -> None:
        if self.session.store.last_message_id and self.session.jobs.needs_run:
            self.after_paint(self._start_jobs)
        self._draw(scene, graph)

    def _start_jobs(self) -> None:
        self.scheduler.run(self.session.jobs.run)

    def _run_deferred(self) -> None:
        with self._quota.spending(), self.updating_widgets():
            while self._deferred:
                self._deferred.pop()()
