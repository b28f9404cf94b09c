"""The document: all that the user has made. What is derived from it, such as fits, lives apart."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import admg
from admg import AdmgError, Diagram, Graph
from admg.formats.parsing.levels import levels_text
from admg_explorer.state import edits
from admg_explorer.state.options import Renaming
from admg_explorer.state.query import Query
from admg_explorer.state.rewriting import comments_in, rewritten, with_name_changed
from admg_explorer.state.text import drawn_like, from_text, says_the_same, to_text

if TYPE_CHECKING:
    from admg import Table

MAX_DATA_BYTES = 10_000_000
PASTED = "The pasted text"
"""What stands for the name of a file."""
_MOST_MODELS = 30

CountColumn = str | Literal[False] | None
"""The column of counts. With False each row is one case, and with None the table decides."""
LevelNames = Mapping[str, tuple[str, ...]]
State = frozenset[tuple[str, int]]
"""Some vertices, each with the number of a level."""
ParameterName = tuple[State, State]
"""A parameter, by the state of its head and that of its tail."""


@dataclass(frozen=True, repr=False)
class Dataset:
    """Data and how to read it. The server has it in memory only, and a link has just its name."""

    key: str  # under which the browser keeps the file, or the server finds it
    name: str
    source: bytes | Table | None = field(compare=False)  # None where the file is not at hand
    sheet: str | None = None
    counts: CountColumn = None

    def has_rows_of(self, other: Dataset | None) -> bool:
        return other is not None and (self.key, self.sheet) == (other.key, other.sheet)


@dataclass(frozen=True, repr=False)
class KeptModel:
    """A model that has been fitted, with all that is needed to fit it again."""

    graph: Graph
    family: str
    levels: LevelNames
    counts: CountColumn

    @cached_property
    def text(self) -> str:
        return admg.dumps(self.graph)


@dataclass(frozen=True)
class ParameterValues:
    """Values that were set by hand. They mean nothing for another graph, model or levels."""

    diagram: Diagram
    values: Mapping[ParameterName, float]
    model: str

    def applies_to(self, diagram: Diagram, model: str) -> bool:
        own, other = ((d.observed, d.observed_level_names) for d in (self.diagram, diagram))
        return own == other and model == self.model


@dataclass(frozen=True, repr=False)
class Document:
    """The drawing, its text, and all else that undo, a reload or the tour must give back."""

    diagram: Diagram = Diagram()
    text: str = ""  # as typed, until the graph changes in another way
    text_problem: str = ""  # why the text is no graph, while it has a mistake
    pinned: Diagram | None = None
    data: Dataset | None = None
    data_levels: Mapping[str, int] = field(default_factory=dict)  # as found in its columns
    models: tuple[KeptModel, ...] = ()  # fitted to that data, oldest first
    parameters: ParameterValues | None = None
    before_tour: tuple[Document, Query] | None = None  # put aside, to be given back
    _written: str = field(default="", compare=False)  # the last text that nobody typed

    @cached_property
    def dagitty(self) -> str:
        """The drawing in dagitty's syntax."""
        return admg.dumps(self.diagram)

    @cached_property
    def numbered(self) -> Diagram:
        return self.with_numbers_of_levels(self.diagram)

    @property
    def datasets(self) -> list[Dataset]:
        """Its data, and any that the tour has put aside."""
        aside = self.before_tour[0].datasets if self.before_tour else []
        return [self.data, *aside] if self.data else aside

    def with_numbers_of_levels(self, diagram: Diagram) -> Diagram:
        """A diagram with the data's numbers of levels, wherever the user gave none."""
        graph = diagram.graph
        found = {
            v: k for v, k in self.data_levels.items() if v in graph and not levels_text(diagram, v)
        }
        return replace(diagram, graph=graph.with_levels(found)) if found else diagram

    def opened(self, diagram: Diagram) -> Document:
        """With another graph altogether, and its text written afresh."""
        text = to_text(diagram)
        return replace(self, diagram=diagram, text=text, text_problem="", _written=text)

    def retyped(self, text: str, typed: Diagram, before: Diagram) -> Document:
        """With a text that says `typed`. For `before`, see `drawn_like`."""
        diagram = drawn_like(typed, self.diagram, before)
        document = replace(
            self, diagram=diagram, text=text, text_problem="", pinned=_pinned_for(self, diagram)
        )
        return (
            _rewritten(document, diagram, text) if typed.positions or typed.controls else document
        )

    def redrawn(self, diagram: Diagram) -> Document:
        """After an edit on the canvas."""
        if says_the_same(diagram, self.diagram):
            return replace(self, diagram=diagram)
        document = replace(self, pinned=_pinned_for(self, diagram))
        if self.text == self._written or self.text == to_text(self.diagram):
            return document.opened(diagram)
        return _rewritten(document, diagram, self.text)

    def renamed(self, old: str, new: str) -> Document:
        diagram = edits.make_room(edits.rename(self.diagram, old, new), new, old)
        pinned = self.pinned
        if pinned and new not in pinned.graph:
            pinned = edits.make_room(edits.rename(pinned, old, new), new, old)
        document = replace(self, diagram=diagram, pinned=pinned)
        document = _rewritten(document, diagram, with_name_changed(self.text, old, new))
        if (held := self.parameters) is None or new in held.diagram.graph:
            return document
        name = renaming(old, new)
        values = {
            (renamed_state(head, name), renamed_state(tail, name)): value
            for (head, tail), value in held.values.items()
        }
        moved = ParameterValues(edits.rename(held.diagram, old, new), values, held.model)
        return replace(document, parameters=moved)

    def with_data(self, data: Dataset | None) -> Document:
        """With other data, or none. What was kept about the last goes with it."""
        if data == self.data:
            return self
        return replace(self, data=data, data_levels={}, models=(), parameters=None)

    def with_file(self, data: Dataset) -> Document:
        """With data that was loaded. If it is the same file again, the models tried stay."""
        old = self.data
        if (
            old
            and (old.name, old.sheet) == (data.name, data.sheet)
            and old.source in (None, data.source)
        ):
            return replace(self, data=data, data_levels={})
        return self.with_data(data)

    def without_any_data(self) -> Document:
        aside = self.before_tour and (self.before_tour[0].without_any_data(), self.before_tour[1])
        return replace(self.with_data(None), before_tour=aside)

    def with_model(self, model: KeptModel) -> Document:
        if model in self.models:
            return self
        return replace(self, models=(*self.models, model)[-_MOST_MODELS:])


