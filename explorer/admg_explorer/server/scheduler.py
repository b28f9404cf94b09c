"""Calls functions later, at a moment when they may change the page."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from functools import partial
from typing import Any

import panel as pn
from panel.io.state import set_curdoc


class Scheduler:
    """On a server, Bokeh's models may be changed only under their document's lock."""

    def __init__(self) -> None:
        document = pn.state.curdoc
        self._document = document if document and document.session_context else None

    @property
    def on_server(self) -> bool:
        """Whether this is a server, whose time other visitors need too, and not a notebook."""
        return self._document is not None

    def later(self, seconds: float, function: Callable[[], None]) -> None:
        self.run(partial(self._call, partial(asyncio.sleep, seconds), function))

    def after(self, future: Future[Any], function: Callable[[], None]) -> None:
        def ended() -> Awaitable[object]:
            return asyncio.wait([asyncio.wrap_future(future)])

        self.run(partial(self._call, ended, function))

    def run(self, coroutine: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Start it on the event loop, from any thread that Panel calls us on."""
        if not self._document:
            pn.state.execute(coroutine)
        elif self._document.session_context:
            with set_curdoc(self._document):
                pn.state.execute(coroutine)

    async def _call(
        self, waited: Callable[[], Awaitable[object]], function: Callable[[], None]
    ) -> None:
        await waited()
        if not self._document:
            function()
        elif self._document.session_context:
            with set_curdoc(self._document):
                pn.state.execute(function, schedule=True)
