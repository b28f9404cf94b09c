"""The link and the saved file. Both hold the diagram in dagitty's syntax, and the query."""

from __future__ import annotations

from dataclasses import fields, replace
from itertools import combinations
from urllib.parse import quote, unquote_plus

import admg
from admg import AdmgError, Diagram, Graph
from admg.limits import MAX_BYTES
from admg_explorer.lenses import LENSES
from admg_explorer.state.query import SLOTS, Query

MOST_PAGES = 200  # a lazy list is walked from its start
_DEFAULTS = {field.name: field.default for field in fields(Query)}


def to_link(diagram: Diagram, query: Query) -> str:
    """What follows the # in the page's address."""
    text = admg.dumps(diagram).strip()
    graph = "g=" + quote(text, safe=",=") if diagram.graph.vertices else ""
    return "&".join(filter(None, [graph, _query_text(query)]))


def split_link(link: str) -> tuple[str, str]:
    """The graph's text, and the rest of the link."""
    parts = link.removeprefix("#").split("&")
    graphs = [_decoded(part[2:]) for part in parts if part.startswith("g=")]
    if len(graphs) > 1:
        raise AdmgError('It has "g=" more than once.')
    return "".join(graphs), "&".join(part for part in parts if not part.startswith("g="))


def to_file(diagram: Diagram, query: Query) -> str:
    view = _query_text(query.changed(example="", tour=0, resume=""))
    text = admg.dumps(
        replace(diagram, settings={**diagram.settings, **({"view": view} if view else {})})
    )
    if len(text.encode()) > MAX_BYTES:
        advice = "Unpin the second graph first." if query.pinned else "Export it as an edge list."
        raise AdmgError(f"The file would be too large to open again. {advice}")
    return text


def from_file(diagram: Diagram) -> tuple[Diagram, Query | None]:
    """Take the query out of a file's settings. One that no longer fits must not cost the graph."""
    settings = dict(diagram.settings)
    view = settings.pop("view", None)
    diagram = replace(diagram, settings=settings)
    try:
        return diagram, read_query(view, diagram) if view else None
    except AdmgError as error:
        return replace(
            diagram, notes=(*diagram.notes, f"The saved view was left out. {error}")
        ), None


def read_query(text: str, diagram: Diagram) -> Query:
    changes = {}
    for part in filter(None, text.split("&")):
        key, _, value = part.partition("=")
        if key not in _DEFAULTS:
            raise AdmgError(f'"{_decoded(key)[:40]}" is not one of its keys.')
        changes[key] = _value(key, value, diagram.graph)
    return checked(Query().changed(**changes)).within(diagram.observed)


def checked(query: Query) -> Query:
    """Refuse a query that no gesture could have made."""
    if not (
        0 <= query.page <= MOST_PAGES
        and min(query.step, query.first, query.second, query.seed) >= 0
    ):
        raise AdmgError(
            f"A list is shown up to its page {MOST_PAGES}. Choose vertices to narrow it."
        )
    if pinned := query.pinned_diagram:
        _ = pinned.observed
    if query.lens not in LENSES:
        raise AdmgError(f'There is no lens "{query.lens}". Choose from: {", ".join(LENSES)}.')
    for one, other in combinations(SLOTS, 2):
        if shared := query.members(one) & query.members(other):
            raise AdmgError(f"{admg.braces(shared)} is in both {one.upper()} and {other.upper()}.")
    return query


def _query_text(query: Query) -> str:
    def text(value: object) -> str:
        if isinstance(value, frozenset):
            return ",".join(quote(name, safe="") for name in admg.in_order(value))
        return quote(value, safe="") if isinstance(value, str) else f"{value:d}"

    values = {key: getattr(query, key) for key in _DEFAULTS}
    return "&".join(f"{k}={text(v)}" for k, v in values.items() if v != _DEFAULTS[k])


def _value(key: str, text: str, graph: Graph) -> object:
    default = _DEFAULTS[key]
    if isinstance(default, frozenset):
        names = map(_decoded, filter(None, text.split(",")))
        return graph.indexed.decode(graph.indexed.encode(names))
    if isinstance(default, int):
        if not (text.isdecimal() and len(text) < 5):
            raise AdmgError(f'"{key}" needs a small whole number, not "{text[:40]}".')
        return type(default)(int(text))
    return _decoded(text)


def _decoded(text: str) -> str:
    try:
        return unquote_plus(text, errors="strict")
    except UnicodeDecodeError:
        raise AdmgError("Its percent-encoding is broken.") from None
