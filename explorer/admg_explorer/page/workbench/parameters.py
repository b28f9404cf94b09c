"""A slider for one parameter, the joint table as it moves, and the valid region of two."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import panel as pn
from bokeh.events import Tap
from bokeh.models import ColumnDataSource, FixedTicker, HoverTool, PlainText

from admg.names import random_variable
from admg_explorer.lenses.parameters.distribution import Distribution
from admg_explorer.lenses.parameters.options import at_cell, name_of
from admg_explorer.page.widgets import Send, styled, watched
from admg_explorer.page.workbench.plots import BLUE, GREY, ORANGE, RED, caption, pane, plot
from admg_explorer.report.blocks import ask
from admg_explorer.report.phrases import decimal, shortened

_MOST_LABELLED = 36
_LONGEST_LABEL, _LONGEST_TITLE = 24, 14  # characters, of a bar and of an axis
_LOG_LINEAR_RANGE = 4.0


class ParameterBench:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._found: Distribution | None = None
        self._labels: dict[int, str] | None = None
        self._selects = {
            which: watched(
                pn.widgets.Select(
                    label=label, sizing_mode="stretch_width", **styled("choose", which)
                ),
                partial(self._choose, which),
            )
            for which, label in (("first", "Parameter"), ("second", "Second parameter"))
        }
        slider = pn.widgets.FloatSlider(
            step=0.001, format="0.000", sizing_mode="stretch_width", **styled("parameter-slider")
        )
        self._slider = watched(slider, self._move)
        self._bars = ColumnDataSource({name: [] for name in ("x", "p", "cell", "colour", "hatch")})
        self._table = table = plot("", "", x_range=(0, 1), y_range=(1, 0))
        table.hbar(
            "x",
            right="p",
            height=0.8,
            color="colour",
            hatch_pattern="hatch",
            hatch_color="white",
            source=self._bars,
        )
        table.ygrid.visible = False
        table.xaxis.ticker.desired_num_ticks = 3
        table.add_tools(HoverTool(tooltips=[("cell", "@cell"), ("p", "@p{0.0000}")], mode="hline"))
        table.on_event(Tap, self._tap)
        self._area, self._point = (
            ColumnDataSource({"x": [], "y": []}),
            ColumnDataSource({"x": [], "y": []}),
        )
        self._region = region = plot("", "", x_range=(0, 1), y_range=(0, 1))
        for axis in region.axis:
            axis.ticker = FixedTicker(ticks=[0, 0.5, 1])
        region.patch("x", "y", source=self._area, color=BLUE, fill_alpha=0.25)
        region.scatter("x", "y", source=self._point, size=10, color=ORANGE, line_color=GREY)
        self._table_pane, self._region_pane = pane(table), pane(region)
        self._table_caption, self._region_caption = caption(), caption()

    def show(self, found: Distribution, up_to_date: bool) -> list[pn.viewable.Viewable]:
        """While later messages wait, the controls are ahead of `found`, and are left alone."""
        if up_to_date or self._found is None:
            self._show_controls(found)
        self._found = found
        self._show_table(found)
        self._show_region(found)
        parts: list[pn.viewable.Viewable] = [self._selects["first"], self._slider]
        if found.region is not None:
            parts += [self._selects["second"], self._region_caption]
            parts += [] if isinstance(found.region, str) else [self._region_pane]
        return [*parts, self._table_caption, self._table_pane]

    def _show_controls(self, found: Distribution) -> None:
        options = {parameter.label: i for i, parameter in enumerate(found.parameters)}
        for which, select in self._selects.items():
            select.param.update(options=options, value=getattr(found, which))
        start, end = (
            (0.0, 1.0)
            if found.parameters[found.first].symbol in "qQ"
            else (-_LOG_LINEAR_RANGE, _LOG_LINEAR_RANGE)
        )
        low, high = np.clip(found.interval or (start, start), start, end)
        valid = (
            f"Valid from {decimal(low, 4)} to {decimal(high, 4)}. Now"
            if start == 0
            else "Any value is valid. Now"
        )
        self._slider.param.update(
            start=start,
            end=end,
            value=float(found.values[found.first]),
            label=valid if found.interval else "No value is valid with the others as they are. Now",
            styles={
                f"--{name}": f"{(x - start) / (end - start):.2%}"
                for name, x in (("low", low), ("high", high))
            },
        )

    def _show_table(self, found: Distribution) -> None:
        table = np.zeros(0) if found.table is None else found.table
        states = list(np.ndindex(table.shape))
        chosen = tuple(found.cell[v] for v in found.scope)
        negative = table.ravel() < -1e-12
        self._bars.data = {
            "x": np.arange(table.size),
            "p": table.ravel(),
            "cell": [
                ", ".join(f"{v} = {found.names[v][x]}" for v, x in zip(found.scope, s, strict=True))
                for s in states
            ],
            "colour": [
                ORANGE if s == chosen and not bad else RED if bad else BLUE
                for s, bad in zip(states, negative, strict=True)
            ],
            "hatch": [
                "x" if bad else "." if s == chosen else " "
                for s, bad in zip(states, negative, strict=True)
            ],
        }
        low, high = table.min(initial=0), table.max(initial=0.01)
        self._table.y_range.update(start=table.size - 0.3, end=-0.7)
        self._table.x_range.update(start=1.1 * low, end=1.1 * high)
        whole = len(found.scope) == len(found.graph.vertices)
        title = "The joint table" if whole else "The district’s factor"
        title += " of " + shortened([random_variable(v) for v in found.scope], 8)
        marked = f": {negative.sum()} negative" if negative.any() else ""
        self._table_caption.object = (
            "The table is too large to plot" if found.table is None else title + marked
        )
        labelled = states if len(states) <= _MOST_LABELLED else []
        labels = {
            i: bar_label([found.names[v][x] for v, x in zip(found.scope, s, strict=True)])
            for i, s in enumerate(labelled)
        }
        self._table_pane.styles = {"--labels": str(len(labels) if found.region is None else 0)}
        if labels != self._labels:
            self._labels = labels
            self._table.yaxis[0].update(
                ticker=FixedTicker(ticks=list(labels)),
                major_label_overrides={i: PlainText(text=text) for i, text in labels.items()},
            )

    def _show_region(self, found: Distribution) -> None:
        x = y = np.zeros(0)
        if (region := found.region) and not isinstance(region, str):
            x, y = np.r_[region.x, region.x[::-1]], np.r_[region.low, region.high[::-1]]
        self._region_caption.object = (
            region if isinstance(region, str) else "Valid values of the two"
        )
        chosen = {"First": found.first, "Second": found.second}
        for axis, (which, i) in zip(self._region.axis, chosen.items(), strict=True):
            label = found.parameters[i].label
            _label(axis, label if len(label) <= _LONGEST_TITLE else which)
        self._area.data = {"x": x[~np.isnan(y)], "y": y[~np.isnan(y)]}
        self._point.data = {"x": [found.values[found.first]], "y": [found.values[found.second]]}

    def _choose(self, which: str, index: int) -> None:
        if found := self._found:
            self._send(do="ask", changes={which: name_of(found.parameters[index])})

    def _move(self, value: float) -> None:
        if found := self._found:
            values = found.values.copy()
            values[min(self._selects["first"].value, len(values) - 1)] = value
            self._send(
                do="slide",
                graph=found.graph,
                shown=found.family,
                to=dict(zip(map(name_of, found.parameters), values.tolist(), strict=True)),
            )

    def _tap(self, event: Any) -> None:
        found = self._found
        if found and found.table is not None and 0 <= round(event.y) < found.table.size:
            state = map(int, np.unravel_index(round(event.y), found.table.shape))
            cell = found.cell | dict(zip(found.scope, state, strict=True))
            self._send(**ask(at_cell(cell)))


def bar_label(levels: list[str]) -> str:
    """The names of a cell's levels. The longest are cut, to leave room for the bar."""
    most = max(map(len, levels), default=0)
    if most == 1:
        return " ".join(levels)
    while most > 4 and sum(min(len(name), most) + 1 for name in levels) > _LONGEST_LABEL:
        most -= 1
    return ", ".join(name if len(name) <= most else name[: most - 1] + "…" for name in levels)


def _label(axis: Any, text: str) -> None:
    """As a plain string, Bokeh would read a name such as $$x$$ as TeX."""
    if getattr(axis.axis_label, "text", None) != text:
        axis.axis_label = PlainText(text=text)
