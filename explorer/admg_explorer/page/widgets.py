"""Panel's widgets as this page uses them: in our style, and reporting each change at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import panel as pn

from admg_explorer.page.resources import stylesheet
from admg_explorer.server.internals import notify_at_once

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
    return watched(widget, on_change)


def switch(
    label: str, on_change: Callable[[bool], object], on: bool = False
) -> pn.widgets.CheckBoxGroup:
    """A group of one, as Bokeh's lone checkbox is not tied to its label. See `flip`."""
    widget = pn.widgets.CheckBoxGroup(
        options=[label], value=[label] if on else [], **styled("switch")
    )
    return watched(widget, lambda value: on_change(bool(value)))


def flip(widget: pn.widgets.CheckBoxGroup, on: bool) -> None:
    widget.value = list(widget.options) if on else []


def watched(widget: Widget, on_change: Callable[[Any], object]) -> Widget:
    """The widget, which now calls back with each new value."""
    notify_at_once(widget)
    widget.param.watch(lambda event: on_change(event.new), "value")
    return widget
