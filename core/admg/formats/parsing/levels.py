"""A vertex's levels as text: their number, or their names in order with | between them."""

from __future__ import annotations

from admg.diagram import Diagram
from admg.errors import AdmgError
from admg.formats.parsing.messages import quote
from admg.graph import BINARY
from admg.limits import MAX_LEVELS


def read_levels(vertex: str, text: str) -> tuple[int, tuple[str, ...]]:
    """Return the number of levels, and their names if the text has them."""
    names = tuple(name.strip() for name in text.split("|")) if "|" in text else ()
    k = int(text) if text.isdecimal() and len(text) < 9 else len(names)
    if not BINARY <= k <= MAX_LEVELS:
        raise AdmgError(f'"{vertex}" needs from 2 to {MAX_LEVELS:,} levels, not {quote(text)}.')
    if len(set(names)) < len(names) or not all(name and name.isprintable() for name in names):
        raise AdmgError(f'Each level of "{vertex}" needs a printable name of its own.')
    return k, names


def levels_text(diagram: Diagram, vertex: str) -> str:
    """What `read_levels` reads back, or nothing for two levels that have no names."""
    k = diagram.graph.levels[vertex]
    return "|".join(diagram.level_names.get(vertex, ())) or ("" if k == BINARY else str(k))
