"""The sum over recursive heads, which gives their number and that of the parameters.

It runs over the ways to grow an intrinsic set S from its last vertex. A vertex that is shut out
still matters for as long as it could end up in the closure of S, which would not then be S.
"""

from __future__ import annotations

from admg.bitsets import last, members, only, only_first, reach, up_to
from admg.cancellation import poll
from admg.head_sums import Part, SumOverHeads, Term


class SumOverRecursiveHeads(SumOverHeads):
    """A part is what is still to be decided, as six sets:

    room      vertices outside S that may yet be in its closure
    free      those of them that may join S
    boundary  those of the room that are siblings of S
    above     those of the room that are parents of S
    unpaid    the free vertices and their parents whose weight is not yet in the product
    sterile   those of them that are in S, and so in its head unless a child joins
    """

    def _start(self, v: int, district: int, unpaid: int) -> Term:
        room = district & up_to(v)
        return self._take(v, (room, room, 0, 0, unpaid, 0))

    def _branch(self, part: Part) -> list[Term]:
        """Decide the last sibling v: it is shut out with its children, or it joins S."""
        poll(self.stop)
        room, free, boundary, above, unpaid, sterile = part
        v = last(boundary & free)
        without = free & ~self.g.ch[v] & ~only(v)
        return [
            self._split(1, (room, without, boundary, above, unpaid, sterile)),
            self._take(v, part),
        ]

    def _take(self, v: int, part: Part) -> Term:
        """Let v join S, with all that thereby falls in its closure."""
        g, weight = self.g, 1
        room, free, boundary, above, unpaid, sterile = part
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
        sterile = (sterile | only(v) & unpaid) & ~parents
        return self._split(
            weight,
            (room, free & room, boundary & room, above | parents, unpaid & ~parents, sterile),
        )

    def _trapped(self, room: int, boundary: int, above: int) -> int:
        """The most of the room that is joined to `boundary` and leads to `above`, within itself."""
        g = self.g
        while room := reach(g.pa, above & room, room):
            if (joined := g.district(boundary & room, room)) == room:
                break
            room = joined
        return room

    def _split(self, weight: int, part: Part) -> Term:
        """Cut what S can still reach into parts whose choices do not affect each other."""
        g, parts = self.g, list[Part]()
        room, free, boundary, above, unpaid, sterile = part
        free = g.district(boundary & free, free)
        parents = g.parents(free)
        if free and room != free:
            room = free | self._trapped(room & ~free, boundary | g.siblings(free), above | parents)
        while free:
            piece = self._piece(room, free, boundary, above, unpaid)
            own = free & piece
            owed = (own | (g.parents(own) if parts or own != free else parents)) & unpaid
            parts.append((piece, own, boundary & piece, above & piece, owed, sterile & owed))
            room, free, sterile = room & ~piece, free & ~piece, sterile & ~owed
        for v in members(sterile):
            weight *= self.head_weight[v]
        return weight, parts

    def _piece(self, room: int, free: int, boundary: int, above: int, unpaid: int) -> int:
        """What an edge or an unpaid parent links to the first free vertex."""
        g = self.g
        piece = waiting = only_first(free)
        while waiting and free & ~piece:
            v = last(waiting)
            u = only(v)
            # Two vertices on the boundary need no edge to reach each other.
            linked = g.sib[v] & ~boundary if u & boundary else g.sib[v]
            linked |= g.pa[v] & ~above | (0 if u & above else g.ch[v])
            if u & free and (due := g.pa[v] & unpaid):
                unpaid &= ~due
                linked |= g.children(due) & free
            linked &= room & ~piece
            piece |= linked
            waiting ^= linked | u
        return piece if free & ~piece else room
