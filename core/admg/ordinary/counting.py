"""The sum over ordinary heads, which gives their number and that of the parameters.

A head is known by its district D = dis_an(H)(H), so the sum runs over the ways to grow D from its
last vertex.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from admg.bitsets import image, last, members, only, only_first, reach, up_to
from admg.cancellation import poll
from admg.graph import Graph
from admg.head_sums import CountCache as CountCache, Part, SumOverHeads, Term


def saturated_count(graph: Graph) -> int:
    """Return the number of parameters of the model with no constraint."""
    return prod(graph.levels.values()) - 1


class SumOverOrdinaryHeads(SumOverHeads):
    """A part is what is still to be decided, as four sets:

    free      vertices that may yet join D
    boundary  those of them that are siblings of D
    above     those of them that are ancestors of D, and so must join once they are siblings
    unpaid    the free vertices and their parents whose tail weight is not yet in the product
    """

    def _start(self, v: int, district: int, unpaid: int) -> Term:
        return self._take(v, self.head_weight[v], (up_to(v), 0, 0, unpaid))

    def _branch(self, part: Part) -> list[Term]:
        """Decide the last sibling v: it is shut out with its descendants, or it joins D."""
        poll(self.stop)
        free, boundary, above, unpaid = part
        v = last(boundary)
        without = free & ~self.g.de[v]
        in_head, in_tail = self.head_weight[v], self.tail_weight[v]
        terms = [(1, list(self._split((without, boundary & without, above, unpaid))))]
        if in_head == in_tail or without | only(v) == free:
            return [*terms, self._take(v, in_head, part)]
        # v is in the head exactly when no descendant joins, so those cases are corrected.
        alone = (without | only(v), boundary, above, unpaid)
        return [*terms, self._take(v, in_tail, part), self._take(v, in_head - in_tail, alone)]

    def _take(self, v: int, weight: int, part: Part) -> Term:
        """Let v join D, with every ancestor of D that thereby becomes a sibling."""
        g = self.g
        free, boundary, above, unpaid = part
        joining = only(v)
        unpaid &= ~joining
        while joining:
            due = (joining | g.parents(joining)) & unpaid
            for u in members(due):
                weight *= self.tail_weight[u]
            unpaid &= ~due
            free &= ~joining
            above |= g.ancestors(joining)
            boundary = (boundary | g.siblings(joining)) & free
            joining = boundary & above
        return weight, list(self._split((free, boundary, above, unpaid)))

    def _split(self, part: Part) -> Iterator[Part]:
        """Cut what D can still reach into parts whose choices do not affect each other."""
        g = self.g
        free, boundary, above, unpaid = part
        left = reach(g.sib, boundary, free)
        while left:
            piece = frontier = only_first(left)
            owed = 0
            while frontier:
                linked = 0
                for v in members(frontier):
                    # Two vertices on the boundary need no edge to reach each other.
                    linked |= g.sib[v] & ~boundary if only(v) & boundary else g.sib[v]
                    if not only(v) & above:
                        linked |= g.an[v] & ~above | g.de[v]
                    if due := (only(v) | g.pa[v]) & unpaid & ~owed:
                        owed |= due
                        linked |= due | image(g.ch, due)
                frontier = linked & left & ~piece
                piece |= frontier
            left &= ~piece
            yield piece, boundary & piece, above & piece, owed
