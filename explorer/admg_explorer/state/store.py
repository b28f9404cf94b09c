"""One visitor's state. Everything on the page is a view of it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import call

import param

import admg
from admg import AdmgError, Diagram, Table
from admg.drawing.layout import in_pixels, placed
from admg_explorer.lenses import LENSES
from admg_explorer.state import link
from admg_explorer.state.history import History, Snapshot, replaced
from admg_explorer.state.mirror import MIRRORED, mirror, retype, without_half_typed
from admg_explorer.state.query import Query
from admg_explorer.state.study import Study
from admg_explorer.state.work import Work


@dataclass
class _Typing:
    """How things stood when typing began, as a name is often gone for a keystroke."""

    before: Diagram
    query: Query
    said: Diagram  # by the last text that had no mistake
    last_query: Query | None = None


class Store(param.Parameterized):
    diagram = param.ClassSelector(class_=Diagram, default=Diagram(), instantiate=False)
    query = param.ClassSelector(class_=Query, default=Query(), instantiate=False)
    study = param.ClassSelector(class_=Study, default=Study(), instantiate=False)
    text = param.String(doc="The text area: as typed, until the graph changes in another way.")
    text_problem = param.String(doc="What is wrong with the text.")
    refusal = param.String(doc="Why the last thing was not done.")
    notice = param.String(doc="What the reader of a file had to say.")
    results = param.Integer(doc="Goes up when background work ends, or is started again.")
    fits = param.Integer(doc="Goes up when the canvas should fit the whole drawing again.")
    loads = param.Integer(doc="Goes up when the graph is replaced rather than edited.")
    heard = param.Integer(doc="The number of the browser's latest message.")
    presenting = param.Boolean(False)
    dialog = param.String(doc="The dialog that is open, if any.")
    export = param.String("svg", doc="The format that the export dialog shows.")
    export_highlights = param.Boolean(True)

    def __init__(self, later: Callable[[Callable[[], None]], object] = call) -> None:
        """`later` calls a function when it is safe to change the page, after background work."""
        super().__init__(study=Study())
        self.history = History()
        self.work = Work(lambda: later(self._count_result))
        self.damaged: tuple[Diagram, Query] | None = None  # what stands in for a damaged link
        self._typing: _Typing | None = None
        self._before_pick = self.query

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Do one thing for the user: views hear of it once, and a refusal is shown, not raised."""
        with param.parameterized.batch_call_watchers(self):
            self.refusal = self.notice = ""
            try:
                yield
            except AdmgError as error:
                self.refusal = str(error)
            except Exception:
                logging.getLogger(__name__).exception("An action failed")
                self.refusal = "That did not work. Your drawing is as it was."

    def ask(self, query: Query) -> None:
        self.query = link.checked(query).within(self.diagram.observed)

    def edit(
        self,
        diagram: Diagram,
        query: Query | None = None,
        *,
        burst: str = "",
        study: Study | None = None,
    ) -> None:
        """Make a change that can be undone."""
        query = (query or self.query).within(diagram.observed)
        if diagram != self.diagram or study:
            before = Snapshot(self.diagram, replaced(self.query, query), study and self.study)
            self.history.record(before, burst)
        self._show(diagram, query, study, typed=burst == "typing")

    def load(
        self, diagram: Diagram, query: Query | None = None, study: Study | None = None
    ) -> None:
        """Replace the drawing with a file's, an example's or a link's."""
        diagram, saved = link.from_file(diagram)
        query = query or saved or Query(lens=self.query.lens)
        query = query.changed(pinned=query.pinned or self.query.pinned)
        self.edit(placed(in_pixels(diagram)), query, study=study)
        self.notice = " ".join(diagram.notes)
        self._mirror()
        self.param.update(fits=self.fits + 1, loads=self.loads + 1)

    def open_link(self, address: str) -> None:
        """Show what a link holds. Of a damaged one, as much is shown as can be read."""
        self.damaged, text = None, ""
        try:
            text, rest = link.split_link(address)
            diagram = admg.parse_diagram(text)
            text = ""
            try:
                query = link.read_query(rest, diagram.observed)
            except AdmgError:
                self.load(diagram)
                raise
            self.query = self.query.changed(pinned="")
            self.load(diagram, query if rest else None)
        except AdmgError as error:
            self.text = text or self.text
            self.damaged = (self.diagram, self.query)
            raise AdmgError(f"This link is damaged, and has been left as it is. {error}") from None

    def type(self, text: str) -> None:
        """Follow the text area. Text with a mistake in it leaves the drawing as it is."""
        with self.acting():
            self.text, self.text_problem = text, ""
            typing = self._typing = self._typing or _Typing(self.diagram, self.query, self.diagram)
            if typing.last_query != self.query:
                typing.query = self.query
            try:
                typed, _ = link.from_file(admg.parse_diagram(text))
                diagram = retype(self.diagram, typed, typing.before, typing.said)
                typing.said = typed
                self.notice = " ".join(diagram.notes)
                if self.diagram.positions.items().isdisjoint(diagram.positions.items()):
                    self.fits += 1
                self.edit(diagram, typing.query, burst="typing")
            except AdmgError as error:
                self.text_problem = str(error)
                self.edit(without_half_typed(self.diagram, text, typing.before), burst="typing")
            typing.last_query = self.query

    def look_through(self, lens: str) -> None:
        if lens != self.query.lens:
            self.query = self.query.changed(lens=lens, page=0, listing="")

    def travel(self, *, back: bool) -> None:
        """Undo or redo."""
        if step := self.history.travel(self.diagram, self.query, self.study, back=back):
            query = self.query.changed(**step.asked).within(step.diagram.observed)
            if step.diagram.positions.items().isdisjoint(self.diagram.positions.items()):
                self.fits += len(step.diagram.positions) > 2
            self._show(step.diagram, query, step.study, typed=False)
        self._mirror()

    def pick(self, vertex: str) -> None:
        """Put a vertex into the lens's set, or take it out."""
        self._before_pick = self.query
        if vertex in self.diagram.hidden:
            raise AdmgError(f"{vertex} is hidden, and the lenses speak of observed variables only.")
        graph = self.leveled(self.diagram).observed
        self.ask(LENSES[self.query.lens].pick(graph, self.query, vertex))

    def unpick(self) -> None:
        """Take back the first click of a double-click."""
        self.ask(self._before_pick)

    def leveled(self, diagram: Diagram) -> Diagram:
        return self.study.log.leveled(diagram)

    def use_data(
        self, source: bytes | Table | None, name: str = "", counts: str | None = None
    ) -> None:
        """Work with the user's own data, or with none."""
        self.edit(self.diagram, self.query.changed(example=""), study=Study(source, name, counts))

    def go_on(self, name: str) -> None:
        self.work.go_on(name)
        self._count_result()

    def _count_result(self) -> None:
        self.results += 1

    def _show(self, diagram: Diagram, query: Query, study: Study | None, *, typed: bool) -> None:
        if study:
            self.work.release()
            self.study = study
        restructured = any(
            getattr(diagram, part) != getattr(self.diagram, part) for part in MIRRORED
        )
        self.param.update(diagram=diagram, query=query)
        if not typed:
            self._typing = None
            if restructured:
                self._mirror()

    def _mirror(self) -> None:
        self.text = mirror(self.diagram)
        self.text_problem = ""
