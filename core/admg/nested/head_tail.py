"""Recursive heads, their tails and their order: Evans and Richardson (2019)."""

from __future__ import annotations

from collections.abc import Iterator

from admg.bitsets import members, only_first, reach
from admg.cancellation import Stop, poll
from admg.head_system import HeadSystem
from admg.indexed import Indexed
from admg.names import braces
from admg.nested.counting import SumOverRecursiveHeads
from admg.nested.intrinsic import closed, ending_at, holding, is_connected


class RecursiveHeads(HeadSystem):
    """A head is the sterile members of an intrinsic set, and that set is the head's closure."""

    summation = SumOverRecursiveHeads

    def objection(self, g: Indexed, s: int) -> str | None:
        if not s:
            return "it is empty"
        closure = closed(g, s)
        if not is_connected(g, closure):
            return "it is split between districts of its closure"
        if fertile := s & g.parents(closure):
            return f"{braces(g.decode(fertile))} has a child in {braces(g.decode(closure))}"
        return None

    def tail(self, g: Indexed, head: int) -> int:
        """The parents of the intrinsic set."""
        return g.parents(closed(g, head))

    def span(self, g: Indexed, head: int) -> int:
        """Heads are ordered by the inclusion of their intrinsic sets."""
        return closed(g, head)

    def heads(self, g: Indexed, wanted: int, allowed: int, stop: Stop) -> Iterator[int]:
        if not wanted:
            return (head for head, _ in self.heads_and_tails(g, allowed))
        children = g.children(wanted)

        def feasible(kept: int, room: int) -> bool:
            """What is wanted stays sterile only if its children can stay out."""
            poll(stop)
            joined = g.district(only_first(kept), room & ~children)
            return not closed(g, kept) & (children | ~joined)

        return (head for _, head in holding(g, wanted, g.everything, allowed, feasible))

    def heads_and_tails(self, g: Indexed, allowed: int) -> Iterator[tuple[int, int]]:
        """The search has each intrinsic set at hand, so no closure is needed."""
        return ((h, g.parents(s)) for v in members(allowed) for s, h in ending_at(g, v, allowed))

    def unordered_heads(self, g: Indexed, w: int) -> Iterator[int]:
        """A piece of W whose closure is one district has one maximal head."""
        pieces = [(w, g.ancestors(w))]
        while pieces:
            left, room = pieces.pop()
            room = reach(g.pa, left, room)
            while left:
                district = g.district(only_first(left), room)
                inside, left = left & district, left & ~district
                if district in (room, inside):
                    head = g.sterile(district)
                    yield head
                    inside &= ~head
                pieces.append((inside, district))

    def is_conditional(self, g: Indexed, head: int) -> bool:
        """It is where the head is an ordinary one too, with the same tail."""
        return g.barren(head) == head and closed(g, head) == g.district(head, g.ancestors(head))


RECURSIVE_HEADS = RecursiveHeads()
