"""One visitor's state: the document, the query, and what is open on the page."""

from __future__ import annotations

from dataclasses import replace

from admg import AdmgError, Diagram
from admg_explorer.jobs.cache import JobCache
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.data import table_of
from admg_explorer.lenses.exercises.lens import attempt_at
from admg_explorer.lenses.exercises.options import NO_ANSWER, NO_SERIES, TALLY
from admg_explorer.lenses.fit.history import kept_model
from admg_explorer.lenses.table import LENSES
from admg_explorer.session.link import OF_EXAMPLE
from admg_explorer.session.options import EXAMPLE, REVEALED, SIDE, checked, is_guided
from admg_explorer.state.document import Dataset, Document, renaming
from admg_explorer.state.query import EFFECT_SETS, HIDE, LENS, MODEL, TOUR_STEP, Changes, Query
from admg_explorer.state.roles import flagged, roles_in
from admg_explorer.state.text import from_text, renamed_by
from admg_explorer.state.undo import UndoStack


class Store:
    """Only messages change it. Each of the user's changes to the document is a `commit`."""

    def __init__(self, jobs: JobCache) -> None:
        self.jobs = jobs
        self.document, self.query, self.undo = Document(), Query(), UndoStack()
        self.previous: Diagram | None = None  # before the last edit, whose effect is shown
        self.damaged: tuple[Diagram, Query] | None = None  # what stands in for a damaged link
        self.incoming: Dataset | None = None  # it replaces the data once it has been read
        self.rejected_levels: dict[str, str] = {}  # in their dialog, with the reason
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

    def _holds_own_data(self) -> bool:
        documents = [self.document, *(s.document for s in (*self.undo.past, *self.undo.future))]
        found = (data for document in documents for data in document.datasets)
        return any(
            data.source is not None and not data.key.startswith(OF_EXAMPLE) for data in found
        )

    def context(self) -> LensContext:
        return LensContext(self.document, self.query, self.jobs, self._holds_own_data)

    def ask(self, query: Query) -> None:
        """Change the query. That is no step of undo, unless it changes the drawing's flags."""
        query = checked(query).within(self.diagram.observed)
        diagram = flagged(self.diagram, {role: query[role] for role in EFFECT_SETS})
        document = self.document if diagram is self.diagram else self.document.redrawn(diagram)
        self.commit(document, query)

    def commit(self, document: Document, query: Query | None = None, *, burst: str = "") -> None:
        """Make a change that can be undone."""
        query = (query or self.query).within(document.diagram.observed)
        is_edit = document.diagram.observed != self.diagram.observed
        if is_edit and all(query[option] == self.query[option] for option in NO_SERIES):
            query = query.changed(NO_SERIES)  # the graph is the user's own from here on
        if document != self.document:
            self.undo.record(self.document, self.query.differences(query), burst)
        self._show(document, query)

    def edit(self, diagram: Diagram, *, burst: str = "") -> None:
        """Change the drawing. A slip of the hand must not change an exercise's question."""
        if diagram.observed != self.diagram.observed and attempt_at(
            self.diagram.observed, self.query
        ):
            raise AdmgError("The graph is part of the question. To edit it, close the exercise.")
        self.commit(self.document.redrawn(diagram), burst=burst)

    def show_other(self, document: Document, query: Query) -> None:
        """Replace the graph rather than edit it. Results stay covered, and the tally goes on."""
        lasting: Changes = {TALLY: self.query[TALLY], HIDE: query[HIDE] or self.query[HIDE]}
        self.commit(document, query.changed(lasting))
        self.previous = self.incoming = None
        self.viewport_resets += 1

    def type(self, text: str) -> None:
        """Follow the text area. Text with a mistake in it leaves the drawing as it is."""
        before, query = self._before_typing or (self.diagram, self.query)
        document, ends_a_line = self.document, text.count("\n") > self.document.text.count("\n")
        try:
            typed = from_text(text)
        except AdmgError as error:
            self.commit(replace(document, text=text, text_problem=str(error)), burst="typing")
        else:
            if names := renamed_by(typed, self.diagram, before):
                document, query = document.renamed(*names), query.renamed(renaming(*names))
            document = document.retyped(text, typed, before)
            if self.diagram.positions.items().isdisjoint(document.diagram.positions.items()):
                self.viewport_resets += 1
            self.commit(document, query, burst="typing")
            followed = names and document.pinned and names[1] in document.pinned.graph
            also = ["It is renamed in the pinned graph too."] if followed else []
            self.notice = " ".join([*typed.notes, *also])
        self._before_typing = before, query
        if ends_a_line:  # so that undoing a typo leaves the line before it
            self.undo.end_burst()

    def undo_or_redo(self, *, back: bool) -> None:
        """Undo or redo. While a file is being read, that is what is taken back."""
        if self.incoming:
            self.incoming = None
            return
        document, query = self.undo.undo_or_redo(self.document, self.query, back=back)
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

    def take_in_results(self) -> None:
        """Put into the document what jobs have found: a table, its levels, a fitted model."""
        if data := self.incoming:
            reading = table_of(data, self.jobs)
            if reading.failure:
                self.incoming, self.refusal = None, f"The data was not loaded. {reading.failure}"
            elif not reading.running:
                self._use(data)
        context, document = self.context(), self.document
        found = {v: len(names) for v, names in context.data.levels.items()}
        if not found.items() <= document.data_levels.items():
            document = replace(document, data_levels={**document.data_levels, **found})
        if (outcome := context.fit()) and outcome.value:
            document = document.with_model(kept_model(outcome.value))
        self.document = document

    def _use(self, data: Dataset) -> None:
        """Data is for the user's own drawing, so it ends the tour, or practice."""
        aside = is_guided(self.query) and self.document.before_tour
        document, query = aside or (self.document, self.query)
        query = query.changed({EXAMPLE: "", TOUR_STEP: 0, **NO_SERIES})
        query = query if query[LENS] == "effect" else query.in_lens("fit")
        self.incoming = None
        (self.show_other if aside else self.commit)(document.with_file(data), query)

    def _show(self, document: Document, query: Query) -> None:
        query = query.changed(roles_in(document.diagram))
        is_other_graph = document.diagram.observed != self.diagram.observed
        if is_other_graph:
            self.previous = self.diagram
        if is_other_graph or any(query[role] != self.query[role] for role in EFFECT_SETS):
            query = query.changed(NO_ANSWER)
        if query[REVEALED]:
            query = query.changed({REVEALED: self._still_revealed(document, query)})
        self.document, self.query, self._before_typing = document, query, None

    def _still_revealed(self, document: Document, query: Query) -> str:
        """A new question covers the results again. The plots of parameters hold controls."""
        old, new = (
            (d.diagram.graph, d.diagram.observed, d.pinned, d.data, q[LENS], q[MODEL], q[HIDE])
            for d, q in ((self.document, self.query), (document, query))
        )
        if old != new:
            return ""
        if query.asks_the_same(self.query):
            return query[REVEALED]
        return SIDE if SIDE in query[REVEALED] and query[LENS] == "parameters" else ""
