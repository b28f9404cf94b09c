"""Panel widgets and Bokeh plots for parameters and data. Each is made when it is first needed."""

from __future__ import annotations

from functools import cached_property

import panel as pn

from admg import Fit, Graph
from admg_explorer.lenses.effect.estimates import Intervals
from admg_explorer.lenses.parameters.distribution import Distribution
from admg_explorer.page.widgets import Send, styled
from admg_explorer.page.workbench.intervals import IntervalBench
from admg_explorer.page.workbench.parameters import ParameterBench
from admg_explorer.page.workbench.residuals import ResidualBench


class Workbench:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._shown: tuple[str, object] = ("", None)
        self.panel = pn.Column(**styled("workbench", "empty"))

    @cached_property
    def _parameters(self) -> ParameterBench:
        return ParameterBench(self._send)

    @cached_property
    def _residuals(self) -> ResidualBench:
        return ResidualBench()

    @cached_property
    def _intervals(self) -> IntervalBench:
        return IntervalBench()

    def is_behind(self, plots: object) -> bool:
        return plots is not self._shown[1]

    def show(self, lens: str, plots: object, up_to_date: bool) -> None:
        """A graph stands for plots of it that are on their way. The last then stay, greyed."""
        waiting = isinstance(plots, Graph) and self._shown[0] == lens and len(self.panel) > 0
        self._shown = lens, plots if up_to_date else object()
        parts: list[pn.viewable.Viewable] = list(self.panel) if waiting else []
        if isinstance(plots, Distribution):
            parts = self._parameters.show(plots, up_to_date)
        elif isinstance(plots, Fit):
            parts = self._residuals.show(plots)
        elif isinstance(plots, Intervals):
            parts = self._intervals.show(plots)
        if parts != list(self.panel):
            self.panel[:] = parts
        state = "stale" if waiting else "fresh" if parts else "empty"
        self.panel.css_classes = ["workbench", state, *([f"of-{lens}"] if parts else [])]
