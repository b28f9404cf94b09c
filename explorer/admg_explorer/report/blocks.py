"""What a lens returns: highlights for the canvas and blocks for the side panel, all as data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from admg import Diagram, Edge, Independence
from admg.formula.tree import Formula
from admg_explorer.state.query import Changes

if TYPE_CHECKING:
    from admg import VermaConstraint

Message = Mapping[str, Any]
"""What a click sends back: see `admg_explorer.session.messages`."""

COLOURS = 8
GREY = -1


@dataclass(frozen=True)
class Mark:
    """Vertices in a role, such as "head". The style sheet says how each role looks."""

    role: str
    vertices: frozenset[str]
    colour: int | None = None
    outlined: bool = False  # enclosed in one region


@dataclass(frozen=True)
class Highlight:
    marks: Sequence[Mark] = ()
    edges: Mapping[str, Sequence[Edge]] = field(default_factory=dict)  # by role
    notes: Mapping[str, str] = field(default_factory=dict)  # a few words beside a vertex


@dataclass(frozen=True)
class Span:
    text: str
    style: str = ""  # "math", "term", "muted", or "lead" for a sign that hangs before a formula
    colour: int | None = None
    term: str = ""


@dataclass(frozen=True)
class Tex:
    """Mathematics that a user wrote: its source, and its pieces as in `mathematics.py`."""

    source: str
    math: Sequence[Any]


Text = Sequence[Span | Tex | Formula | str]


@dataclass(frozen=True)
class Chips:
    """A chosen set. Clicking a chip takes its vertex out."""

    label: str
    vertices: frozenset[str]
    empty: str
    colour: int | None = None
    action: Message | None = None
    current: bool = False
    key: str = ""  # its option, where a click on the vertex would not take it out


@dataclass(frozen=True)
class Paragraph:
    """Styles are "heading", "hint", "note", "result", "yes" and so on: see findings.css."""

    style: str
    text: Text
    detail: Text = ()
    highlight: Highlight | None = None
    revealing: Highlight | None = None  # as in a `Row`


@dataclass(frozen=True)
class Row:
    """`highlight` lights the canvas while it is pointed at.

    It also stays there when a covered row is revealed, unless `revealing` is to be shown instead.
    """

    text: Text
    detail: Text = ()
    aside: str = ""
    colour: int | None = None
    highlight: Highlight | None = None
    action: Message | None = None
    current: bool = False
    statement: Independence | VermaConstraint | None = None  # which is tested, where there is data
    revealing: Highlight | None = None


@dataclass(frozen=True)
class Button:
    label: str
    action: Message | None  # None disables it
    current: bool = False


@dataclass(frozen=True)
class Buttons:
    buttons: Sequence[Button]
    caption: str = ""
    is_question: bool = False  # then they stay while the results above them are covered


@dataclass(frozen=True)
class Entry:
    """A field for a number. Each keystroke sends `change`, with the text as the option `key`."""

    label: str
    value: str
    key: str
    change: Message
    enter: Message


@dataclass(frozen=True)
class Covered:
    """Stands for a result that a class has not yet been shown."""

    action: Message | None  # which reveals it
    label: str = "?"


@dataclass(frozen=True)
class Figures:
    """Named numbers in a grid: a glossary term or "", a label and a value."""

    figures: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Progress:
    """Work that is running, and says how far it has got."""

    label: str
    done: int
    total: int


@dataclass(frozen=True)
class Hasse:
    """A partial order: rows of nodes from the top, and the covering pairs, by place in the rows."""

    rows: Sequence[Sequence[Row]]
    covers: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Line:
    """A plain line that is drawn instead of the edges."""

    ends: tuple[str, str]
    role: str


Block = Chips | Paragraph | Row | Buttons | Figures | Progress | Hasse | Covered | Entry


@dataclass(frozen=True)
class Aside:
    """A second graph, shown beside the drawing."""

    title: Text
    diagram: Diagram
    blocks: Sequence[Block]
    lit: Sequence[Edge] = ()
    is_news: bool = True  # if it shows nothing that the drawing does not, it starts folded
    is_question: bool = False  # then it is never covered


@dataclass(frozen=True)
class Report:
    """All that a lens says: blocks for the side panel, and what to draw on the canvas."""

    blocks: Sequence[Block]
    highlight: Highlight = Highlight()
    question: Highlight = Highlight()  # what shows while all the results are covered
    lines: Sequence[Line] | None = None
    drawn: Diagram | None = None  # what the canvas shows in place of the drawing
    aside: Aside | None = None
    projection: Aside | None = None  # the graph of the observed variables, if not all are
    plots: object = None  # what the workbench shows
    projected_paths: Sequence[
        tuple[Edge, Sequence[Edge]]
    ] = ()  # the drawn path for a projected edge


def ask(changes: Changes) -> Message:
    """The message that changes the query."""
    return {"do": "ask", "changes": {option.key: value for option, value in changes.items()}}
