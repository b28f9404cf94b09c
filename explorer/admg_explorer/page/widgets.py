"""Panel's widgets as this page uses them: in our style, and heard at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import panel as pn
from panel.io.state import set_curdoc

from admg_explorer.page.resources import stylesheet

Send = Callable[..., None]
"""Widgets change nothing themselves. Like the canvas, they send a message."""

Widget = TypeVar("Widget", bound=pn.widgets.Widget)


def styled(*classes: str) -> dict[str, Any]:
    return {"css_classes": list(classes), "stylesheets": [stylesheet("widgets")], "margin": 0}


def button(label: str, on_click: Callable[[], None], *classes: str) -> pn.widgets.Button:
    widget = pn.widgets.Button(label=label, **styled(*classes))
    widget.on_click(lambda _: on_click())
    return widget


def choice(
    options: Mapping[str, str], on_change: Callable[[str], object], *classes: str, **more: Any
) -> pn.widgets.RadioButtonGroup:
    widget = pn.widgets.RadioButtonGroup(options=dict(options), **styled(*classes), **more)
    return heard(widget, "value", on_change)


def switch(
    label: str, on_change: Callable[[bool], object], on: bool = False
) -> pn.widgets.CheckBoxGroup:
    """A group of one, as Bokeh's lone checkbox is not tied to its label. See `flip`."""
    widget = pn.widgets.CheckBoxGroup(options=[label], value=[label] * on, **styled("switch"))
    return heard(widget, "value", lambda value: on_change(bool(value)))


def flip(widget: pn.widgets.CheckBoxGroup, on: bool) -> None:
    widget.value = list(widget.options) if on else []


def heard(widget: Widget, name: str, on_change: Callable[[Any], object]) -> Widget:
    """Call back at once and in order. Panel would wait 50 ms, and might then use any thread."""

    def changed(document: Any, ref: str, _: object, attr: str, old: object, new: object) -> None:
        if attr not in widget._changing.get(ref, []):
            with set_curdoc(document):
                widget._process_events({attr: new})

    setattr(widget, "_server_change", changed)  # noqa: B010
    widget.param.watch(lambda event: on_change(event.new), name)
    return widget
