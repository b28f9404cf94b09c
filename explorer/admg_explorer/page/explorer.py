"""The whole page, put together."""

from __future__ import annotations

from functools import partial
from typing import Any

import pandas as pd
import panel as pn
import param

import admg
from admg import Diagram, Graph
from admg_explorer.page import sidebar
from admg_explorer.page.controls import Controls
from admg_explorer.page.header import header
from admg_explorer.page.resources import stylesheet
from admg_explorer.page.stage import Stage
from admg_explorer.page.workbench.panel import Workbench
from admg_explorer.server.host import SessionHost
from admg_explorer.server.inbox import Inbox, Message
from admg_explorer.server.internals import notebook_bundle, send_without_delay
from admg_explorer.server.process import count_closed_tab, prepare_process
from admg_explorer.session.link import from_file
from admg_explorer.session.opening import open_saved
from admg_explorer.state.document import CountColumn, Dataset
from admg_explorer.state.undo import UndoStack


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
        self._host = host = SessionHost(self._draw, lambda answer: self._stage.reply(answer))
        store, send, served = host.session.store, host.send, host.scheduler.on_server
        if graph is not None:
            open_saved(store, from_file(Diagram(graph) if isinstance(graph, Graph) else graph))
        if data is not None:
            store.commit(
                store.document.with_data(Dataset("given", "", admg.Table(data), counts=counts))
            )
        store.undo = UndoStack()
        self._drawn = self.graph
        self._controls = controls = Controls()
        controls.follow(store)
        self._workbench = Workbench(send)
        self._stage = Stage(
            standalone=served,
            tabs=sidebar.lens_tabs(controls, send),
            buttons=sidebar.lens_controls(controls, send),
            switches=sidebar.view_switches(controls, send),
            workbench=self._workbench.panel,
            export_options=sidebar.export_options(controls, send),
        )
        inbox = Inbox(host.queue.add)
        self._stage.listen(inbox.receive)
        host.open()
        self._frame = pn.Column(
            header(controls, host),
            self._stage,
            css_classes=["admg", "standalone" if served else "embedded"],
            stylesheets=[stylesheet("theme", "frame")],
            sizing_mode="stretch_width",
            margin=0,
        )
        if served:
            prepare_process()
            pn.state.onload(partial(send_without_delay, pn.state.curdoc))
            pn.state.on_session_destroyed(lambda _: store.jobs.release())
            pn.state.on_session_destroyed(lambda _: count_closed_tab())

    @property
    def diagram(self) -> Diagram:
        return self._host.session.store.diagram

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return notebook_bundle(self._frame, include, exclude)

    def __panel__(self) -> pn.Column:
        return self._frame

    def servable(
        self, title: str | None = "ADMG Explorer", location: Any = False, *args: Any, **kwargs: Any
    ) -> Any:
        """The address is ours: Panel's `location` would add each link to the history again."""
        return self._frame.servable(title, location, *args, **kwargs)

    @param.depends("graph", watch=True)
    def _load(self) -> None:
        if self.graph is not self._drawn:
            self._host.queue.add(Message({"do": "load", "graph": self.graph}))

    def _draw(self, scene: str, graph: Graph) -> None:
        host = self._host
        self._stage.scene = scene
        if self._workbench.is_behind(host.session.builder.plots):
            host.after_paint(self._plot)
        with host.updating_widgets():
            self._controls.follow(host.session.store)
        self._drawn = graph
        self.graph = graph

    def _plot(self) -> None:
        self._workbench.show(
            self._controls.lens, self._host.session.builder.plots, self._host.queue.is_idle
        )
        if not self._host.scheduler.on_server:
            pn.io.push_notebook(self._workbench.panel)
