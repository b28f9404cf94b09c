"""The sum over recursive heads, which gives their number and that of the parameters.

It runs over the ways to grow an intrinsic set S from its last vertex. A vertex that is shut out
still matters for as long as it could end up in the closure of S, which would not then be S.
"""

from __future__ import annotations

from collections.abc import Iterator

from admg.bitsets import last, members, only, only_first, reach, up_to
from admg.cancellation import poll
from admg.head_sums import Part, SumOverHeads, Term


class SumOverRecursiveHeads(SumOverHeads):
    """A part is what is still to be decided, as five sets:

    room      vertices outside S that may yet be in its closure
    free      those of them that may join S
    boundary  those of the room that are siblings of S
    above     those of the room that are parents of S
    unpaid    the free vertices and their parents whose tail weight is not yet in the product
    """

    def _start(self, v: int, district: int, unpaid: int) -> Term:
        room = district & up_to(v)
        return self._take(v, self.head_weight[v], (room, room, 0, 0, unpaid))

    def _branch(self, part: Part) -> list[Term]:
        """Decide the last sibling v: it is shut out with its children, or it joins S."""
        poll(self.stop)
        room, free, boundary, above, unpaid = part
        v = last(boundary & free)
        without = free & ~self.g.ch[v] & ~only(v)
        in_head, in_tail = self.head_weight[v], self.tail_weight[v]
        terms = [(1, list(self._split((room, without, boundary, above, unpaid))))]
        if in_head == in_tail or without | only(v) == free:
            return [*terms, self._take(v, in_head, part)]
        # v is in the head exactly when no child joins, so those cases are corrected.
        alone = (room, without | only(v), boundary, above, unpaid)
        return [*terms, self._take(v, in_tail, part), self._take(v, in_head - in_tail, alone)]

    def _take(self, v: int, weight: int, part: Part) -> Term:
        """Let v join S, with all that thereby falls in its closure."""
        g = self.g
        room, free, boundary, above, unpaid = part
        room &= ~only(v)
        boundary |= g.sib[v]
        parents = g.pa[v]
        if forced := self._trapped(room, boundary, above | parents):
            if forced & ~free:
                return 0, []
            room &= ~forced
            boundary |= g.siblings(forced)
            parents |= g.parents(forced)
        for u in members(parents & unpaid):
            weight *= self.tail_weight[u]
        rest = room, free & room, boundary & room, above | parents, unpaid & ~parents & ~only(v)
        return weight, list(self._split(rest))

    def _trapped(self, room: int, boundary: int, above: int) -> int:
        """The most of the room that is joined to `boundary` and leads to `above`, within itself."""
        g = self.g
        while room := reach(g.pa, above & room, room):
            if (joined := g.district(boundary & room, room)) == room:
                break
            room = joined
        return room

    def _split(self, part: Part) -> Iterator[Part]:
        """Cut what S can still reach into parts whose choices do not affect each other."""
        g = self.g
        room, free, boundary, above, unpaid = part
        free = left = g.district(boundary & free, free)
        if free and room != free:
            room = free | self._trapped(
                room & ~free, boundary | g.siblings(free), above | g.parents(free)
            )
        while left:
            piece = frontier = only_first(left)
            owed = 0
            while frontier:
                linked = 0
                for v in members(frontier):
                    u = only(v)
                    # Two vertices on the boundary need no edge to reach each other.
                    linked |= (g.sib[v] & ~boundary if u & boundary else g.sib[v]) | g.pa[
                        v
                    ] & ~above
                    if not u & above:
                        linked |= g.ch[v]
                    if u & free and (due := (u | g.pa[v]) & unpaid & ~owed):
                        owed |= due
                        linked |= (due | g.children(due)) & free
                frontier = linked & room & ~piece
                piece |= frontier
            left &= ~piece
            yield piece, free & piece, boundary & piece, above & piece, owed
