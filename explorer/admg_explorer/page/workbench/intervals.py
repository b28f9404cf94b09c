"""The plot of an effect's intervals, beside the unadjusted ones."""

from __future__ import annotations

from math import pi

import panel as pn
from bokeh.models import ColumnDataSource, FixedTicker, PlainText

from admg_explorer.lenses.effect.estimates import Intervals
from admg_explorer.page.workbench.plots import BLUE, ORANGE, caption, pane, plot

_COLUMNS = ("value", "low", "high", "y")
_LONGEST_LABEL = 32


class IntervalBench:
    def __init__(self) -> None:
        self._plot = made = plot("probability", "", x_range=(-0.03, 1.03), y_range=(1, 0))
        made.xaxis.ticker = FixedTicker(ticks=[0, 0.25, 0.5, 0.75, 1])
        made.ygrid.visible = False
        self._sources = [ColumnDataSource({name: [] for name in _COLUMNS}) for _ in range(2)]
        looks = [(BLUE, BLUE, "circle"), (ORANGE, None, "diamond")]
        for source, (colour, fill, marker) in zip(self._sources, looks, strict=True):
            made.segment("low", "y", "high", "y", source=source, color=colour, line_width=3)
            for end in ("low", "high"):
                made.scatter(
                    end,
                    "y",
                    source=source,
                    marker="dash",
                    angle=pi / 2,
                    size=16,
                    color=colour,
                    line_width=2,
                )
            made.scatter(
                "value", "y", source=source, marker=marker, size=11, color=colour, fill_color=fill
            )
        self._caption, self._pane = caption(), pane(made)

    def show(self, found: Intervals) -> list[pn.viewable.Viewable]:
        shifts = (-0.12, 0.12) if found.unadjusted else (0, 0)
        series = zip(self._sources, (found.effects, found.unadjusted), shifts, strict=True)
        for source, triples, shift in series:
            rows = [(*triple, i + shift) for i, triple in enumerate(triples)]
            source.data = {name: [row[k] for row in rows] for k, name in enumerate(_COLUMNS)}
        labels = {i: PlainText(text=text[:_LONGEST_LABEL]) for i, text in enumerate(found.labels)}
        self._plot.y_range.update(start=len(labels) - 0.5, end=-0.5)
        self._plot.yaxis[0].update(
            ticker=FixedTicker(ticks=list(labels)), major_label_overrides=labels
        )
        self._pane.styles, self._caption.object = {"--labels": str(2 * len(labels))}, found.caption
        return [self._caption, self._pane]
