"""Sums over all heads of a product, without listing the heads.

The product has one weight for each vertex of the head, and another for each vertex of its tail.
A head is known by a connected set, which is grown from its last vertex. The sum branches on one
sibling of that set at a time, multiplies the parts of the graph that cannot affect each other, and
remembers every part that it has met.

This counts connected subgraphs, which is #P-hard, so it can be cancelled.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, MutableMapping, Sequence

from admg.bitsets import members, only
from admg.cancellation import Stop, poll
from admg.indexed import Indexed

CountCache = MutableMapping[Hashable, int]
"""The counts of districts. Given to each count, it spares those that an edit has not affected."""

Part = tuple[int, ...]
"""What is still to be decided in one part of the graph, as some sets."""
Term = tuple[int, list[Part]]
"""A coefficient, times the sums over some parts."""

_WORTH_CACHING = 6  # vertices. A smaller district is counted faster than it is looked up.


class SumOverHeads(ABC):
    def __init__(
        self, g: Indexed, head_weight: Sequence[int], tail_weight: Sequence[int], stop: Stop
    ) -> None:
        self.g, self.head_weight, self.tail_weight, self.stop = g, head_weight, tail_weight, stop
        self.sums: dict[Part, int] = {}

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
            total += self._evaluate(self._start(v, district, weighted))
        self.sums.clear()
        return total

    def _key(self, district: int) -> Hashable:
        """All that a district's sum depends on. A path outside it can join two of its members."""
        g = self.g
        return type(self).__name__, frozenset(
            (g.names[v], self.tail_weight[v], g.decode(g.pa[v]), g.decode(g.sib[v] & district))
            for v in members(g.ancestors(district))
        )

    def _evaluate(self, term: Term) -> int:
        # A stack of our own, as a long chain would overflow Python's.
        sums = self.sums
        branched: dict[Part, list[Term]] = {}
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

    def _value(self, term: Term) -> int:
        value, parts = term
        for part in parts:
            value *= self.sums[part]
        return value

    @abstractmethod
    def _start(self, v: int, district: int, unpaid: int) -> Term:
        """The sum over the heads whose last vertex is v. Only `unpaid` has tail weights but 1."""

    @abstractmethod
    def _branch(self, part: Part) -> list[Term]:
        """Terms in smaller parts that add up to this part's sum."""
