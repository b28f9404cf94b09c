"""Φ, ψ and the partition [W]: Evans and Richardson (2014), sections 3 and 4.

None of this lists the heads, so all of it takes polynomial time. In a summary graph, W lies
outside the undirected part.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from admg.bitsets import last, members, only_first
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces


@dataclass(frozen=True, repr=False)
class PartitionStep:
    """One round of the recursion [W] = Φ(W) ∪ [ψ(W)]."""

    subset: frozenset[str]
    phi: tuple[frozenset[str], ...]
    psi: frozenset[str]

    def __str__(self) -> str:
        taken = ", ".join(map(braces, self.phi))
        return f"Φ({braces(self.subset)}) = {{{taken}}}, leaving {braces(self.psi)}"

    def __repr__(self) -> str:
        return f"<PartitionStep {self}>"


def phi(graph: Graph, subset: Vertices) -> tuple[frozenset[str], ...]:
    """Return Φ(W): the heads within W that are maximal under ≺.

    >>> [sorted(h) for h in phi(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3", "4"})]
    [['3', '4']]
    """
    g = graph.indexed
    return tuple(map(g.decode, next(_rounds(g, _encode(g, subset)), [])))


def psi(graph: Graph, subset: Vertices) -> frozenset[str]:
    """Return ψ(W): what is left of W without the heads of Φ(W)."""
    g = graph.indexed
    w = g.encode(subset)
    return g.decode(w).difference(*phi(graph, g.decode(w)))


def partition(graph: Graph, subset: Vertices | None = None) -> tuple[frozenset[str], ...]:
    """Return the heads of [W], in the order in which Φ takes them. W is `subset`, or else V.

    >>> [sorted(h) for h in partition(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3", "4"})]
    [['3', '4'], ['2']]
    """
    g = graph.indexed
    return tuple(g.decode(head) for taken in _rounds(g, _encode(g, subset)) for head in taken)


def partition_steps(graph: Graph, subset: Vertices | None = None) -> Iterator[PartitionStep]:
    """Yield the rounds that lead to [W], each with what it takes and what it leaves."""
    g = graph.indexed
    w = _encode(g, subset)

    def steps(left: frozenset[str]) -> Iterator[PartitionStep]:
        for taken in _rounds(g, w):
            heads = tuple(map(g.decode, taken))
            step = PartitionStep(left, heads, left.difference(*heads))
            yield step
            left = step.psi

    return steps(g.decode(w))


def _encode(g: Indexed, subset: Vertices | None) -> int:
    if subset is None:
        return g.everything & ~g.undirected_part
    w = g.encode(subset)
    if inside := w & g.undirected_part:
        raise AdmgError(
            "[W] is defined only outside the undirected part, "
            f"which holds {braces(g.decode(inside))}."
        )
    return w


def _rounds(g: Indexed, w: int) -> Iterator[list[int]]:
    """Φ(W), Φ(ψ(W)), and so on.

    By Proposition 3.5, each is made of the ≺-maximal heads among what is left of [W]. A head
    precedes only heads whose last vertex is later, so in that order its round is known on arrival.
    """
    rounds: list[list[int]] = []
    taken: list[int] = []  # the vertices of each round
    above: list[int] = []  # and their ancestors
    above_head_of: dict[int, int] = {}

    def precedes_one_of(head: int, i: int) -> bool:
        below = members(taken[i] & g.de[last(head)])
        return any(head & ~above_head_of[v] == 0 for v in below)

    for head in sorted(unordered_heads(g, w), key=last, reverse=True):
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
        ancestors = g.ancestors(head)
        rounds[depth].append(head)
        taken[depth] |= head
        above[depth] |= ancestors
        for v in members(head):
            above_head_of[v] = ancestors
    return (heads[::-1] for heads in rounds)


def unordered_heads(g: Indexed, w: int) -> Iterator[int]:
    """The heads of [W]. A piece that lies in one district of its ancestors has one maximal head."""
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
