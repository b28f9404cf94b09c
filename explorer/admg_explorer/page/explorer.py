"""The whole page. Data flows one way: message → edit → store → lens → scene → drawing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from typing import Any

import pandas as pd
import panel as pn
import param

from admg import Diagram, Graph, Table
from admg_explorer import messages
from admg_explorer.page import sidebar
from admg_explorer.page.clock import Clock
from admg_explorer.page.controls import Controls
from admg_explorer.page.header import header
from admg_explorer.page.inbox import Inbox, Letter
from admg_explorer.page.process import prepare_process, send_at_once
from admg_explorer.page.resources import stylesheet
from admg_explorer.page.share import Share
from admg_explorer.page.stage import Stage
from admg_explorer.page.turns import REDRAW, Show, Turns
from admg_explorer.scene.encoding import to_json
from admg_explorer.scene.maker import SceneMaker
from admg_explorer.state.store import Store
from admg_explorer.state.work import Work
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
        self._clock, self._share = Clock(), Share()
        self._turns = Turns(self._think, self._clock, self._share)
        redraw = partial(self._clock.later, 0, partial(self._turns.add, REDRAW))
        self._store = store = Store(Work(on_result=redraw))
        self._controls = controls = Controls()
        self._maker = SceneMaker(store)
        if graph is not None:
            store.load(Diagram(graph) if isinstance(graph, Graph) else graph)
        if data is not None:
            store.use_data(Table(data), counts=counts)
        store.history.forget()
        self._drawn = self.graph
        self._due: set[Show] = set()
        self._following_on: int | None = None  # a thread
        self._workbench = Workbench(store, self._send)
        served, inbox = self._clock.shared, Inbox(self._turns.add)
        self._stage = Stage(
            standalone=served, export_options=sidebar.export_options(controls, self._send)
        )
        self._stage.on_msg(lambda event: inbox.receive(event.data))
        self._think(REDRAW)()
        self._frame = pn.Column(
            header(controls, self._send, self._afterwards),
            sidebar.lens_tabs(controls, self._send),
            sidebar.lens_controls(controls, self._send),
            self._stage,
            self._workbench.panel,
            sidebar.view_switches(controls, self._send),
            sidebar.graph_text(controls, self._send, self._afterwards),
            css_classes=["admg", "standalone" if served else "embedded"],
            stylesheets=[stylesheet("theme", "frame")],
            sizing_mode="stretch_width",
            margin=0,
        )
        if served:
            prepare_process()
            pn.state.onload(partial(send_at_once, pn.state.curdoc))
            pn.state.on_session_destroyed(lambda _: store.work.release())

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
        if self.graph is not self._drawn:
            self._turns.add(Letter({"do": "load", "graph": self.graph}))

    def _send(self, **message: object) -> None:
        """What a widget does while it follows the store is no message."""
        if self._following_on != get_ident():
            self._turns.add(Letter(message))

    def _think(self, letter: Letter) -> Show:
        """This runs on a thread, and leaves all that touches the page to what it returns."""
        store = self._store
        if letter is not REDRAW and (reply := messages.hear(store, letter.message)):
            return partial(self._stage.reply, {"to": letter.number, "answer": reply})
        store.heard = letter.number or store.heard
        return partial(self._draw, to_json(self._maker.scene()), store.diagram.observed)

    def _draw(self, scene: str, graph: Graph) -> None:
        self._stage.scene = scene
        if self._workbench.is_behind(self._maker.plots):
            self._afterwards(self._plot)
        if self._store.heard and self._store.work.behind:
            self._clock.run(self._store.work.run)
        with self._following():
            self._controls.follow(self._store)
        self._drawn = graph
        self.graph = graph

    @contextmanager
    def _following(self) -> Iterator[None]:
        outer, self._following_on = self._following_on, get_ident()
        try:
            yield
        finally:
            self._following_on = outer

    def _afterwards(self, update: Show) -> None:
        """Bokeh lays its widgets out again when one changes, so the canvas gets its frame first."""
        first = not self._due
        self._due.add(update)
        if not self._store.heard:
            self._catch_up()
        elif first:
            self._clock.later(_FRAME_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        due, self._due = self._due, set()
        with self._share.spending(), self._following():
            for update in due:
                update()

    def _plot(self) -> None:
        self._workbench.show(self._maker.plots)
        if not self._clock.shared:
            pn.io.push_notebook(self._workbench.panel)
