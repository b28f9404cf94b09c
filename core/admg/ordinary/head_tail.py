"""Heads, tails and the orders on heads: Evans and Richardson (2014), section 4."""

from __future__ import annotations

from collections.abc import Iterator

from admg.bitsets import members, only, only_first, up_to
from admg.cancellation import Stop, never
from admg.graph import Graph
from admg.head_sums import CountCache
from admg.head_system import HeadSystem
from admg.indexed import Indexed
from admg.names import Vertices
from admg.ordinary.counting import SumOverOrdinaryHeads
from admg.ordinary.undirected import sum_over_complete_sets
from admg.structure.ancestry import head_districts


class OrdinaryHeads(HeadSystem):
    summation = SumOverOrdinaryHeads

    def objection(self, g: Indexed, s: int) -> str | None:
        """Definition 4.2: a head is barren, and lies in one district of its own ancestors."""
        if not s:
            return "it is empty"
        if s & g.undirected_part:
            return "it meets the undirected part"
        if g.barren(s) != s:
            return "it is not barren"
        if not _in_one_district(g, s):
            return "it is split between districts of its ancestors"
        return None

    def tail(self, g: Indexed, head: int) -> int:
        """Definition 4.4: the head's Markov blanket within its own ancestors."""
        return g.blanket(head, g.ancestors(head))

    def span(self, g: Indexed, head: int) -> int:
        """Definition 4.7: H₁ ≺ H₂ when H₁ lies within the ancestors of H₂."""
        return g.ancestors(head)

    def heads(self, g: Indexed, wanted: int, allowed: int, stop: Stop) -> Iterator[int]:
        """The time from one to the next is polynomial, so there is no need to ask `stop`."""
        if g.barren(wanted) != wanted:
            return iter(())
        # What is wanted stays barren only if its other descendants stay out.
        room = g.ancestors(allowed) & ~g.descendants(wanted) | wanted
        each = ((only(v), up_to(v) & room) for v in members(allowed))
        confined = allowed != g.everything and g.siblings(allowed) & ~allowed

        def feasible(grown: int, room: int) -> bool:
            if confined:
                room = _coverable(g, grown, room, allowed)
            elif not wanted:
                return True
            return grown & ~g.district(only_first(grown), room) == 0 and grown & ~room == 0

        return (
            g.barren(district)
            for start in ([(wanted, room)] if wanted else each)
            for district, _ in head_districts(g, *start, feasible)
        )

    def unordered_heads(self, g: Indexed, w: int) -> Iterator[int]:
        """A piece of W that lies in one district of its ancestors has one maximal head."""
        pieces = [w]
        while pieces:
            piece = left = pieces.pop()
            ancestors = g.ancestors(piece)
            while left:
                inside = left & g.district(only_first(left), ancestors)
                left &= ~inside
                if inside == piece:
                    head = g.barren(piece)
                    yield head
                    inside &= ~head
                pieces.append(inside)

    def is_conditional(self, g: Indexed, head: int) -> bool:
        return True

    def parameter_count(
        self, graph: Graph, *, stop: Stop = never, cache: CountCache | None = None
    ) -> int:
        """Each complete set of a summary graph's undirected part adds ∏(k − 1)."""
        g, total = graph.indexed, super().parameter_count(graph, stop=stop, cache=cache)
        if g.undirected_part:
            total += sum_over_complete_sets(g, [graph.levels[v] - 1 for v in g.names], stop)
        return total


ORDINARY_HEADS = OrdinaryHeads()


def precedes_star(graph: Graph, first: Vertices, second: Vertices) -> bool:
    """Say whether H₁ ≺* H₂: H₁ ≺ H₂, and both lie in one district of their ancestors.

    Evans and Richardson (2014), after Proposition A.1.
    """
    g = graph.indexed
    a, b = (ORDINARY_HEADS.encode_head(g, head) for head in (first, second))
    return ORDINARY_HEADS.precedes(g, a, b) and _in_one_district(g, a | b)


def _in_one_district(g: Indexed, s: int) -> bool:
    return s & ~g.district(only_first(s), g.ancestors(s)) == 0


def _coverable(g: Indexed, grown: int, room: int, allowed: int) -> int:
    """The largest ancestral subset of `room` that gives `grown` an allowed head."""
    while True:
        smaller = g.ancestors(g.district(grown & room, room) & allowed)
        if smaller == room:
            return room
        room = smaller
