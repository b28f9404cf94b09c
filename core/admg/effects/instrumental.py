"""Instruments: van der Zander, Textor and Liśkiewicz (2015).

z is an instrument given W when W m-separates it from y once the first arrows of the causal paths
are removed, leaves it connected to x, and neither z nor W descends from a vertex on those paths.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from admg.cancellation import Stop, never, poll
from admg.edges import Path
from admg.effects.question import Question, ask
from admg.graph import Graph
from admg.names import Vertices, braces, in_order
from admg.structure.separation import open_path
from admg.structure.separators import CutProblem


@dataclass(frozen=True, repr=False)
class Instrument:
    """`vertex` is an instrument given the set `given`, which leaves `path` open to the exposure."""

    vertex: str
    given: frozenset[str]
    path: Path
    outcome: str

    @property
    def exposure(self) -> str:
        return self.path.vertices[-1]

    @property
    def reason(self) -> str:
        start = f'Given {braces(self.given)}, "' if self.given else '"'
        return (
            f'{start}{self.vertex}" is connected to "{self.exposure}" by {self.path}, and to '
            f'"{self.outcome}" by no path that avoids the effect of "{self.exposure}".'
        )

    @property
    def assumes(self) -> str:
        """What the graph does not say, and an estimate from the instrument needs."""
        among = f" given {braces(self.given)}" if self.given else ""
        return (
            f'It identifies the effect only if "{self.vertex}" and "{self.exposure}" are in fact '
            f'associated{among}, and under a further assumption, such as that "{self.outcome}" is '
            f'linear in "{self.exposure}" with one slope for all. Without one, it gives bounds.'
        )

    def __str__(self) -> str:
        return f"{self.vertex} given {braces(self.given)}" if self.given else self.vertex

    def __repr__(self) -> str:
        return f"<Instrument {self}>"


def instruments(
    graph: Graph, x: Vertices, y: Vertices, *, stop: Stop = never
) -> Iterator[Instrument]:
    """Yield, by name, each vertex that is an instrument given some ancestors of itself and y.

    It comes with the minimal such set that is nearest to y, which does if any does.

    >>> list(instruments(parse("u -> w -> z -> x -> y <- u"), "x", "y"))
    [<Instrument w given {u}>, <Instrument z given {u}>]
    """
    question, _ = _ask(graph, x, y)
    g = question.back_door
    candidates = g.everything & ~question.forbidden

    def found() -> Iterator[Instrument]:
        above_y = CutProblem(g, question.y, 0, 0, 0)
        for name in in_order(g.decode(candidates)):
            poll(stop)
            z = g.encode(name)
            nearest = next(_separators(question, z, above_y), None)
            if nearest is not None and (instrument := _if_connected(question, z, nearest)):
                yield instrument

    return found()


def instrument_choices(
    graph: Graph, x: Vertices, y: Vertices, vertex: str, *, stop: Stop = never
) -> Iterator[Instrument]:
    """Yield a vertex as an instrument given each minimal set of ancestors of itself and y.

    >>> list(instrument_choices(parse("u -> w -> z -> x -> y <- u"), "x", "y", "z"))
    [<Instrument z given {u}>, <Instrument z given {w}>]
    """
    question, (z,) = _ask(graph, x, y, instrument=[vertex])

    def found() -> Iterator[Instrument]:
        for w in () if z & question.forbidden else _separators(question, z):
            poll(stop)
            if instrument := _if_connected(question, z, w):
                yield instrument

    return found()


def is_instrument(
    graph: Graph, x: Vertices, y: Vertices, vertex: str, given: Vertices = ()
) -> bool:
    """Say whether a vertex is an instrument for the effect of x on y, given any set."""
    question, (z, w) = _ask(graph, x, y, instrument=[vertex], given=given)
    if (z | w) & question.forbidden or open_path(question.back_door, z, question.y, w):
        return False
    return _if_connected(question, z, w) is not None


def _ask(graph: Graph, x: Vertices, y: Vertices, **others: Vertices) -> tuple[Question, list[int]]:
    question, sets = ask(graph, x, y, "total", **others)
    question.check_single("An instrument")
    return question, sets


def _separators(question: Question, z: int, smaller: CutProblem | None = None) -> Iterator[int]:
    g = question.back_door
    return CutProblem(g, question.y, z, 0, question.forbidden, smaller=smaller).minimal_cuts()


def _if_connected(question: Question, z: int, w: int) -> Instrument | None:
    g = question.g
    if path := open_path(question.back_door, z, question.x, w):
        return Instrument(path.vertices[0], g.decode(w), path, *g.decode(question.y))
    return None
