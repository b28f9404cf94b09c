"""From the store to the scene."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from admg import Diagram
from admg_explorer.lenses import LENSES
from admg_explorer.lenses.report import Report
from admg_explorer.lenses.subject import Subject
from admg_explorer.scene import readout
from admg_explorer.scene.dialogs import dialog
from admg_explorer.scene.encoding import Data
from admg_explorer.scene.looking import look
from admg_explorer.scene.pictures import aside_picture, picture
from admg_explorer.state import link
from admg_explorer.state.evidence import gather
from admg_explorer.state.query import Query
from admg_explorer.state.store import Store
from admg_explorer.state.study import Study
from admg_explorer.teaching import guide

Part = TypeVar("Part")


class SceneMaker:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.plots: object = None  # the latest scene's, for the workbench
        self._last: Data = {}
        self._tally = readout.Tally(store.work)
        self._latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def scene(self) -> Data:
        """Where a scene cannot be made, the last one stays, and says so."""
        try:
            self._last = self._scene()
        except Exception:
            if not self._last:
                raise
            logging.getLogger(__name__).exception("A scene failed")
            refusal = "That could not be drawn, so this is the view before it. Undo takes it back."
            return self._last | {"heard": self.store.heard, "refusal": refusal, "dialog": None}
        return self._last

    def _scene(self) -> Data:
        store = self.store
        diagram, query = store.diagram, store.query
        subject, report, counts, formulas = self._part(
            self._results, diagram, query, store.study, store.work.version
        )
        self.plots = report.plots
        damaged = store.damaged == (diagram, query)
        return {
            "heard": store.heard,
            "picture": self._part(picture, subject.diagram, report.links)
            | {"causes": query.causes, "behind": report.behind},
            "aside": None if report.plots else self._part(aside_picture, report.aside),
            "blocks": report.blocks,
            "highlight": report.highlight,
            "question": report.question,
            "lens": query.lens,
            "hint": LENSES[query.lens].hint.format(slot=query.next_slot.upper()),
            "card": guide.card(diagram.graph, query),
            "formulas": formulas,
            "counts": counts,
            "refusal": store.refusal,
            "problem": store.text_problem,
            "notice": store.notice,
            "link": None if damaged else self._part(link.to_link, diagram, query),
            "text": store.text,
            "fits": store.fits,
            "presenting": store.presenting,
            "dialog": dialog(store, subject, report),
        }

    def _results(
        self, diagram: Diagram, query: Query, study: Study, _: int
    ) -> tuple[Subject, Report, Data, list[Data]]:
        work = self.store.work
        with work.asking():
            evidence = gather(diagram, study, work)
            subject = Subject(study.log.leveled(diagram), query, work, evidence, study)
            counts = self._tally.counts(subject, self.store.loads)
            return subject, look(subject), counts, readout.formulas(subject)

    def _part(self, make: Callable[..., Part], *inputs: Any) -> Part:
        if make not in self._latest or self._latest[make][0] != inputs:
            self._latest[make] = (inputs, make(*inputs))
        part: Part = self._latest[make][1]
        return part
