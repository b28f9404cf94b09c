"""The plot of a fit's residuals."""

from __future__ import annotations

import panel as pn
from bokeh.models import ColumnDataSource, HoverTool, LogTicker

from admg import Fit
from admg_explorer.page.workbench.plots import BLUE, GREY, caption, pane, plot

_MOST_POINTS = 2_000


class ResidualBench:
    def __init__(self) -> None:
        self._cells = ColumnDataSource({"expected": [], "residual": [], "observed": [], "cell": []})
        self._plot = made = plot(
            "fitted count",
            "Pearson residual",
            x_axis_type="log",
            x_range=(1, 10),
            y_range=(-3, 3),
        )
        made.xaxis.ticker = LogTicker(desired_num_ticks=3, mantissas=[1, 3])
        points = made.scatter(
            "expected", "residual", source=self._cells, size=8, color=BLUE, alpha=0.75
        )
        for level in (-2, 0, 2):
            dash = "dashed" if level else "solid"
            made.hspan(y=[level], line_color=GREY, line_dash=dash)
        tips = [("cell", "@cell"), ("observed", "@observed{0.[00]}"), ("fitted", "@expected{0.00}")]
        made.add_tools(HoverTool(tooltips=tips, renderers=[points]))
        self._caption, self._pane = caption(), pane(made)

    def show(self, fit: Fit) -> list[pn.viewable.Viewable]:
        table = fit.fitted[fit.fitted["expected"] > 1e-6]
        largest = table["residual"].abs().to_numpy().argsort()[::-1]
        shown = table.iloc[largest[:_MOST_POINTS]]
        names = list(shown.index.names)
        cells = [
            ", ".join(map("{} = {}".format, names, row))
            for row in shown.index.to_frame().to_numpy()
        ]
        self._cells.data = {"cell": cells, **{str(name): shown[name].to_numpy() for name in shown}}
        expected, reach = shown["expected"], 1.1 * max(2.5, shown["residual"].abs().max())
        self._plot.x_range.update(start=expected.min() / 3.3, end=expected.max() * 3.3)
        self._plot.y_range.update(start=-reach, end=reach)
        which = (
            f"The {_MOST_POINTS:,} largest residuals" if len(table) > len(shown) else "Residuals"
        )
        self._caption.object = f"{which}, one for each cell"
        return [self._caption, self._pane]
