"""The numbers of heads and of parameters, exactly, without listing the heads.

Both are sums over the heads of a product: one weight for each vertex of the head, and another for
each vertex of its tail. A head is known by its district D = dis_an(H)(H), so the sum runs over the
ways to grow D from its last vertex. It branches on one sibling of D at a time, multiplies the
parts of the graph that cannot affect each other, and remembers every part that it has met.

This counts connected subgraphs, which is #P-hard, so a count can be cancelled.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, MutableMapping, Sequence
from math import prod

from admg.bitsets import image, last, members, only, only_first, reach, up_to
from admg.cancellation import Stop, never, poll
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices
from admg.ordinary.head_tail import encode_head
from admg.ordinary.undirected import sum_over_complete_sets

CountCache = MutableMapping[Hashable, int]
"""The counts of districts. Given to each count, it spares those that an edit has not affected."""

_WORTH_CACHING = 6  # vertices. A smaller district is counted faster than it is looked up.


def head_count(graph: Graph, *, stop: Stop = never, cache: CountCache | None = None) -> int:
    """Return the number of heads.

    >>> head_count(parse("1 -> 2 -> 4 <-> 3 <-> 2"))
    6
    """
    ones = [1] * len(graph.vertices)
    return _SumOverHeads(graph.indexed, ones, ones, stop).total(cache)


def parameter_count(graph: Graph, *, stop: Stop = never, cache: CountCache | None = None) -> int:
    """Return the dimension of the model: the sum of `head_parameter_count` over all heads.

    Evans and Richardson (2014), Theorem 6.5, for any numbers of levels. Each complete set of a
    summary graph's undirected part adds ∏(k − 1).

    >>> parameter_count(parse("1 -> 2 -> 4 <-> 3 <-> 2"))
    12
    """
    levels = [graph.levels[name] for name in graph.indexed.names]
    free = [k - 1 for k in levels]
    undirected = sum_over_complete_sets(graph.indexed, free, stop)
    return undirected + _SumOverHeads(graph.indexed, free, levels, stop).total(cache)


def head_parameter_count(graph: Graph, head: Vertices) -> int:
    """Return one head's share of the parameters: ∏(k − 1) over the head times ∏k over its tail."""
    g = graph.indexed
    h = encode_head(g, head)
    in_head = prod(graph.levels[name] - 1 for name in g.decode(h))
    return in_head * prod(graph.levels[name] for name in g.decode(g.tail(h)))


def saturated_count(graph: Graph) -> int:
    """Return the number of parameters of the model with no constraint."""
    return prod(graph.levels.values()) - 1


# What is still to be decided, as four sets:
#   free      vertices that may yet join D
#   boundary  those of them that are siblings of D
#   above     those of them that are ancestors of D, and so must join once they are siblings
#   unpaid    the free vertices and their parents whose tail weight is not yet in the product
_Part = tuple[int, int, int, int]
_Term = tuple[int, list[_Part]]  # a coefficient, times the sums over some parts


class _SumOverHeads:
    def __init__(
        self, g: Indexed, head_weight: Sequence[int], tail_weight: Sequence[int], stop: Stop
    ) -> None:
        self.g, self.head_weight, self.tail_weight, self.stop = g, head_weight, tail_weight, stop
        self.sums: dict[_Part, int] = {}

    def total(self, cache: CountCache | None) -> int:
        g, total = self.g, 0
        weighted = sum(only(v) for v, weight in enumerate(self.tail_weight) if weight != 1)
        for district in g.districts(g.everything):
            if cache is None or district.bit_count() < _WORTH_CACHING:
                total += self._over(district, weighted)
                continue
            if (key := self._key(district)) not in cache:
                cache[key] = self._over(district, weighted)
            total += cache[key]
        return total

    def _over(self, district: int, weighted: int) -> int:
        total = 0
        for v in members(district):
            if district != only(v):
                poll(self.stop)
            total += self._evaluate(self._take(v, self.head_weight[v], (up_to(v), 0, 0, weighted)))
        self.sums.clear()
        return total

    def _key(self, district: int) -> Hashable:
        """All that a district's sum depends on. A path outside it can join two of its members."""
        g = self.g
        return frozenset(
            (g.names[v], self.tail_weight[v], g.decode(g.pa[v]), g.decode(g.sib[v] & district))
            for v in members(g.ancestors(district))
        )

    def _evaluate(self, term: _Term) -> int:
        # A stack of our own, as a long chain would overflow Python's.
        sums = self.sums
        branched: dict[_Part, list[_Term]] = {}
        stack = list(term[1])
        while stack:
            part = stack[-1]
            if part in sums:
                stack.pop()
            elif part in branched:
                sums[part] = sum(map(self._value, branched.pop(part)))
            else:
                branched[part] = terms = self._branch(part)
                for _, parts in terms:
                    stack += parts
        return self._value(term)

    def _value(self, term: _Term) -> int:
        value, parts = term
        for part in parts:
            value *= self.sums[part]
        return value

    def _branch(self, part: _Part) -> list[_Term]:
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

    def _take(self, v: int, weight: int, part: _Part) -> _Term:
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

    def _split(self, part: _Part) -> Iterator[_Part]:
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
