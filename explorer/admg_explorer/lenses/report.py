"""What a lens returns: highlights for the canvas and blocks for the side panel, all as data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar

from admg import Diagram, Edge

Item = TypeVar("Item")
Message = Mapping[str, Any]
"""What a click sends back: see `admg_explorer.messages`."""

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
    style: str = ""  # "math", "term" or "muted"
    colour: int | None = None
    term: str = ""


Text = Sequence[Span | str]


@dataclass(frozen=True)
class Chips:
    """A chosen set. Clicking a chip takes its vertex out."""

    label: str
    vertices: frozenset[str]
    empty: str
    colour: int | None = None
    action: Message | None = None
    current: bool = False


@dataclass(frozen=True)
class Paragraph:
    """Styles are "heading", "hint", "note", "result", "yes" and so on: see findings.css."""

    style: str
    text: Text
    detail: Text = ()
    highlight: Highlight | None = None


@dataclass(frozen=True)
class Row:
    text: Text
    detail: Text = ()
    aside: str = ""
    colour: int | None = None
    highlight: Highlight | None = None
    action: Message | None = None
    current: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    action: Message | None  # None disables it
    current: bool = False


@dataclass(frozen=True)
class Buttons:
    buttons: Sequence[Button]
    caption: str = ""


@dataclass(frozen=True)
class Figures:
    """Named numbers in a grid: a glossary term or "", a label and a value."""

    figures: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Hasse:
    """A partial order: rows of nodes from the top, and the covering pairs, by place in the rows."""

    rows: Sequence[Sequence[Row]]
    covers: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Link:
    """A plain line that is drawn instead of the edges."""

    ends: tuple[str, str]
    role: str


Block = Chips | Paragraph | Row | Buttons | Figures | Hasse


@dataclass(frozen=True)
class Aside:
    """A second graph, shown beside the drawing."""

    title: Text
    diagram: Diagram
    blocks: Sequence[Block]
    lit: Sequence[Edge] = ()


@dataclass(frozen=True)
class Report:
    blocks: Sequence[Block]
    highlight: Highlight = Highlight()
    question: Highlight = Highlight()  # what shows while the results are hidden from a class
    links: Sequence[Link] | None = None
    aside: Aside | None = None
    plots: object = None  # what the workbench shows
    behind: Sequence[tuple[Edge, Sequence[Edge]]] = ()  # the drawn path for a projected edge


def text(template: str, *values: object) -> list[Span | str]:
    """Fill each {} of a template, in which *W* is mathematics and [heads|head] a glossary term.

    Only the template is read for these, so the values, which hold users' names, stay plain text.
    """
    spans: list[Span | str] = []
    given = iter(values)
    for piece in filter(None, re.split(r"(\{\}|\*\w+\*|\[[^\]|]+\|[^\]]*\])", template)):
        if piece == "{}":
            value = next(given)
            spans.append(value if isinstance(value, Span) else str(value))
        elif piece[0] == piece[-1] == "*":
            spans.append(Span(piece[1:-1], "math"))
        elif match := re.fullmatch(r"\[(.+)\|(.*)\]", piece):
            spans.append(Span(match[1], "term", term=match[2] or match[1].lower()))
        else:
            spans.append(piece)
    return spans


def say(style: str, template: str, *values: object) -> Paragraph:
    return Paragraph(style, text(template, *values))


def ask(**changes: object) -> Message:
    """The message that changes the query."""
    return {"do": "ask", "changes": changes}


def number(n: int) -> str:
    """Exact, with thousands separators. `str` would refuse an int of over 4,300 digits."""
    return f"{Decimal(n):,}"


def decimal(value: float | None, digits: int = 2) -> str:
    return "–" if value is None or value != value else f"{value:z,.{digits}f}".replace("-", "−")


def p_text(p: float | None) -> str:
    return "no test" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def listings(current: str, labels: Mapping[str, str]) -> tuple[str, Buttons]:
    """Which of a lens's lists is shown, by default the first, and the buttons that choose."""
    shown = current if current in labels else next(iter(labels))
    buttons = [
        Button(label, ask(listing=key, page=0), key == shown) for key, label in labels.items()
    ]
    return shown, Buttons(buttons)


def counted(n: int, noun: str) -> str:
    return f"{number(n)} {noun}{'' if n == 1 else 's'}"


def paged(items: Iterable[Item], page: int, size: int) -> tuple[list[Item], list[Block]]:
    """One page of a lazy list, or its last if it has fewer, and the buttons that turn it."""
    found = list(islice(items, (page + 1) * size + 1))
    page = min(page, max(0, len(found) - 1) // size)
    start, more = page * size, len(found) > (page + 1) * size
    shown = found[start : start + size]
    if not (page or more):
        return shown, []
    back = Button("‹ Previous", ask(page=page - 1) if page else None)
    on = Button("Next ›", ask(page=page + 1) if more else None)
    return shown, [Buttons([back, on], f"{start + 1:,}–{start + len(shown):,}")]
