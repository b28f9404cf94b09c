"""The link and the saved file. Both hold the diagram in dagitty's syntax, and then the view."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

import admg
from admg import AdmgError, Diagram
from admg.limits import MAX_BYTES
from admg_explorer.session.options import EXAMPLE, OPTIONS, RESUME, TOUR_STEP, checked, option_named
from admg_explorer.state.document import Document
from admg_explorer.state.options import decoded
from admg_explorer.state.query import Query


class Saved(NamedTuple):
    """What a link, a file or an example holds. A file of another tool has no query."""

    diagram: Diagram
    query: Query | None = None
    pinned: Diagram | None = None


def to_link(diagram: Diagram, query: Query, pinned: Diagram | None) -> str:
    """What follows the # in the page's address."""
    text = admg.dumps(diagram).strip()
    graph = "g=" + quote(text, safe=",=") if diagram.graph.vertices else ""
    return "&".join(filter(None, [graph, _view_text(diagram, query, pinned)]))


def split_link(link: str) -> tuple[str, str]:
    """The graph's text, and the view."""
    parts = link.removeprefix("#").split("&")
    graphs = [decoded(part[2:]) for part in parts if part.startswith("g=")]
    if len(graphs) > 1:
        raise AdmgError('It has "g=" more than once.')
    return "".join(graphs), "&".join(part for part in parts if not part.startswith("g="))


def to_file(document: Document, query: Query) -> str:
    diagram, lasting = document.diagram, query.changed({EXAMPLE: "", TOUR_STEP: 0, RESUME: ""})
    if view := _view_text(diagram, lasting, document.pinned):
        diagram = replace(diagram, settings={**diagram.settings, "view": view})
    text = admg.dumps(diagram)
    if len(text.encode()) > MAX_BYTES:
        advice = (
            "Unpin the second graph first." if document.pinned else "Export it as an edge list."
        )
        raise AdmgError(f"The file would be too large to open again. {advice}")
    return text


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


def with_view(diagram: Diagram, view: str) -> Saved:
    """Read a view: `key=value` for each option, with & between them."""
    if not view:
        return Saved(diagram)
    texts = {
        decoded(key): text
        for key, _, text in (part.partition("=") for part in view.split("&") if part)
    }
    text = decoded(texts.pop("pinned", ""))
    pinned = pinnable(admg.parse_diagram(text)) if text else None
    options = {option_named(key): text for key, text in texts.items()}
    query = Query().changed(
        {option: option.read(text, diagram) for option, text in options.items()}
    )
    return Saved(diagram, checked(query).within(diagram.observed), pinned)


def pinnable(diagram: Diagram) -> Diagram:
    """Refuse a graph to compare with if its observed graph cannot be made."""
    _ = diagram.observed
    return diagram


def _view_text(diagram: Diagram, query: Query, pinned: Diagram | None) -> str:
    parts = [
        f"{key}={option.write(query[option], diagram)}"
        for key, option in OPTIONS.items()
        if option in query.values
    ]
    if pinned:
        parts.append("pinned=" + quote(admg.dumps(pinned), safe=""))
    return "&".join(parts)
