"""From the store to the scene. This reads the store and never changes it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import admg
from admg import Diagram
from admg_explorer.lenses.data import table_of
from admg_explorer.lenses.exercises.lens import attempt_at
from admg_explorer.lenses.notices import unfinished
from admg_explorer.lenses.table import LENSES
from admg_explorer.report.blocks import Report
from admg_explorer.session import link
from admg_explorer.session.options import CAUSES
from admg_explorer.session.scene.count import count_part
from admg_explorer.session.scene.dialogs import dialog_part
from admg_explorer.session.scene.encoding import Data
from admg_explorer.session.scene.findings import run_lens
from admg_explorer.session.scene.formulas import formulas_part
from admg_explorer.session.scene.pictures import aside_pictures, picture
from admg_explorer.session.scene.talk import talk_part
from admg_explorer.session.snapshots import SnapshotWriter
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.cards import Card, card
from admg_explorer.session.teaching.covering import cover_of
from admg_explorer.state.query import LENS

Part = TypeVar("Part")

_NO_LINK = "This graph is too large for a link. Save it, to keep it."


class _Results(NamedTuple):
    """The parts of a scene that may need jobs."""

    diagram: Diagram
    report: Report
    counts: Data
    formulas: list[Data]
    card: Card | None
    talk: Data
    dialog: Data | None


class SceneBuilder:
    """Makes each part of the scene again only when what it depends on has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.plots: object = None  # the latest scene's, for the workbench
        self._last: Data = {}
        self._snapshots = SnapshotWriter()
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
        dialog = store.dialog, store.export, store.export_highlights, dict(store.rejected_levels)
        steps = (*store.undo.past, *store.undo.future)
        found = self._part(
            self._results,
            document,
            query,
            store.previous,
            store.incoming,
            steps,
            dialog,
            store.presenting,
            store.jobs.version,
        )
        report, damaged = found.report, store.damaged == (document.diagram, query)
        self.plots = report.plots
        text = (
            self._part(admg.dumps, document.numbered) if document.data_levels else document.dagitty
        )
        address = self._part(link.to_link, text, self._part(link.view_text, document, query))
        return {
            "lastMessageId": store.last_message_id,
            "picture": self._part(picture, report.drawn or found.diagram, report.lines)
            | {"causes": query[CAUSES], "behind": report.projected_paths},
            "asides": self._part(aside_pictures, report.aside, report.projection),
            "blocks": report.blocks,
            "highlight": report.highlight,
            "question": report.question,
            "lens": query[LENS],
            "hint": LENSES[query[LENS]].hint(query),
            "card": found.card,
            "formulas": found.formulas,
            "counts": found.counts,
            "refusal": store.refusal,
            "problem": document.text_problem,
            "notice": store.notice or (_NO_LINK if address == link.TOO_LARGE else ""),
            "link": None if damaged else address,
            "file": self._part(link.to_file, text, document, query),
            "kept": self._part(self._kept, document, query, store.incoming, steps),
            "text": document.text,
            "viewportResets": store.viewport_resets,
            "presenting": store.presenting,
            "talk": found.talk,
            "locked": bool(attempt_at(found.diagram.observed, query)),
            "dialog": found.dialog,
        }

    def _results(self, *_depends_on: object) -> _Results:
        store, context = self.store, self.store.context()
        with store.jobs.tracking_requests():
            counts, formulas = count_part(context, store.previous), formulas_part(context)
            reading = store.incoming and table_of(store.incoming, store.jobs)
            report = Report(unfinished(reading)) if reading else run_lens(context)
            note, cover = card(context), cover_of(context)
            if cover:
                report, note = cover.report(report), cover.card(note)
                formulas, counts = cover.formulas(formulas), cover.count(counts)
                report = replace(report, highlight=cover.highlight(report))
            talk, dialog = talk_part(store, cover), dialog_part(store, context, report)
            return _Results(context.diagram, report, counts, formulas, note, talk, dialog)

    def _kept(self, *_depends_on: object) -> Data:
        return self._snapshots.write(self.store)

    def _part(self, make: Callable[..., Part], *inputs: Any) -> Part:
        if make not in self._latest or self._latest[make][0] != inputs:
            self._latest[make] = (inputs, make(*inputs))
        part: Part = self._latest[make][1]
        return part
