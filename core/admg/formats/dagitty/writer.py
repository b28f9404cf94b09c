"""Writing dagitty's syntax: our own file format, which dagitty opens too."""

from __future__ import annotations

import re

from admg.diagram import Attributes, Diagram
from admg.edges import Edge
from admg.formats.parsing.levels import levels_text
from admg.formats.writing import mark_of, number

_BARE_FOR_DAGITTY = re.compile(r"(?!(?:node|graph)$)[A-Za-z0-9_]+")
_BARE_FOR_US = re.compile(r"(?!(?:node|graph)$)[\w.]+")


def write(diagram: Diagram) -> str:
    """Return all of the diagram: structure, levels, positions, bends and other attributes."""
    graph = diagram.graph
    lines = [f"{_name(key)}={_quoted(value)}" for key, value in diagram.settings.items()]
    for vertex in graph.vertices:
        attributes = attributes_of(diagram, vertex)
        lines.append(_name(vertex) + _attributes(attributes, diagram.positions.get(vertex)))
    for edge in graph.edges:
        extras = _attributes(diagram.attributes.get(edge, {}), diagram.controls.get(edge))
        lines.append(_edge(edge, _BARE_FOR_DAGITTY) + extras)
    return "\n".join(["dag {", *lines, "}", ""])


def attributes_of(diagram: Diagram, item: str | Edge) -> Attributes:
    """Return all that is said of a vertex or an edge, except where it is drawn."""
    attributes = diagram.attributes.get(item, {})
    if isinstance(item, Edge):
        return attributes
    levels = {"levels": text} if (text := levels_text(diagram, item)) else {}
    flags = {mark: None} if (mark := mark_of(diagram, item)) else {}
    return {**attributes, **flags, **levels}


def statement(item: str | Edge, attributes: Attributes) -> str:
    """Return a vertex or an edge as people type it, with no more quotes than we need.

    >>> statement("größe", {"latent": None, "levels": "a|b"})
    'größe [latent, levels="a|b"]'
    """
    text = _edge(item, _BARE_FOR_US) if isinstance(item, Edge) else _name(item, _BARE_FOR_US)
    if not attributes:
        return text
    pairs = ((key, value) if value is not None else (key,) for key, value in attributes.items())
    parts = ("=".join(_name(word, _BARE_FOR_US) for word in pair) for pair in pairs)
    return f"{text} [{', '.join(parts)}]"


def _name(name: str, bare: re.Pattern[str] = _BARE_FOR_DAGITTY) -> str:
    return name if bare.fullmatch(name) else _quoted(name)


def _quoted(text: str) -> str:
    # A backslash before the closing quote would escape it. A continued line parts the two.
    return '"' + text.replace('"', '\\"') + ('\\\n"' if text.endswith("\\") else '"')


def _edge(edge: Edge, bare: re.Pattern[str]) -> str:
    return f"{_name(edge.source, bare)} {edge.kind.value} {_name(edge.target, bare)}"


def _attributes(attributes: Attributes, point: complex | None) -> str:
    parts = [_name(k) if v is None else f"{_name(k)}={_quoted(v)}" for k, v in attributes.items()]
    if point is not None:
        parts.append(f'pos="{number(point.real)},{number(point.imag)}"')
    return f" [{','.join(parts)}]" if parts else ""
