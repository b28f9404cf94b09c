"""What decides identification, and the hedge that shows its failure: Shpitser and Pearl (2006)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from admg.bitsets import Relation, image, last, members, only_first, reach
from admg.edges import Edge, Kind
from admg.effects.question import Question
from admg.indexed import Indexed
from admg.names import braces
from admg.nested.intrinsic import closed


@dataclass(frozen=True)
class Hedge:
    """A `district` of the outcomes' ancestors, inside the larger set `vertices`.

    Fixing can remove no more of `vertices`, which holds the `exposures`. The `edges` make each of
    the two sets a tree of ↔, and a forest of → that leads to the same `roots`.
    """

    vertices: frozenset[str]
    district: frozenset[str]
    exposures: frozenset[str]
    roots: frozenset[str]
    edges: tuple[Edge, ...]

    def __str__(self) -> str:
        return (
            f"The effect needs the kernel of {braces(self.district)}, but fixing stops at "
            f"{braces(self.vertices)}. That set holds {braces(self.exposures)}, is joined by ↔, "
            f"and leads by → into {braces(self.district)}: it is a hedge."
        )


def unconditional(question: Question, given: int) -> Question:
    """The effect whose conditional is p(Y | do(X), given).

    Rule 2 of the do-calculus moves a given vertex into X unless its district's kernel is linked to
    Y, by kernels that share vertices which are not given. Those that stay join Y.
    """
    if not given:
        return question
    g, x, y = question.g, question.x, question.y
    room = reach(g.pa, y | given, ~x)
    linked, grown = 0, y
    while grown != linked:
        linked = grown
        districts = g.district((linked | g.children(linked & ~given)) & room, room)
        grown = districts | g.parents(districts) & room & ~given
    return Question(g, x | given & ~linked, y | given & linked)


def stuck_district(question: Question) -> int:
    """The first district of Y* that is not intrinsic, or 0 if the effect is identified."""
    g = question.g
    confounded = g.district(question.x, g.ancestors(question.y))  # a hedge holds an exposure
    districts = g.districts(question.upstream & confounded)
    return next((d for d in districts if closed(g, d) != d), 0)


def hedge_of(question: Question, district: int) -> Hedge:
    g = question.g
    whole, roots = closed(g, district), g.sterile(district)
    links = (
        (Kind.DIRECTED, g.pa, g.ch, roots, district),
        (Kind.DIRECTED, g.pa, g.ch, district, whole),
        (Kind.BIDIRECTED, g.sib, g.sib, only_first(district), district),
        (Kind.BIDIRECTED, g.sib, g.sib, district, whole),
    )
    edges = tuple(edge for link in links for edge in _forest(g, *link))
    exposures = g.decode(whole & question.x)
    return Hedge(g.decode(whole), g.decode(district), exposures, g.decode(roots), edges)


def _forest(
    g: Indexed, kind: Kind, outward: Relation, inward: Relation, start: int, within: int
) -> Iterator[Edge]:
    """For each other vertex of `within`, one edge that leads toward `start`."""
    reached = layer = start
    while further := image(outward, layer) & within & ~reached:
        for v in members(further):
            yield Edge.of(g.names[v], kind, g.names[last(inward[v] & layer)])
        reached, layer = reached | further, further
