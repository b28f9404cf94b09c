"""Graphs from and to text."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path

from admg.diagram import Diagram
from admg.errors import AdmgError
from admg.graph import Graph
from admg.limits import MAX_BYTES, check_limit

# Each module has write(diagram), and is imported when it is first needed.
WRITERS = {"dagitty": "admg.formats.dagitty_writer", "tikz": "admg.formats.tikz"}


def parse(text: str) -> Graph:
    """Return the graph in a text: plain `a -> b` and `a <-> b` edges, or dagitty's syntax.

    >>> parse("a -> b <-> c")
    Graph(['a', 'b', 'c'], directed=[('a', 'b')], bidirected=[('b', 'c')])
    """
    return parse_diagram(text).observed


def parse_diagram(text: str | bytes, *, levels: Mapping[str, int] | None = None) -> Diagram:
    """Return all that a text says. `levels` holds for vertices whose levels it does not give."""
    from admg.formats import dagitty_reader

    check_limit(len(text), MAX_BYTES, "bytes")
    if isinstance(text, bytes):
        try:
            text = text.decode("utf-8")
        except UnicodeDecodeError:
            raise AdmgError("This is not UTF-8 text. Save it as UTF-8 and try again.") from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return dagitty_reader.read(text, levels)


def read(path: str | PathLike[str]) -> Graph:
    """Return the graph in a file."""
    return read_diagram(path).observed


def read_diagram(path: str | PathLike[str]) -> Diagram:
    """Return all that a file says: the graph, its positions and its other attributes."""
    try:
        with Path(path).open("rb") as file:
            return parse_diagram(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise AdmgError(f"Cannot read {path}: {error.strerror}.") from None


def dumps(graph: Graph | Diagram, format: str = "dagitty") -> str:
    """Return a graph or a diagram as text."""
    if format not in WRITERS:
        raise AdmgError(f'There is no format "{format}". Choose from: {", ".join(WRITERS)}.')
    diagram = Diagram(graph) if isinstance(graph, Graph) else graph
    return str(import_module(WRITERS[format]).write(diagram))
