"""From the store to the scene. This reads the store and never changes it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from admg import Diagram
from admg_explorer.lenses.table import LENSES
from admg_explorer.report.blocks import Report
from admg_explorer.session import link
from admg_explorer.session.options import CAUSES
from admg_explorer.session.scene.count import count_part
from admg_explorer.session.scene.dialogs import dialog_part
from admg_explorer.session.scene.encoding import Data
from admg_explorer.session.scene.findings import run_lens
from admg_explorer.session.scene.formulas import formulas_part
from admg_explorer.session.scene.pictures import aside_picture, picture
from admg_explorer.session.store import Store
from admg_explorer.session.teaching import guide
from admg_explorer.state.query import LENS

Part = TypeVar("Part")


class _Results(NamedTuple):
    """The parts of a scene that may need jobs."""

    diagram: Diagram
    report: Report
    counts: Data
    formulas: list[Data]
    dialog: Data | None


class SceneBuilder:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.plots: object = None  # the latest scene's, for the workbench
        self._last: Data = {}
        self._latest: dict[Callable[..., Any], tuple[tuple[Any, ...], Any]] = {}

    def build_scene(self) -> Data:
        """Where a scene cannot be made, the last one stays, and says so."""
        try:
            self._last = self._scene()
        except Exception:
            if not self._last:
                raise
            logging.getLogger(__name__).exception("A scene failed")
            refusal = "That could not be drawn, so this is the view before it. Undo takes it back."
            return self._last | {
                "lastMessageId": self.store.last_message_id,
                "refusal": refusal,
                "dialog": None,
            }
        return self._last

    def _scene(self) -> Data:
        store = self.store
        document, query = store.document, store.query
        dialog = store.dialog, store.export, store.export_highlights
        found = self._part(
            self._results, document, query, store.previous, dialog, store.jobs.version
        )
        report, damaged = found.report, store.damaged == (document.diagram, query)
        self.plots = report.plots
        return {
            "lastMessageId": store.last_message_id,
            "picture": self._part(picture, found.diagram, report.lines)
            | {"causes": query[CAUSES], "behind": report.behind},
            "aside": None if report.plots else self._part(aside_picture, report.aside),
            "blocks": report.blocks,
            "highlight": report.highlight,
            "question": report.question,
            "lens": query[LENS],
            "hint": LENSES[query[LENS]].hint(query),
            "card": guide.card(document.diagram.graph, query),
            "formulas": found.formulas,
            "counts": found.counts,
            "refusal": store.refusal,
            "problem": document.text_problem,
            "notice": store.notice,
            "link": None
            if damaged
            else self._part(link.to_link, document.diagram, query, document.pinned),
            "text": document.text,
            "viewportResets": store.viewport_resets,
            "presenting": store.presenting,
            "dialog": found.dialog,
        }

    def _results(self, *_depends_on: object) -> _Results:
        store, context = self.store, self.store.context()
        with store.jobs.asking():
            counts, formulas = count_part(context, store.previous), formulas_part(context)
            report = run_lens(context)
            return _Results(
                context.diagram, report, counts, formulas, dialog_part(store, context, report)
            )

    def _part(self, make: Callable[..., Part], *inputs: Any) -> Part:
        if make not in self._latest or self._latest[make][0] != inputs:
            self._latest[make] = (inputs, make(*inputs))
        part: Part = self._latest[make][1]
        return part
