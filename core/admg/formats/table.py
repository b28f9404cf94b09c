"""The table of formats. A format's modules are imported when it is first used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import Flag, auto
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from admg.diagram import Diagram
from admg.errors import AdmgError

if TYPE_CHECKING:
    from admg.formats.parsing.builder import Builder


class Holds(Flag):
    """What an export keeps besides vertices, edges and the marks of unobserved vertices."""

    NOTHING = 0
    LEVELS = auto()
    POSITIONS = auto()
    BENDS = auto()
    ROLES = auto()
    ATTRIBUTES = auto()


class Format(NamedTuple):
    """`reader` names a module with `read(text, builder)`, and `writer` one with `write(diagram)`.

    `readings` are further names for the reader, each of which settles what its text leaves open.
    Where a format has no standard for mixed graphs, `misreading` is what another tool may make of
    an edge that is not directed.
    """

    title: str
    suffix: str
    reader: str | None
    writer: str | None
    holds: Holds = Holds.NOTHING
    readings: tuple[str, ...] = ()
    misreading: str = ""


_PLACED = Holds.LEVELS | Holds.POSITIONS
_CODINGS = ("row-to-column", "column-to-row", "ggm", "causal-learn", "pcalg")
_TABLE = {
    "dagitty": Format("dagitty text", ".dag", "dagitty.reader", "dagitty.writer", ~Holds.NOTHING),
    "dot": Format(
        "Graphviz DOT",
        ".dot",
        "dot.reader",
        "dot.writer",
        _PLACED | Holds.ROLES,
        misreading='a tool that ignores "dir" sees an arrow',
    ),
    "tetrad": Format("Tetrad text", ".txt", "tetrad", "tetrad"),
    "graphcr": Format("MixedGraphs graphCr", ".R", "r_script", "r.graphcr"),
    "graphml": Format(
        "GraphML",
        ".graphml",
        "graphml",
        "graphml",
        _PLACED,
        misreading='a tool that ignores "kind" sees an arrow each way',
    ),
    "edgelist": Format(
        "Edge list (CSV)",
        ".csv",
        "tabular.edgelist",
        "tabular.edgelist",
        misreading='a tool that ignores "kind" sees an arrow',
    ),
    "matrix": Format(
        "Adjacency matrix (CSV)",
        ".csv",
        "tabular.matrix",
        "tabular.matrix",
        readings=_CODINGS,
        misreading="a tool that does not know ggm's coding sees an arrow each way",
    ),
    "tikz": Format("TikZ", ".tex", None, "tikz", Holds.POSITIONS | Holds.BENDS),
    "older-dagitty": Format("Older dagitty text", ".txt", "dagitty.older", None),
    "fusion": Format("Causal Fusion text", ".txt", "fusion", None),
    "gml": Format("GML", ".gml", "gml", None),
    "r": Format("R script", ".R", "r_script", None),
    "lavaan": Format("lavaan model", ".lav", "r.lavaan", None),
    "bnlearn": Format("bnlearn model string", ".txt", "r.bnlearn", None),
    "mermaid": Format("Mermaid flowchart", ".mmd", "mermaid", None),
}

FORMATS: Mapping[str, Format] = {name: row for name, row in _TABLE.items() if row.writer}
"""The formats that we write."""

READINGS: Mapping[str, Format] = {
    reading: row for name, row in _TABLE.items() if row.reader for reading in (name, *row.readings)
}
"""The values that `format=` takes on reading."""


def reader_of(name: str) -> Callable[[str, Builder], None]:
    if name not in READINGS:
        raise unknown_format(name, "read", READINGS)
    module = import_module(f"admg.formats.{READINGS[name].reader}")
    return cast("Callable[[str, Builder], None]", module.read)


def writer_of(name: str) -> Callable[[Diagram], str]:
    if name not in FORMATS:
        raise unknown_format(name, "write", FORMATS)
    module = import_module(f"admg.formats.{FORMATS[name].writer}")
    return cast("Callable[[Diagram], str]", module.write)


def unknown_format(name: str, verb: str, choices: Iterable[str]) -> AdmgError:
    return AdmgError(f'There is no format "{name}" to {verb}. Choose from: {", ".join(choices)}.')
