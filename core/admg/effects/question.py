"""The effect that is asked for, and the causal paths that carry it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from admg.bitsets import reach
from admg.edges import Kind
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces
from admg.structure.separation import encode_query
from admg.structure.separators import CutProblem

NOUN = "graph of a causal effect"
CAUSAL_READING = (
    "Arrows are read causally here, so graphs with the same independences can give different "
    "answers."
)


@dataclass(frozen=True)
class Question:
    """The total or the direct effect of X on Y. Sets are ints."""

    g: Indexed
    x: int
    y: int
    direct: bool = False

    @cached_property
    def upstream(self) -> int:
        """Y*: the ancestors of Y once X is removed."""
        return reach(self.g.pa, self.y, ~self.x)

    @cached_property
    def carriers(self) -> int:
        """M: the vertices outside X on the causal paths, which meet X only at their start."""
        return reach(self.g.ch, self.x, self.upstream) & ~self.x

    @cached_property
    def forbidden(self) -> int:
        """What no adjustment set may hold: X, Y, and what descends from M other than through X.

        For the direct effect, it is what descends from y.
        """
        g = self.g
        below = g.descendants(self.y) if self.direct else reach(g.ch, self.carriers, ~self.x)
        return self.x | self.y | below

    @cached_property
    def back_door(self) -> Indexed:
        """The graph without the first arrows of the paths that carry the effect."""
        return self.g.without(self.g.arrows(self.x, self.y if self.direct else self.carriers))

    def cuts(self, included: int = 0, excluded: int = 0) -> CutProblem:
        """Its cuts are the adjustment sets, provided that nothing included is forbidden."""
        return CutProblem(self.back_door, self.x, self.y, included, excluded | self.forbidden)

    def first_adjustment(self, included: int = 0) -> int | None:
        """The minimal adjustment set that is closest to X."""
        cut = None if included & self.forbidden else next(self.cuts(included).minimal_cuts(), None)
        return None if cut is None else cut | included

    def check_single(self, what: str) -> None:
        for s, role in ((self.x, "exposure"), (self.y, "outcome")):
            if s.bit_count() > 1:
                raise AdmgError(f"{what} needs one {role}, not {braces(self.g.decode(s))}.")


def check_causal(graph: Graph) -> None:
    """Refuse a graph whose arrows have no causal reading."""
    graph.refuse_selection(NOUN)
    graph.refuse(Kind.UNDIRECTED, NOUN)


def ask(
    graph: Graph, x: Vertices, y: Vertices, effect: str = "total", **others: Vertices
) -> tuple[Question, list[int]]:
    """The question and any further sets."""
    check_causal(graph)
    if effect not in ("total", "direct"):
        raise AdmgError(f'An effect is "total" or "direct", not {effect!r}.')
    exposures, outcomes, *rest = encode_query(graph.indexed, x, y, "XY", **others)
    question = Question(graph.indexed, exposures, outcomes, effect == "direct")
    if question.direct:
        question.check_single("The direct effect")
    return question, rest
