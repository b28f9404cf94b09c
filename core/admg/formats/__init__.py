"""Graphs from and to text."""

from __future__ import annotations

from contextlib import suppress
from os import PathLike
from pathlib import Path

from admg.diagram import Diagram
from admg.errors import AdmgError
from admg.formats.parsing.messages import ReadingWarning, observed_with_warnings
from admg.formats.table import FORMATS, READINGS, Format, reader_of, writer_of
from admg.formats.writing import as_diagram, left_out
from admg.graph import Graph
from admg.limits import MAX_BYTES, check_limit
from admg.text.decoding import decode

__all__ = [
    "FORMATS",
    "READINGS",
    "Format",
    "ReadingWarning",
    "dumps",
    "losses",
    "parse",
    "parse_diagram",
    "read",
    "read_diagram",
]


def parse(text: str | bytes, *, format: str | None = None) -> Graph:
    """Return the graph on the observed vertices of a text, in any format that we read.

    Each of the reader's notes is a `ReadingWarning`.

    >>> parse("a -> b <-> c")
    Graph(['a', 'b', 'c'], directed=[('a', 'b')], bidirected=[('b', 'c')])
    """
    return observed_with_warnings(parse_diagram(text, format=format))


def parse_diagram(text: str | bytes, *, format: str | None = None) -> Diagram:
    """Return all that a text says.

    `format` is one of `READINGS`. Without it, a line `# format: NAME` decides, or else the content.
    """
    from admg.formats.parsing.builder import Builder
    from admg.formats.recognition import declared_format, fenced_code, recognize

    builder = Builder()
    text, declared = declared_format(_as_text(text))
    text, fenced = fenced_code(text, builder)
    builder.reading = recognize(text, format or declared or fenced)
    reader = reader_of(builder.reading)
    if text.strip():
        reader(text, builder)
    return builder.diagram()


def read(path: str | PathLike[str], *, format: str | None = None) -> Graph:
    """Return the graph on the observed vertices of a file. Each note is a `ReadingWarning`."""
    return observed_with_warnings(read_diagram(path, format=format))


def read_diagram(path: str | PathLike[str], *, format: str | None = None) -> Diagram:
    """Return all that a file says: the graph, its positions and its other attributes."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AdmgError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_diagram(content, format=format)


def dumps(graph: Graph | Diagram, format: str = "dagitty") -> str:
    """Return a graph or a diagram as text, in one of `FORMATS`.

    What the format cannot hold is refused if it is part of the graph. `losses` names the rest.
    """
    return writer_of(format)(as_diagram(graph))


def losses(graph: Graph | Diagram, format: str) -> tuple[str, ...]:
    """Return a sentence for each thing in this diagram that an export leaves out or may blur.

    >>> losses(Graph(["a"], levels={"a": 3}), "tetrad")
    ('Tetrad text does not hold numbers of levels: a has 3.',)
    """
    write, diagram = writer_of(format), as_diagram(graph)
    sentences = list(left_out(diagram, FORMATS[format]))
    with suppress(AdmgError):  # a refusal is for `dumps` to make
        if FORMATS[format].reader and len(write(diagram).encode()) > MAX_BYTES:
            sentences.append(f"The text has over {MAX_BYTES:,} bytes: too many to open here again.")
    return tuple(sentences)


def _as_text(content: str | bytes) -> str:
    try:
        size = len(content.encode() if isinstance(content, str) else content)
    except UnicodeEncodeError:
        raise AdmgError("This is not text: it holds half of a character.") from None
    check_limit(size, MAX_BYTES, "bytes")
    text = content.removeprefix("\ufeff") if isinstance(content, str) else decode(content)
    if "\0" in text:
        raise AdmgError("This is not text: it holds null characters.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
