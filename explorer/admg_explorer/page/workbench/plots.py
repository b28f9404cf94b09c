"""Bokeh figures in the page's style. Users' names go only into data, which tooltips escape."""

from __future__ import annotations

from typing import Any

import panel as pn
from bokeh.models import NoOverlap
from bokeh.plotting import figure

from admg_explorer.page.widgets import styled

# A plot is a bitmap that style sheets cannot reach, so these suit both light and dark.
BLUE, RED, ORANGE, GREY = "#2b8cc9", "#e0483e", "#e69f00", "#7d8796"


def plot(x: str, y: str, **options: Any) -> Any:
    """widgets.css sizes its type. It has a `caption` above it, as a title could not wrap."""
    made: Any = figure(
        x_axis_label=x,
        y_axis_label=y,
        toolbar_location=None,
        tools="",
        sizing_mode="stretch_both",
        frame_align=False,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        **options,
    )
    made.xaxis.major_label_policy = NoOverlap()
    made.yaxis.major_label_policy = NoOverlap(min_distance=-6)  # its box is higher than a label
    for grid, axis in zip(made.grid, made.axis, strict=True):
        grid.update(grid_line_color=GREY, grid_line_alpha=0.2)
        axis.update(
            axis_line_color=GREY,
            major_tick_line_color=GREY,
            minor_tick_line_color=None,
            major_label_text_color=GREY,
            axis_label_text_color=GREY,
            axis_label_text_font_style="normal",
        )
    return made


def pane(made: Any) -> pn.pane.Bokeh:
    return pn.pane.Bokeh(made, sizing_mode="stretch_both", margin=0)


def caption() -> pn.pane.Str:
    return pn.pane.Str(sizing_mode="stretch_width", **styled("caption"))
