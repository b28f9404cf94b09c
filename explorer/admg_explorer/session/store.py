"""One visitor's state: the document, the query, and what is open on the page."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import AdmgError, Diagram
from admg.layout.placement import in_pixels, placed
from admg_explorer.jobs.cache import JobCache
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.fit.history import kept_model
from admg_explorer.lenses.table import LENSES
from admg_explorer.session import link
from admg_explorer.session.link import Saved
from admg_explorer.session.options import EXAMPLE, checked
from admg_explorer.state.document import Dataset, Document
from admg_explorer.state.query import LENS, MODEL, Query
from admg_explorer.state.text import retyped
from admg_explorer.state.undo import UndoStack


class Store:
    """Only messages change it. Each change of the document goes through `commit`."""

    def __init__(self, jobs: JobCache) -> None:
        self.jobs = jobs
        self.document, self.query, self.undo = Document(), Query(), UndoStack()
        self.previous: Diagram | None = None  # before the last edit, whose effect is shown
        self.damaged: tuple[Diagram, Query] | None = None  # what stands in for a damaged link
        self.refusal = ""  # why the last thing was not done
        self.notice = ""  # what the reader of a file had to say
        self.last_message_id = 0
        self.viewport_resets = 0  # goes up when the canvas should fit the whole drawing again
        self.presenting = False
        self.dialog = ""  # the one that is open, if any
        self.export, self.export_highlights = "svg", True  # what the export dialog shows
        self._before_typing: tuple[Diagram, Query] | None = None
        self._before_pick = Query()

    @property
    def diagram(self) -> Diagram:
        return self.document.diagram

    def context(self) -> LensContext:
        return LensContext(self.document, self.query, self.jobs)

    def ask(self, query: Query) -> None:
        """Change the query alone, which is no step of undo."""
        self.query, self._before_typing = checked(query).within(self.diagram.observed), None

    def commit(self, document: Document, query: Query | None = None, *, burst: str = "") -> None:
        """Make a change that can be undone."""
        query = (query or self.query).within(document.diagram.observed)
        if document != self.document:
            self.undo.record(self.document, self.query.differences(query), burst)
        self._show(document, query)

    def edit(self, diagram: Diagram, *, burst: str = "") -> None:
        """Change the drawing."""
        self.commit(self.document.redrawn(diagram), burst=burst)

    def load(self, saved: Saved, data: Dataset | None = None, *, keep_pinned: bool = True) -> None:
        """Replace the drawing with a file's, an example's or a link's."""
        document = self.document.with_data(data) if data else self.document
        document = document.redrawn(placed(in_pixels(saved.diagram)), retype=True)
        if saved.pinned or not keep_pinned:
            document = replace(document, pinned=saved.pinned)
        kept = Query().changed({LENS: self.query[LENS], MODEL: self.query[MODEL]})
        self.commit(document, saved.query or kept)
        self.notice, self.previous = " ".join(saved.diagram.notes), None
        self.viewport_resets += 1

    def open_link(self, address: str) -> None:
        """Show what a link holds. Of a damaged one, as much is shown as can be read."""
        self.damaged, unread = None, ""
        try:
            unread, view = link.split_link(address)
            saved, unread = link.from_file(admg.parse_diagram(unread)), ""
            try:
                self.load(link.with_view(saved.diagram, view) if view else saved, keep_pinned=False)
            except AdmgError:
                self.load(saved)
                raise
        except AdmgError as error:
            self.commit(replace(self.document, text=unread or self.document.text))
            self.damaged = (self.diagram, self.query)
            raise AdmgError(f"This link is damaged, and has been left as it is. {error}") from None

    def type(self, text: str) -> None:
        """Follow the text area. Text with a mistake in it leaves the drawing as it is."""
        before, query = typing = self._before_typing or (self.diagram, self.query)
        document = replace(self.document, text=text, text_problem="")
        try:
            diagram = retyped(
                self.diagram, link.from_file(admg.parse_diagram(text)).diagram, before
            )
            moved = self.diagram.positions.items().isdisjoint(diagram.positions.items())
            self.commit(replace(document, diagram=diagram), query, burst="typing")
            self.notice = " ".join(diagram.notes)
            self.viewport_resets += moved
        except AdmgError as error:
            self.commit(replace(document, text_problem=str(error)), burst="typing")
        self._before_typing = typing

    def travel(self, *, back: bool) -> None:
        """Undo or redo."""
        document, query = self.undo.travel(self.document, self.query, back=back)
        at = document.diagram.positions
        if len(at) > 2 and at.items().isdisjoint(self.diagram.positions.items()):
            self.viewport_resets += 1
        self._show(document, query)

    def pick(self, vertex: str) -> None:
        """Put a vertex into the lens's set, or take it out."""
        self._before_pick = self.query
        if vertex in self.diagram.unobserved:
            state = "hidden" if vertex in self.diagram.hidden else "selected, so always given"
            raise AdmgError(f"{vertex} is {state}. The lenses speak of observed variables only.")
        self.ask(LENSES[self.query[LENS]].pick(self.context().graph, self.query, vertex))

    def unpick(self) -> None:
        """Take back the first click of a double-click."""
        self.ask(self._before_pick)

    def use_data(self, data: Dataset | None) -> None:
        """Work with the user's own data, or with none."""
        self.commit(self.document.with_data(data), self.query.changed({EXAMPLE: ""}))

    def keep_fitted_model(self) -> None:
        """Add the model to those that were tried, if its fit has ended. That is no step of undo."""
        if (outcome := self.context().fit()) and outcome.value:
            self.document = self.document.keeping(kept_model(outcome.value))

    def _show(self, document: Document, query: Query) -> None:
        old, new = (d.data and d.data.source for d in (self.document, document))
        if old is not new:
            self.jobs.forget()
        if document.diagram.observed != self.diagram.observed:
            self.previous = self.diagram
        self.document, self.query, self._before_typing = document, query, None
