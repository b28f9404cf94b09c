"""Φ, ψ and the partition [W]: Evans and Richardson (2014), sections 3 and 4.

None of this lists the heads, so all of it takes polynomial time. In a summary graph, W lies
outside the undirected part.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from admg.discrete.families import head_system
from admg.errors import AdmgError
from admg.formula.tree import Equation
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces
from admg.ordinary import factorizing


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


def phi(graph: Graph, subset: Vertices, *, model: str = "ordinary") -> tuple[frozenset[str], ...]:
    """Return Φ(W): the heads within W that are maximal under ≺.

    >>> [sorted(h) for h in phi(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3", "4"})]
    [['3', '4']]
    """
    g, system = graph.indexed, head_system(graph, model)
    return tuple(map(g.decode, next(system.rounds(g, _encode(g, subset)), [])))


def psi(graph: Graph, subset: Vertices, *, model: str = "ordinary") -> frozenset[str]:
    """Return ψ(W): what is left of W without the heads of Φ(W)."""
    g = graph.indexed
    w = g.encode(subset)
    return g.decode(w).difference(*phi(graph, g.decode(w), model=model))


def partition(
    graph: Graph, subset: Vertices | None = None, *, model: str = "ordinary"
) -> tuple[frozenset[str], ...]:
    """Return the heads of [W], in the order in which Φ takes them. W is `subset`, or else V.

    >>> [sorted(h) for h in partition(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3", "4"})]
    [['3', '4'], ['2']]
    """
    g, system = graph.indexed, head_system(graph, model)
    return tuple(map(g.decode, system.partition(g, _encode(g, subset))))


def partition_steps(
    graph: Graph, subset: Vertices | None = None, *, model: str = "ordinary"
) -> Iterator[PartitionStep]:
    """Yield the rounds that lead to [W], each with what it takes and what it leaves."""
    g, system = graph.indexed, head_system(graph, model)
    w = _encode(g, subset)

    def steps(left: frozenset[str]) -> Iterator[PartitionStep]:
        for taken in system.rounds(g, w):
            heads = tuple(map(g.decode, taken))
            step = PartitionStep(left, heads, left.difference(*heads))
            yield step
            left = step.psi

    return steps(g.decode(w))


def margin(graph: Graph, subset: Vertices, *, model: str = "ordinary") -> Equation:
    """Return p(x_W) for any W: the factorization of an(W), summed over an(W) \\ W.

    >>> print(margin(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3"}))
    p(x2, x3) = Σ_{x1} p(x2, x3 | x1) p(x1)
    """
    return factorizing.margin(graph, subset, head_system(graph, model))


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
