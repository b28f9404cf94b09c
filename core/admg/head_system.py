"""What the ordinary and the nested model differ in: their heads, tails and order on heads.

The partition, the factorization and the parametrization follow from these in the same way for
both (Evans and Richardson 2014, section 3).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

from admg.bitsets import last, members
from admg.cancellation import Stop, never
from admg.errors import AdmgError
from admg.graph import Graph
from admg.head_sums import CountCache, SumOverHeads
from admg.indexed import Indexed
from admg.names import Vertices, braces


class HeadSystem(ABC):
    """Sets are those of `Indexed`. The functions that take names are in `admg.markov`."""

    summation: type[SumOverHeads]

    @abstractmethod
    def objection(self, g: Indexed, s: int) -> str | None:
        """Why a set is no head, or None."""

    @abstractmethod
    def tail(self, g: Indexed, head: int) -> int: ...

    @abstractmethod
    def span(self, g: Indexed, head: int) -> int:
        """The set within which another head must lie to precede this one."""

    @abstractmethod
    def heads(self, g: Indexed, wanted: int, allowed: int, stop: Stop) -> Iterator[int]:
        """The heads that contain `wanted` and lie within `allowed`, which contains it too."""

    @abstractmethod
    def unordered_heads(self, g: Indexed, w: int) -> Iterator[int]:
        """The heads of [W]. Without the first of them, the rest are the partition of the rest."""

    @abstractmethod
    def is_conditional(self, g: Indexed, head: int) -> bool:
        """Whether the head's factor is p(x_H | x_T), and not only a kernel."""

    def head_count(
        self, graph: Graph, *, stop: Stop = never, cache: CountCache | None = None
    ) -> int:
        ones = [1] * len(graph.vertices)
        return self.summation(graph.indexed, ones, ones, stop).total(cache)

    def parameter_count(
        self, graph: Graph, *, stop: Stop = never, cache: CountCache | None = None
    ) -> int:
        """The sum over the heads of ∏(k − 1) over the head times ∏k over its tail: Theorem 6.5."""
        levels = [graph.levels[name] for name in graph.indexed.names]
        return self.summation(graph.indexed, [k - 1 for k in levels], levels, stop).total(cache)

    def encode_head(self, g: Indexed, head: Vertices) -> int:
        h = g.encode(head)
        if objection := self.objection(g, h):
            raise AdmgError(f"{braces(g.decode(h))} is not a head: {objection}.")
        return h

    def heads_and_tails(self, g: Indexed, allowed: int) -> Iterator[tuple[int, int]]:
        return ((head, self.tail(g, head)) for head in self.heads(g, 0, allowed, never))

    def precedes(self, g: Indexed, first: int, second: int) -> bool:
        return first != second and first & ~self.span(g, second) == 0

    def partition(self, g: Indexed, w: int) -> Iterator[int]:
        return (head for taken in self.rounds(g, w) for head in taken)

    def rounds(self, g: Indexed, w: int) -> Iterator[list[int]]:
        """Φ(W), Φ(ψ(W)), and so on.

        By Proposition 3.5, each is made of the ≺-maximal heads among what is left of [W]. A head
        precedes only heads whose last vertex is later, so in that order its round is known at once.
        """
        rounds: list[list[int]] = []
        taken: list[int] = []  # the vertices of each round
        above: list[int] = []  # and their spans
        above_head_of: dict[int, int] = {}

        def precedes_one_of(head: int, i: int) -> bool:
            below = members(taken[i] & g.de[last(head)])
            return any(head & ~above_head_of[v] == 0 for v in below)

        for head in sorted(self.unordered_heads(g, w), key=last, reverse=True):
            depth = len(rounds)
            while depth and (
                head & ~above[depth - 1]
                or not (head.bit_count() == 1 or precedes_one_of(head, depth - 1))
            ):
                depth -= 1
            if depth == len(rounds):
                rounds.append([])
                taken.append(0)
                above.append(0)
            span = self.span(g, head)
            rounds[depth].append(head)
            taken[depth] |= head
            above[depth] |= span
            for v in members(head):
                above_head_of[v] = span
        return (heads[::-1] for heads in rounds)
