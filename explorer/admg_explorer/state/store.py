"""One visitor's state. Everything on the page is a view of it."""

from __future__ import annotations

from dataclasses import dataclass, field

import admg
from admg import AdmgError, Diagram, Table
from admg.drawing.layout import in_pixels, placed
from admg_explorer.lenses import LENSES
from admg_explorer.state import link
from admg_explorer.state.history import History, Snapshot, replaced
from admg_explorer.state.mirror import MIRRORED, mirror, retype, without_half_typed
from admg_explorer.state.query import Query
from admg_explorer.state.study import CountColumn, Study
from admg_explorer.state.work import Work


@dataclass
class _Typing:
    """How things stood when typing began, as a name is often gone for a keystroke."""

    before: Diagram
    query: Query
    said: Diagram  # by the last text that had no mistake
    last_query: Query | None = None


@dataclass(eq=False, repr=False)
class Store:
    work: Work = field(default_factory=Work)
    history: History = field(default_factory=History)
    diagram: Diagram = Diagram()
    query: Query = Query()
    study: Study = field(default_factory=Study)
    damaged: tuple[Diagram, Query] | None = None  # what stands in for a damaged link
    text: str = ""  # the text area's: as typed, until the graph changes in another way
    text_problem: str = ""
    refusal: str = ""  # why the last thing was not done
    notice: str = ""  # what the reader of a file had to say
    heard: int = 0  # the number of the browser's latest message
    fits: int = 0  # goes up when the canvas should fit the whole drawing again
    loads: int = 0  # goes up when the graph is replaced rather than edited
    presenting: bool = False
    dialog: str = ""  # the one that is open, if any
    export: str = "svg"  # the format that the export dialog shows
    export_highlights: bool = True
    _typing: _Typing | None = None
    _mirrored: Diagram | None = None  # what the text was made from, unless it has changed since
    _before_pick: Query = Query()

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
        self._mirror()
        self.notice = " ".join(diagram.notes)
        self.fits += 1
        self.loads += 1

    def open_link(self, address: str) -> None:
        """Show what a link holds. Of a damaged one, as much is shown as can be read."""
        self.damaged, text = None, ""
        try:
            text, rest = link.split_link(address)
            diagram = admg.parse_diagram(text)
            text = ""
            try:
                query = link.read_query(rest, diagram)
            except AdmgError:
                self.load(diagram)
                raise
            self.query = self.query.changed(pinned="")
            self.load(diagram, query if rest else None)
        except AdmgError as error:
            self.text, self._mirrored = text or self.text, None
            self.damaged = (self.diagram, self.query)
            raise AdmgError(f"This link is damaged, and has been left as it is. {error}") from None

    def type(self, text: str) -> None:
        """Follow the text area. Text with a mistake in it leaves the drawing as it is."""
        self.text, self.text_problem, self._mirrored = text, "", None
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
        if vertex in self.diagram.unobserved:
            state = "hidden" if vertex in self.diagram.hidden else "selected, so always given"
            raise AdmgError(f"{vertex} is {state}. The lenses speak of observed variables only.")
        graph = self.leveled(self.diagram).observed
        self.ask(LENSES[self.query.lens].pick(graph, self.query, vertex))

    def unpick(self) -> None:
        """Take back the first click of a double-click."""
        self.ask(self._before_pick)

    def leveled(self, diagram: Diagram) -> Diagram:
        return self.study.log.leveled(diagram)

    def use_data(
        self, source: bytes | Table | None, name: str = "", counts: CountColumn = None
    ) -> None:
        """Work with the user's own data, or with none."""
        self.edit(self.diagram, self.query.changed(example=""), study=Study(source, name, counts))

    def _show(self, diagram: Diagram, query: Query, study: Study | None, *, typed: bool) -> None:
        if study:
            self.work.forget()
            self.study = study
        restructured = any(
            getattr(diagram, part) != getattr(self.diagram, part) for part in MIRRORED
        )
        self.diagram, self.query = diagram, query
        if not typed:
            if restructured:
                self._mirror()
            self._typing = None

    def _mirror(self) -> None:
        if self._mirrored is not self.diagram:
            self.text, self.text_problem, self._mirrored = mirror(self.diagram), "", self.diagram
