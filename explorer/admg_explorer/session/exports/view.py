"""What an export is made from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from admg import AdmgError, Diagram
from admg_explorer.report.blocks import Report
from admg_explorer.state.query import Query

if TYPE_CHECKING:
    from admg import Fit


@dataclass(frozen=True)
class View:
    diagram: Diagram
    query: Query
    report: Report
    highlights: bool = True
    fit: Fit | None = None
    script: str = ""

    def require_fit(self) -> Fit:
        if self.fit is None:
            raise AdmgError("There is no fit yet. The Fit lens loads data, or says what is amiss.")
        return self.fit
