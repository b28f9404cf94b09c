"""Every use of a private name of Panel or Bokeh. Look here first when an upgrade breaks the page.

CI runs the server and browser tests on the oldest and the newest versions that we support.
"""

from __future__ import annotations

from typing import Any

import panel as pn
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from tornado.websocket import WebSocketHandler


def send_to_browser(component: JSComponent, text: str) -> None:
    component._send_msg(text)


def skip_needless_work(component: JSComponent) -> None:
    """Spare each message two things that Panel does, which together take as long as most lenses.

    It sets a busy flag, which we do not show. And before version 1.12, at each change it searches
    all of the component's children for data models to tag, of which ours have none.
    """

    def process(document: Any, event: Any) -> None:
        with set_curdoc(document):
            component._process_event(event)

    def tag(data_model: Any, ref: str, *_: object, **__: object) -> None:
        if f"__ref:{ref}" not in data_model.tags:
            data_model.tags.append(f"__ref:{ref}")

    setattr(component, "_process_bokeh_event", process)  # noqa: B010
    setattr(component, "_patch_datamodel_ref", tag)  # noqa: B010


def notify_at_once(widget: pn.widgets.Widget) -> None:
    """Make a widget report changes in order. Panel would wait 50 ms, and might use any thread."""

    def changed(document: Any, ref: str, _: object, attr: str, old: object, new: object) -> None:
        if attr not in widget._changing.get(ref, []):
            with set_curdoc(document):
                widget._process_events({attr: new})

    setattr(widget, "_server_change", changed)  # noqa: B010


def send_without_delay(document: Any) -> None:
    """Bokeh writes a message in three parts, and TCP would hold the last two back for 40 ms."""
    session = getattr(document.session_context, "session", None)
    for connection in getattr(session, "_subscribed_connections", ()):
        if isinstance(connection._socket, WebSocketHandler):
            connection._socket.set_nodelay(True)


def notebook_bundle(viewable: pn.viewable.Viewable, include: Any, exclude: Any) -> Any:
    """What a notebook shows, with Panel's scripts taken from here and not from the internet."""
    if not pn.extension._loaded:
        pn.extension(inline=True)
    return viewable._repr_mimebundle_(include, exclude)
