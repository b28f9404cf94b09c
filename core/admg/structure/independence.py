"""The independences that a graph implies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from admg.bitsets import members, only, up_to
from admg.cancellation import Stop, never, poll
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import in_order
from admg.structure.ancestry import head_districts
from admg.structure.separators import minimal_separators


@dataclass(frozen=True, repr=False)
class Independence:
    """The statement A ⊥ B | C."""

    a: frozenset[str]
    b: frozenset[str]
    given: frozenset[str] = frozenset()

    def __str__(self) -> str:
        a, b, given = (", ".join(in_order(s)) for s in (self.a, self.b, self.given))
        return f"{a} ⊥ {b} | {given}" if given else f"{a} ⊥ {b}"

    def __repr__(self) -> str:
        return f"<Independence {self}>"


def ordered_local_markov(graph: Graph, *, stop: Stop = never) -> Iterator[Independence]:
    """Yield statements v ⊥ A \\ (mb(v, A) ∪ {v}) | mb(v, A) that together define the model.

    Evans and Richardson (2014), section 2, for the order of `topological_order`. The ancestral
    sets A that give v one district give it one blanket, so the largest speaks for them all:
    there is one statement for each head. Empty ones are skipped without being visited. A vertex
    of a summary graph's undirected part is independent of the rest of it given its neighbours.

    >>> list(ordered_local_markov(parse("1 -> 2 -> 4 <-> 3 <-> 2")))
    [<Independence 3 ⊥ 1>, <Independence 4 ⊥ 1 | 2>]
    """
    g = graph.indexed
    for v, name in enumerate(g.names):
        if only(v) & g.undirected_part:
            rest = g.undirected_part & ~g.ne[v] & ~only(v)
            if rest & up_to(v):  # otherwise later vertices' statements imply it
                yield Independence(frozenset({name}), g.decode(rest), g.decode(g.ne[v]))
            continue
        for district, a in head_districts(g, only(v), up_to(v), partial(_says_more, g, stop)):
            blanket = (district | g.parents(district)) & ~only(v)
            rest = a & ~blanket & ~only(v)
            yield Independence(frozenset({name}), g.decode(rest), g.decode(blanket))


def pairwise_independences(graph: Graph, *, stop: Stop = never) -> Iterator[Independence]:
    """Yield one minimal separator for each pair of vertices that has one.

    These need not define the model: in `a <-> b; c` they miss c ⊥ a, b.

    >>> list(pairwise_independences(parse("1 -> 2 -> 4 <-> 3 <-> 2")))
    [<Independence 1 ⊥ 3>, <Independence 1 ⊥ 4 | 2>]
    """
    g = graph.indexed
    for a, b in combinations(in_order(g.names), 2):
        poll(stop)
        earlier, later = sorted((g.number[a], g.number[b]))
        if _outside_blanket(g, earlier, only(later)):
            given = next(minimal_separators(graph, g.names[later], g.names[earlier]))
            yield Independence(frozenset({a}), frozenset({b}), given)


def _says_more(g: Indexed, stop: Stop, grown: int, room: int) -> bool:
    """Whether some way to go on growing leaves a vertex of the room outside the blanket."""
    for u in members(room & ~grown & ~g.parents(grown) & ~g.siblings(grown)):
        poll(stop)
        if _outside_blanket(g, u, grown):
            return True
    return False


def _outside_blanket(g: Indexed, u: int, s: int) -> bool:
    """Whether u is outside the blanket of s in an(s ∪ {u}). A larger set has a larger one."""
    return not only(u) & g.blanket(s, g.ancestors(s | only(u)))
