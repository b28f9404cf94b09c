"""Reading dagitty's older text: vertex lines, a blank line, then adjacency lines or a matrix."""

from __future__ import annotations

import re
from itertools import product
from urllib.parse import unquote

from admg.formats.parsing.builder import BOTH, FORWARD, Builder
from admg.formats.parsing.lines import Line, filled_lines
from admg.formats.parsing.messages import at_line, quote
from admg.limits import MAX_EDGES, check_limit

_VERTEX = re.compile(r"\s*+(\S++)\s++([EOAU\d]++)(?:\s++@(\S++))?\s*+")
_BITS = re.compile(r"\s*+(?:[01](?:\s++|$))++")
_FLAGS = {"E": "exposure", "O": "outcome", "A": "adjusted"}

_Arrows = dict[tuple[str, str], tuple[int, complex | None]]
"""The line and the control point of each arrow."""


def read(text: str, builder: Builder) -> None:
    lines = filled_lines(text)
    declared = [i for i, line in enumerate(lines) if _VERTEX.fullmatch(line.text)]
    if not declared:
        raise at_line(1, 'older dagitty text starts with vertex lines, such as "X E @1,2".')
    # Where vertices have positions, a first line such as "Figure 1" is a title.
    start = next((i for i in declared[:2] if "@" in lines[i].text), declared[0])
    for number, title in lines[:start]:
        if re.search(r"@-?\d", title):
            raise at_line(number, f"{quote(title)} is not a vertex line. Write a space as %20.")
    builder.skip(lines[:start])
    rest = _vertices(lines[start:], builder)
    size = len(builder.vertices)
    is_matrix = all(_BITS.fullmatch(line.text) for line in rest) and (
        sum(len(line.text.split()) for line in rest) == size * size
    )
    arrows = _matrix(rest, builder) if is_matrix else _adjacency(rest, builder)
    for (a, b), (builder.line, control) in arrows.items():
        both = a != b and (b, a) in arrows
        edge = builder.edge(a, BOTH if both else FORWARD, b)
        if both:
            builder.note("Arrows both ways were read as bidirected edges", str(edge))
        if control is not None:
            builder.controls[edge] = control


def _vertices(lines: list[Line], builder: Builder) -> list[Line]:
    """Take the vertex lines, and return the others. "A U" is an edge once A is a vertex."""
    for i, (builder.line, content) in enumerate(lines):
        match = _VERTEX.fullmatch(content)
        after_gap = i > 0 and lines[i - 1].number + 1 < lines[i].number
        if not match or _name(match[1], builder) in builder.vertices:
            return lines[i:]
        if after_gap and _BITS.fullmatch(content):
            return lines[i:]
        vertex = builder.vertex(_name(match[1], builder))
        for letter, flag in _FLAGS.items():
            if letter in match[2]:
                builder.attributes[vertex][flag] = None
        if "U" in match[2]:
            builder.hidden.add(vertex)
        if match[3]:
            builder.positions[vertex] = builder.point(match[3])
    return []


def _adjacency(lines: list[Line], builder: Builder) -> _Arrows:
    arrows: _Arrows = {}
    words = 0
    for number, content in lines:
        builder.line = number
        first, *others = content.split()
        words += len(others)
        check_limit(words // 2, MAX_EDGES, "edges")  # each may have a control point
        parent, child = builder.known_vertex(_name(first, builder)), None
        for word in others:
            if child and word.startswith("@"):
                arrows[parent, child] = number, builder.point(word[1:])
            else:
                child = builder.known_vertex(_name(word, builder))
                arrows.setdefault((parent, child), (number, None))
    return arrows


def _matrix(lines: list[Line], builder: Builder) -> _Arrows:
    check_limit(sum(line.text.count("1") for line in lines), MAX_EDGES, "edges")
    builder.note("The matrix was read from row to column")
    bits = ((line.number, bit) for line in lines for bit in line.text.split())
    entries = zip(product(builder.vertices, builder.vertices), bits, strict=True)
    return {ends: (number, None) for ends, (number, bit) in entries if bit == "1"}


def _name(word: str, builder: Builder) -> str:
    try:
        return unquote(word, errors="strict")
    except UnicodeDecodeError:
        raise builder.refusal(f"{quote(word)} is not a percent-encoded UTF-8 name.") from None
