"""The whole page. Data flows one way: message → edit → store → lens → scene → drawing."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import pandas as pd
import panel as pn
import param

from admg import AdmgError, Diagram, Graph, Table
from admg_explorer import messages
from admg_explorer.jobs import workers
from admg_explorer.page import sidebar
from admg_explorer.page.header import header
from admg_explorer.page.inbox import Inbox
from admg_explorer.page.resources import stylesheet
from admg_explorer.page.stage import Stage
from admg_explorer.scene.encoding import to_json
from admg_explorer.scene.maker import SceneMaker
from admg_explorer.state.store import Store
from admg_explorer.workbench import Workbench

_FRAME_SECONDS = 0.04


class Explorer(pn.viewable.Viewer):
    """The ADMG Explorer, to serve or to show in a notebook. `graph` follows the drawing.

    Where vertices are hidden, it is the graph of the observed ones, and `diagram` has them all.
    `data` is fitted as the graph is drawn, with `counts` as in `admg.fit`.
    """

    graph = param.ClassSelector(class_=Graph, default=Graph(), instantiate=False)

    def __init__(
        self,
        graph: Graph | Diagram | None = None,
        data: pd.DataFrame | None = None,
        counts: str | None = None,
    ) -> None:
        super().__init__()
        document = pn.state.curdoc
        served = bool(document and document.session_context)
        self._document = document if served else None
        self._store = store = Store(partial(self._later, 0))
        self._inbox = Inbox(self._handle, self._overflow, self._later)
        self._maker = SceneMaker(store)
        if graph is not None:
            store.load(Diagram(graph) if isinstance(graph, Graph) else graph)
        if data is not None:
            store.use_data(Table(data), counts=counts)
        store.history.forget()
        self._due: set[Callable[[], None]] = set()
        self._workbench = Workbench(store, self._send)
        self._stage = Stage(
            standalone=served, export_options=sidebar.export_options(store, self._send)
        )
        self._stage.on_msg(lambda event: self._inbox.receive(event.data))
        self._draw()
        store.param.watch(self._draw, list(store.param))
        self._frame = pn.Column(
            header(store, self._send, self._afterwards),
            sidebar.lens_tabs(store, self._send),
            sidebar.lens_controls(store, self._send),
            self._stage,
            self._workbench.panel,
            sidebar.view_switches(store, self._send),
            sidebar.graph_text(store, self._send),
            css_classes=["admg", "standalone" if served else "embedded"],
            stylesheets=[stylesheet("theme", "frame")],
            sizing_mode="stretch_width",
            margin=0,
        )
        if served:
            _prepare_process()
            pn.state.on_session_destroyed(self._release)

    @property
    def diagram(self) -> Diagram:
        return self._store.diagram

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if not pn.extension._loaded:
            pn.extension(inline=True)  # from this installation, not from the internet
        return self._frame._repr_mimebundle_(include, exclude)

    def __panel__(self) -> pn.Column:
        return self._frame

    def servable(self, title: str | None = "ADMG Explorer", *args: Any, **kwargs: Any) -> Any:
        return self._frame.servable(title, *args, **kwargs)

    @param.depends("graph", watch=True)
    def _load(self) -> None:
        if self.graph != self._store.diagram.observed:
            with self._store.acting():
                self._store.load(Diagram(self.graph))

    def _later(self, seconds: float, function: Callable[[], None]) -> None:
        """On a server, Bokeh's models may be changed only under their document's lock."""
        if not self._document:
            asyncio.get_running_loop().call_later(seconds, function)
        elif self._document.session_context:
            self._document.add_timeout_callback(function, round(1000 * seconds))

    def _send(self, **message: object) -> None:
        self._inbox.put(None, message)

    def _handle(self, number: int | None, message: dict[str, Any]) -> None:
        store = self._store
        if message.get("do") in messages.QUESTIONS:
            try:
                self._stage.reply({"to": number, "answer": messages.handle(store, **message)})
            except AdmgError as error:
                store.refusal = str(error)
            return
        with store.acting():
            store.heard = number or store.heard
            messages.handle(store, **message)

    def _overflow(self, number: int | None) -> None:
        refusal = "The server could not keep up, and left some of that out."
        self._store.param.update(refusal=refusal, heard=number or self._store.heard)

    def _release(self, _: object) -> None:
        self._inbox.close()
        self._store.work.release()

    def _afterwards(self, update: Callable[[], None]) -> None:
        """Bokeh lays its widgets out again when one changes, so the canvas gets its frame first."""

        def run() -> None:
            self._due.discard(update)
            update()

        if not self._store.heard:
            update()
        elif update not in self._due:
            self._due.add(update)
            self._later(_FRAME_SECONDS, run)

    def _plot(self) -> None:
        self._workbench.show(self._maker.plots)
        if not self._document:
            pn.io.push_notebook(self._workbench.panel)

    def _draw(self, *_: object) -> None:
        store = self._store
        self._stage.scene = to_json(self._maker.scene())
        if self._workbench.is_behind(self._maker.plots):
            self._afterwards(self._plot)
        self.graph = store.diagram.observed
        if store.heard and store.work.waiting:
            pn.state.execute(store.work.run)


@cache
def _prepare_process() -> None:
    workers.warm_up()
    # Each closed tab ends in a full collection, which need not walk all the imported libraries.
    gc.freeze()