def _rewritten(document: Document, diagram: Diagram, text: str) -> Document:
    """With another drawing, and a text of the present one changed to match."""
    had_mistake = bool(document.text_problem)
    text = rewritten(text, document.diagram, diagram, has_mistake=had_mistake)
    try:
        typed = from_text(text)
    except AdmgError as error:
        if had_mistake:
            return replace(document, diagram=diagram, text=text, text_problem=str(error))
        typed = Diagram()
    if had_mistake:  # which the edit has mended, so all of the text now counts
        diagram = drawn_like(typed, diagram, diagram)
    if typed.positions or not says_the_same(typed, diagram):  # it cannot be changed line by line
        text = "\n".join([*comments_in(text), to_text(diagram)])
    return replace(document, diagram=diagram, text=text, text_problem="")


def _pinned_for(document: Document, diagram: Diagram) -> Diagram | None:
    """The pinned graph, in which a vertex's levels change along with the drawing's."""
    old, pinned = document.diagram, document.pinned
    if pinned is None:
        return None
    shared = (v for v in diagram.graph.vertices if v in old.graph and v in pinned.graph)
    changed = [
        v
        for v in shared
        if levels_text(pinned, v) == levels_text(old, v) != levels_text(diagram, v)
    ]
    if not changed:
        return pinned
    names = {v: given for v, given in pinned.level_names.items() if v not in changed}
    names |= {v: diagram.level_names[v] for v in changed if v in diagram.level_names}
    graph = pinned.graph.with_levels({v: diagram.graph.levels[v] for v in changed})
    return replace(pinned, graph=graph, level_names=names)


def renaming(old: str, new: str) -> Renaming:
    return lambda vertex: new if vertex == old else vertex


def renamed_state(state: State, name: Renaming) -> State:
    return frozenset((new, level) for vertex, level in state if (new := name(vertex)))
