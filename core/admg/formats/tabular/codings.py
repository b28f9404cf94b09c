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
_CAUSAL_LEARN: Mapping[float, str] = {-1: "-", 1: ">", 2: "o", 4: "->", 5: ">>"}
_PCALG: Mapping[float, str] = {1: "o", 2: ">", 3: "-"}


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
    if reading == "pcalg":
        reading = "column-to-row" if set(values.values()) == {1} else reading
    add, meaning = _READINGS[reading]
    builder.note(f"The matrix was read {meaning}")
    if reading == "row-to-column" != builder.reading:
        builder.note(f"If it is transposed, as pcalg's are, {how_to_choose('pcalg')}")
    for entry, back in zip(entries, opposite, strict=True):
        builder.line = entry.line
        add(entry, back, builder)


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
    for reading, marks in (("pcalg", _PCALG), ("causal-learn", _CAUSAL_LEARN)):
        if all(opposite) and values <= marks.keys():
            return reading
    odd = next(entry for entry in entries if entry.value != 1)
    raise at_line(
        odd.line,
        f"{odd.value:g} fits no coding of edges. If the entries are weights, "
        f"{how_to_choose('row-to-column', 'column-to-row')}.",
    )


def _row_to_column(entry: Entry, back: float, builder: Builder) -> None:
    builder.arrow(entry.row, "---" if back else "->", entry.column)
    if entry.value != 1:
        builder.note("The weights were left out")


def _column_to_row(entry: Entry, back: float, builder: Builder) -> None:
    _row_to_column(entry._replace(row=entry.column, column=entry.row), back, builder)


def _ggm(entry: Entry, back: float, builder: Builder) -> None:
    if entry.value not in _GGM_VALUES or entry.value // 10 != back // 10:
        raise builder.refusal(_mismatch(entry, back, "ggm"))
    for kind, code in GGM.items():
        if entry.value // code % 10 and not (kind.symmetric and entry.row > entry.column):
            builder.edge(entry.row, kind.arrowheads, entry.column)


def _causal_learn(entry: Entry, back: float, builder: Builder) -> None:
    """An entry is the mark at its row's vertex."""
    _marks(entry, back, _CAUSAL_LEARN, "causal-learn", builder)


def _pcalg(entry: Entry, back: float, builder: Builder) -> None:
    """An entry is the mark at its column's vertex."""
    _marks(entry._replace(row=entry.column, column=entry.row), back, _PCALG, "pcalg", builder)


def _marks(
    entry: Entry, back: float, marks: Mapping[float, str], tool: str, builder: Builder
) -> None:
    here, there = marks.get(entry.value, ""), marks.get(back, "")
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


_READINGS: Mapping[str, tuple[Callable[[Entry, float, Builder], None], str]] = {
    "row-to-column": (_row_to_column, "from row to column"),
    "column-to-row": (_column_to_row, "from column to row"),
    "ggm": (_ggm, "in ggm's coding: 1 points from row to column, 10 is undirected, 100 bidirected"),
    "causal-learn": (_causal_learn, "in causal-learn's coding: -1 is a tail and 1 an arrowhead"),
    "pcalg": (_pcalg, "in pcalg's coding: 3 is a tail and 2 an arrowhead"),
}
