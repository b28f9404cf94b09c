"""The Parameters lens's options. They name vertices, so they follow a rename."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote

from admg import Diagram, Graph, in_order, undirected_part
from admg_explorer.report.paging import PAGE
from admg_explorer.state.document import ParameterName, State, renamed_state
from admg_explorer.state.options import Number, Option, Renaming, Word, decoded, whole_number
from admg_explorer.state.query import Changes, Query

if TYPE_CHECKING:
    from admg import Parameter


class _Cell(Option[State | None]):
    """The vertices that are not at their first level. A link lists a level for every vertex."""

    shape = State | None

    def read(self, text: str, diagram: Diagram) -> State:
        given = zip(_listed(diagram), decoded(text).split(","), strict=False)
        return frozenset((v, int(x)) for v, x in given if x.isdecimal() and len(x) < 5 and int(x))

    def write(self, value: State | None, diagram: Diagram) -> str:
        levels = dict(value or ())
        return ",".join(str(levels.get(v, 0)) for v in _listed(diagram))

    def renamed(self, value: State | None, name: Renaming) -> State | None:
        return value and renamed_state(value, name)


class _Parameter(Option[ParameterName | int]):
    """A parameter by its name, as in `b:0;a:1`, or by its place in the list."""

    shape = ParameterName | int

    def read(self, text: str, diagram: Diagram) -> ParameterName | int:
        if ";" not in text:
            return whole_number(self.key, text)
        head, _, tail = text.partition(";")
        return self._state(head), self._state(tail)

    def write(self, value: ParameterName | int, diagram: Diagram) -> str:
        if isinstance(value, int):
            return str(value)
        return ";".join(",".join(f"{quote(v, safe='')}:{x}" for v, x in sorted(s)) for s in value)

    def renamed(self, value: ParameterName | int, name: Renaming) -> ParameterName | int:
        return (
            value
            if isinstance(value, int)
            else (renamed_state(value[0], name), renamed_state(value[1], name))
        )

    def place(self, query: Query, names: Sequence[ParameterName]) -> int:
        """Its place among a model's parameters. If it is none of them, the default's."""
        chosen = query[self]
        if chosen in names:
            return names.index(chosen)
        place = chosen if isinstance(chosen, int) else self.default
        assert isinstance(place, int)
        return max(0, min(place, len(names) - 1))

    def _state(self, text: str) -> State:
        pairs = (part.rpartition(":") for part in text.split(",") if part)
        return frozenset((decoded(v), whole_number(self.key, x)) for v, _, x in pairs)


CELL = _Cell("cell", None)
FIRST, SECOND = _Parameter("first", 0), _Parameter("second", 1)
"""The parameter on the slider, and the other one of the valid region."""
VALUES = Word("values", "")
"""Either "random" or "uniform". If empty: fitted where there is a fit, and else random."""
SEED = Number("seed", 0)


def chosen_cell(graph: Graph, query: Query) -> dict[str, int]:
    """Where the chosen level does not fit the graph, a variable is at its first."""
    levels = _telling_cell(graph) if (chosen := query[CELL]) is None else dict(chosen)
    return {v: x if 0 <= (x := levels.get(v, 0)) < k else 0 for v, k in graph.levels.items()}


def _telling_cell(graph: Graph) -> dict[str, int]:
    """Theorem 5.1 has more than one term only where some variables are at their last level."""
    undirected = undirected_part(graph)
    return {v: graph.levels[v] - 1 for v in [v for v in graph.vertices if v not in undirected][-2:]}


def at_cell(cell: Mapping[str, int]) -> Changes:
    return {CELL: frozenset((v, x) for v, x in cell.items() if x), PAGE: 0}


def next_level(graph: Graph, query: Query, vertex: str) -> Query:
    cell = chosen_cell(graph, query)
    return query.changed(
        at_cell({v: (x + 1) % graph.levels[v] if v == vertex else x for v, x in cell.items()})
    )


def name_of(parameter: Parameter) -> ParameterName:
    head = zip(parameter.head, parameter.head_levels, strict=True)
    return frozenset(head), frozenset(zip(parameter.tail, parameter.tail_levels, strict=True))


def _listed(diagram: Diagram) -> list[str]:
    return in_order(set(diagram.graph.vertices) - diagram.hidden)
