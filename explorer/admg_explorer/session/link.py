"""The link and the saved file. Both hold the diagram in dagitty's syntax, and then the view."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

import admg
from admg import AdmgError, Diagram
from admg_explorer.lenses.exercises.options import ASK, NO_SERIES
from admg_explorer.session.options import EXAMPLE, NOTE_CLOSED, OPTIONS, checked, option_named
from admg_explorer.state.document import Document
from admg_explorer.state.options import decoded
from admg_explorer.state.query import EFFECT_SETS, LENS, TOUR_STEP, Query
from admg_explorer.state.roles import flagged
from admg_explorer.state.text import from_text

MOST_CHARACTERS = 1_000_000  # Firefox takes no longer address
TOO_LARGE = "too-large"
"""What stands in the address for a link that would be too long."""
OF_EXAMPLE = "example/"
"""How the key of an example's data starts. No file's name does."""
_EMPTY = admg.dumps(Diagram())


class Saved(NamedTuple):
    """What a link, a file or an example holds. A file of another tool has no query."""

    diagram: Diagram
    query: Query | None = None
    pinned: Diagram | None = None
    data: str = ""  # the name of the file that it needs
    resume: str = ""  # in older links, the saved file that the tour gives back


def to_link(text: str, view: str) -> str:
    """What follows the # in the page's address, for a diagram's text and `view_text`."""
    graph = "g=" + quote(text.strip(), safe=",=") if text != _EMPTY else ""
    link = "&".join(filter(None, [graph, view]))
    return link if len(link) <= MOST_CHARACTERS else TOO_LARGE


def link_of(document: Document, query: Query) -> str:
    return to_link(admg.dumps(document.numbered), view_text(document, query))


def split_link(link: str) -> tuple[str, str]:
    """The graph's text, and the view."""
    parts = link.removeprefix("#").split("&")
    if parts == [TOO_LARGE]:
        raise AdmgError("Its graph was too large for a link. Ask for the saved file.")
    graphs = [decoded(part[2:]) for part in parts if part.startswith("g=")]
    if len(graphs) > 1:
        raise AdmgError('It has "g=" more than once.')
    return "".join(graphs), "&".join(part for part in parts if not part.startswith("g="))


def to_file(text: str, document: Document, query: Query) -> str:
    """A diagram's text with its view, which always names the lens. It may be too large to open."""
    lasting = query.changed({EXAMPLE: "", TOUR_STEP: 0, NOTE_CLOSED: False, **NO_SERIES})
    lasting = lasting.changed(dict.fromkeys(EFFECT_SETS, frozenset()))  # the text has their flags
    parts = ["" if LENS in query.values else f"lens={query[LENS]}", view_text(document, lasting)]
    return text.replace("\n", f'\nview="{"&".join(filter(None, parts))}"\n', 1)


def from_file(diagram: Diagram) -> Saved:
    """Take the view out of a file's settings. One that no longer fits must not cost the graph."""
    settings = dict(diagram.settings)
    view = settings.pop("view", "")
    diagram = replace(diagram, settings=settings)
    try:
        return with_view(diagram, view)
    except AdmgError as error:
        return Saved(
            replace(diagram, notes=(*diagram.notes, f"The saved view was left out. {error}"))
        )


def with_view(diagram: Diagram, view: str, start: Query | None = None) -> Saved:
    """Read a view: `key=value` for each option, with & between them. It may change another."""
    if not view:
        return Saved(diagram)
    texts = {
        decoded(key): text
        for key, _, text in (part.partition("=") for part in view.split("&") if part)
    }
    pinned, data, resume = (decoded(texts.pop(key, "")) for key in ("pinned", "data", "resume"))
    options = {o: text for key, text in texts.items() if (o := option_named(key)).shared}
    changes = {option: option.read(text, diagram) for option, text in options.items()}
    query = (start or Query()).changed(changes)
    if query[ASK]:
        query = query.changed({LENS: "exercise"})
    query = checked(query).within(diagram.observed)
    diagram = flagged(diagram, {option: query[option] for option in changes})
    return Saved(diagram, query, from_text(pinned) if pinned else None, data, resume)


def view_text(document: Document, query: Query) -> str:
    if not document.diagram.graph.vertices:  # without a graph, the key would open that example
        query = query.changed({EXAMPLE: ""})
    parts = [
        f"{key}={option.write(query[option], document.diagram)}"
        for key, option in OPTIONS.items()
        if option in query.values and option.shared
    ]
    if document.pinned:
        parts.append(
            "pinned=" + quote(admg.dumps(document.with_numbers_of_levels(document.pinned)), safe="")
        )
    if (data := document.data) and data.name:
        parts.append("data=" + quote(data.key if data.key.startswith(OF_EXAMPLE) else data.name))
    return "&".join(parts)
