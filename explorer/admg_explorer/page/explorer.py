"""The whole page. Data flows one way: message → edit → store → lens → scene → drawing."""

from __future__ import annotations

import contextlib
import json
import logging
from typing import Any

import pandas as pd
import panel as pn
import param

from admg import AdmgError, Diagram, Graph, Table
from admg_explorer import jobs, messages
from admg_explorer.page import sidebar
from admg_explorer.page.header import header
from admg_explorer.page.resources import stylesheet
from admg_explorer.page.stage import Stage
from admg_explorer.scene import SceneMaker, to_json
from admg_explorer.state.store import Store
from admg_explorer.workbench import Workbench

_log = logging.getLogger(__name__)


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
        self._store = store = Store()
        self._maker = SceneMaker(store)
        if graph is not None:
            store.load(Diagram(graph) if isinstance(graph, Graph) else graph)
            store.history.forget()
        if data is not None:
            store.use_data(Table(data), counts=counts)
        self._workbench = Workbench(store)
        served = bool(pn.state.curdoc and pn.state.curdoc.session_context)
        self._stage = Stage(standalone=served, export_options=sidebar.export_options(store))
        self._stage.on_msg(lambda event: self._hear(event.data))
        self._draw()
        store.param.watch(self._draw, list(store.param))
        self._frame = pn.Column(
            header(store),
            sidebar.lens_tabs(store),
            sidebar.lens_controls(store),
            self._stage,
            self._workbench.panel,
            sidebar.graph_text(store),
            css_classes=["admg", "standalone" if served else "embedded"],
            stylesheets=[stylesheet("theme", "frame")],
            sizing_mode="stretch_width",
            margin=0,
        )
        if served:
            jobs.warm_up()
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
        if self.graph != self._store.diagram.observed:
            with self._store.acting():
                self._store.load(Diagram(self.graph))

    def _hear(self, data: dict[str, str]) -> None:
        store = self._store
        try:
            # It comes as text, as Bokeh would give a meaning of its own to some JSON objects.
            message = json.loads(data["json"])
            number = int(message.pop("n"))
            if message["do"] in messages.QUESTIONS:
                with contextlib.suppress(AdmgError):  # the gesture itself will be refused
                    self._stage.reply({"to": number, "answer": messages.handle(store, **message)})
                return
            with store.acting():
                store.heard = number
                messages.handle(store, **message)
        except Exception:
            _log.exception("A message from the browser failed")
            store.refusal = "That did not work. Your drawing is as it was."

    def _draw(self, *_: object) -> None:
        store = self._store
        self._stage.scene = to_json(self._maker.scene())
        self._workbench.show(self._maker.plots)
        self.graph = store.diagram.observed
        if store.heard and store.work.waiting:
            pn.state.execute(store.work.run)
