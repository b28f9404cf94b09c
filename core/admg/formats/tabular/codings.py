"""The ways in which tools code edges as the entries of a matrix."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from admg.edges import Kind
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.messages import at_line, how_to_choose

GGM = {Kind.DIRECTED: 1, Kind.UNDIRECTED: 10, Kind.BIDIRECTED: 100}
"""An entry of ggm's is the sum of these. A symmetric edge counts on both sides of the diagonal."""

_GGM_VALUES = {0, 1, 10, 11, 100, 101, 110, 111}
# The marks at one end of the edges between two vertices. causal-learn's 4 and 5 make a bow.
_MARKS: Mapping[str, Mapping[float, str]] = {
    "pcalg": {1: "o", 2: ">", 3: "-"},
    "causal-learn": {-1: "-", 1: ">", 2: "o", 4: "->", 5: ">>"},
}


class Entry(NamedTuple):
    """An entry that is not 0."""

    line: int
    row: str
    column: str
    value: float


def add_edges(entries: list[Entry], builder: Builder) -> None:
    """Add the edges in the reading that was asked for, or else in the one that the values allow."""
    if not entries:
        return
    values = {(entry.row, entry.column): entry.value for entry in entries}
    opposite = [values.get((entry.column, entry.row), 0) for entry in entries]
    for entry in entries:
        if entry.row == entry.column:
            raise at_line(entry.line, f'the diagonal entry of "{entry.row}" is a loop, and not 0.')
    reading = builder.reading if builder.reading in _READINGS else _choose(entries, opposite)
    if reading == "pcalg" and set(values.values()) == {1}:
        reading = "column-to-row"
    add, meaning = _READINGS[reading]
    builder.note(f"The matrix was read {meaning}")
    if reading == "row-to-column" != builder.reading:
        builder.note(f"If it is transposed, as pcalg's are, {how_to_choose('pcalg')}")
    for entry, back in zip(entries, opposite, strict=True):
        builder.line = entry.line
        if reading in ("column-to-row", "pcalg"):  # these are transposed
            entry = entry._replace(row=entry.column, column=entry.row)
        add(entry, back, reading, builder)


def _choose(entries: list[Entry], opposite: list[float]) -> str:
    values, line = {entry.value for entry in entries}, entries[0].line
    if values == {1} and all(opposite):
        raise at_line(
            line,
            "the matrix is symmetric, so it is an undirected graph, not a DAG. "
            "For the undirected edges of a summary graph, write 10 for 1, as ggm does. "
            f"If each pair of 1s is a bidirected edge, {how_to_choose('causal-learn')}.",
        )
    if values == {1}:
        return "row-to-column"
    if values <= _GGM_VALUES:
        return "ggm"
    if all(opposite) and values == {2}:
        raise at_line(
            line,
            "a pair of 2s is a bidirected edge in pcalg, but two circle marks of a PAG in "
            f"causal-learn. To choose, {how_to_choose('pcalg', 'causal-learn')}.",
        )
    for reading, marks in _MARKS.items():
        if all(opposite) and values <= marks.keys():
            return reading
    odd = next(entry for entry in entries if entry.value != 1)
    raise at_line(
        odd.line,
        f"{odd.value:g} fits no coding of edges. If the entries are weights, "
        f"{how_to_choose('row-to-column', 'column-to-row')}.",
    )


def _arrow(entry: Entry, back: float, tool: str, builder: Builder) -> None:
    builder.arrow(entry.row, "---" if back else "->", entry.column)
    if entry.value != 1:
        builder.note("The weights were left out")


def _ggm(entry: Entry, back: float, tool: str, builder: Builder) -> None:
    if entry.value not in _GGM_VALUES or entry.value // 10 != back // 10:
        raise builder.refusal(_mismatch(entry, back, tool))
    for kind, code in GGM.items():
        if entry.value // code % 10 and not (kind.symmetric and entry.row > entry.column):
            builder.edge(entry.row, kind.arrowheads, entry.column)


def _marks(entry: Entry, back: float, tool: str, builder: Builder) -> None:
    """An entry is the mark at its row's vertex."""
    here, there = _MARKS[tool].get(entry.value, ""), _MARKS[tool].get(back, "")
    if not here or len(here) != len(there):
        raise builder.refusal(_mismatch(entry, back, tool))
    if entry.row < entry.column:
        for first, second in zip(here, there, strict=True):
            builder.arrow(entry.row, f"{first.replace('>', '<')}-{second}", entry.column)


def _mismatch(entry: Entry, back: float, tool: str) -> str:
    return (
        f'the entries {entry.value:g} and {back:g} between "{entry.row}" and "{entry.column}" '
        f"are no edge in {tool}'s coding."
    )


_READINGS: Mapping[str, tuple[Callable[[Entry, float, str, Builder], None], str]] = {
    "row-to-column": (_arrow, "from row to column"),
    "column-to-row": (_arrow, "from column to row"),
    "ggm": (_ggm, "in ggm's coding: 1 points from row to column, 10 is undirected, 100 bidirected"),
    "causal-learn": (_marks, "in causal-learn's coding: -1 is a tail and 1 an arrowhead"),
    "pcalg": (_marks, "in pcalg's coding: 3 is a tail and 2 an arrowhead"),
}
