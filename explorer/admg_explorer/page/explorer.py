"""The whole page, put together."""

from __future__ import annotations

from functools import partial
from typing import Any

import pandas as pd
import panel as pn
import param

from admg import Diagram, Graph, Table
from admg_explorer.page import sidebar
from admg_explorer.page.controls import Controls
from admg_explorer.page.desk import Desk
from admg_explorer.page.header import header
from admg_explorer.page.inbox import Inbox, Letter
from admg_explorer.page.process import count_closed_tab, prepare_process, send_at_once
from admg_explorer.page.resources import stylesheet
from admg_explorer.page.stage import Stage
from admg_explorer.state.study import CountColumn
from admg_explorer.workbench import Workbench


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
        counts: CountColumn = None,
    ) -> None:
        super().__init__()
        self._desk = desk = Desk(self._draw, lambda answer: self._stage.reply(answer))
        store, send, served = desk.store, desk.send, desk.clock.shared
        if graph is not None:
            store.load(Diagram(graph) if isinstance(graph, Graph) else graph)
        if data is not None:
            store.use_data(Table(data), counts=counts)
        store.history.forget()
        self._drawn = self.graph
        self._controls = controls = Controls()
        self._workbench = Workbench(store, send)
        self._stage = Stage(
            standalone=served, export_options=sidebar.export_options(controls, send)
        )
        inbox = Inbox(desk.turns.add)
        self._stage.on_msg(lambda event: inbox.receive(event.data))
        desk.open()
        self._frame = pn.Column(
            header(controls, desk),
            sidebar.lens_tabs(controls, send),
            sidebar.lens_controls(controls, send),
            self._stage,
            self._workbench.panel,
            sidebar.view_switches(controls, send),
            css_classes=["admg", "standalone" if served else "embedded"],
            stylesheets=[stylesheet("theme", "frame")],
            sizing_mode="stretch_width",
            margin=0,
        )
        if served:
            prepare_process()
            pn.state.onload(partial(send_at_once, pn.state.curdoc))
            pn.state.on_session_destroyed(lambda _: store.work.release())
            pn.state.on_session_destroyed(lambda _: count_closed_tab())

    @property
    def diagram(self) -> Diagram:
        return self._desk.store.diagram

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
            self._desk.turns.add(Letter({"do": "load", "graph": self.graph}))

    def _draw(self, scene: str, graph: Graph) -> None:
        desk = self._desk
        self._stage.scene = scene
        if self._workbench.is_behind(desk.maker.plots):
            desk.afterwards(self._plot)
        with desk.following():
            self._controls.follow(desk.store)
        self._drawn = graph
        self.graph = graph

    def _plot(self) -> None:
        self._workbench.show(self._desk.maker.plots)
        if not self._desk.clock.shared:
            pn.io.push_notebook(self._workbench.panel)
