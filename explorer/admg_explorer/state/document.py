"""The document: all that the user has made. What is derived from it, such as fits, lives apart."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from admg import Diagram, Graph
from admg_explorer.state import edits
from admg_explorer.state.options import Renaming
from admg_explorer.state.text import says_the_same, to_text

if TYPE_CHECKING:
    from admg import Table

MAX_DATA_BYTES = 10_000_000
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
    """Data and how to read it. It stays in memory: never on disk, in a link or in a log."""

    source: bytes | Table
    name: str = ""
    sheet: str | None = None
    counts: CountColumn = None


@dataclass(frozen=True, repr=False)
class KeptModel:
    """A model that has been fitted, with all that is needed to fit it again."""

    graph: Graph
    family: str
    levels: LevelNames
    counts: CountColumn


@dataclass(frozen=True)
class ParameterValues:
    """Values that were set by hand. They mean nothing for another graph or order of levels."""

    diagram: Diagram
    values: Mapping[ParameterName, float]

    def suit(self, diagram: Diagram) -> bool:
        own, other = ((d.observed, d.observed_level_names) for d in (self.diagram, diagram))
        return own == other


@dataclass(frozen=True, repr=False)
class Document:
    diagram: Diagram = Diagram()
    text: str = ""  # as typed, until the graph changes in another way
    text_problem: str = ""  # why the text is no graph, while it has a mistake
    pinned: Diagram | None = None
    data: Dataset | None = None
    models: tuple[KeptModel, ...] = ()  # fitted to that data, oldest first
    parameters: ParameterValues | None = None

    def redrawn(self, diagram: Diagram, *, retype: bool = False) -> Document:
        """With another drawing. The text is written anew if it no longer says the same."""
        if says_the_same(diagram, self.diagram) and not retype:
            return replace(self, diagram=diagram)
        return replace(self, diagram=diagram, text=to_text(diagram), text_problem="")

    def renamed(self, old: str, new: str) -> Document:
        document, held = self.redrawn(edits.rename(self.diagram, old, new)), self.parameters
        if held is None or new in held.diagram.graph:
            return document
        name = renaming(old, new)
        values = {
            (renamed_state(head, name), renamed_state(tail, name)): value
            for (head, tail), value in held.values.items()
        }
        moved = ParameterValues(edits.rename(held.diagram, old, new), values)
        return replace(document, parameters=moved)

    def with_data(self, data: Dataset | None) -> Document:
        """With other data, or none. What was kept about the last goes with it."""
        return replace(self, data=data, models=(), parameters=None)

    def keeping(self, model: KeptModel) -> Document:
        if model in self.models:
            return self
        return replace(self, models=(*self.models, model)[-_MOST_MODELS:])


def renaming(old: str, new: str) -> Renaming:
    return lambda vertex: new if vertex == old else vertex


def renamed_state(state: State, name: Renaming) -> State:
    return frozenset((new, level) for vertex, level in state if (new := name(vertex)))
