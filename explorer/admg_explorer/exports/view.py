"""What an export is made from."""

from __future__ import annotations

from dataclasses import dataclass

from admg import Diagram
from admg_explorer.lenses.report import Report
from admg_explorer.state.query import Query


@dataclass(frozen=True)
class View:
    diagram: Diagram
    query: Query
    report: Report
    highlights: bool = True
