"""Where one visitor's messages are dealt with: message → edit → store → lens → scene."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from admg import Graph
from admg_explorer import messages
from admg_explorer.page.clock import Clock
from admg_explorer.page.inbox import Letter
from admg_explorer.page.share import Share
from admg_explorer.page.turns import REDRAW, Show, Turns
from admg_explorer.scene.encoding import to_json
from admg_explorer.scene.maker import SceneMaker
from admg_explorer.state.store import Store
from admg_explorer.state.work import Work

_FRAME_SECONDS = 0.04


class Desk:
    def __init__(self, draw: Callable[[str, Graph], None], reply: Callable[[object], None]) -> None:
        """`draw` gets each scene with its observed graph, and `reply` each question's answer."""
        self._draw, self._reply = draw, reply
        self.clock, self._share = Clock(), Share()
        self.turns = Turns(self._think, self.clock, self._share)
        redraw = partial(self.clock.later, 0, partial(self.turns.add, REDRAW))
        self.store = Store(Work(on_result=redraw))
        self.maker = SceneMaker(self.store)
        self._due: set[Show] = set()
        self._thread = threading.local()

    def open(self) -> None:
        """Draw the first scene."""
        self._think(REDRAW)()

    def send(self, **message: object) -> None:
        """From a widget. What one does while it follows the store is no message."""
        if not getattr(self._thread, "following", False):
            self.turns.add(Letter(message))

    @contextmanager
    def following(self) -> Iterator[None]:
        outer, self._thread.following = getattr(self._thread, "following", False), True
        try:
            yield
        finally:
            self._thread.following = outer

    def afterwards(self, update: Show) -> None:
        """Bokeh lays its widgets out again when one changes, so the canvas gets its frame first."""
        first = not self._due
        self._due.add(update)
        if not self.store.heard:
            self._catch_up()
        elif first:
            self.clock.later(_FRAME_SECONDS, self._catch_up)

    def _think(self, letter: Letter) -> Show:
        """This runs on a thread, and leaves all that touches the page to what it returns."""
        store = self.store
        if letter is not REDRAW and (answer := messages.hear(store, letter.message)):
            return partial(self._reply, {"to": letter.number, "answer": answer})
        store.heard = letter.number or store.heard
        return partial(self._show, to_json(self.maker.scene()), store.diagram.observed)

    def _show(self, scene: str, graph: Graph) -> None:
        if self.store.heard and self.store.work.behind:
            self.afterwards(self._start_jobs)
        self._draw(scene, graph)

    def _start_jobs(self) -> None:
        self.clock.run(self.store.work.run)

    def _catch_up(self) -> None:
        with self._share.spending(), self.following():
            while self._due:
                self._due.pop()()
