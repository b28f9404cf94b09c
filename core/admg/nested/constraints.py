"""The constraints that define the nested model: its ordered local Markov property.

Take an intrinsic set S with the last vertex v, and sum another member w of its head out of its
kernel. Then v depends only on its Markov blanket in what is left. That is an ordinary independence
again, unless v thereby loses part of its ordinary blanket in an(S \\ w).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from admg.bitsets import members, only, up_to
from admg.cancellation import Stop, never, poll
from admg.formula.symbols import Symbols
from admg.formula.tree import Formula, Variable
from admg.graph import Graph
from admg.names import Vertices
from admg.nested.expressions import Expression, summed
from admg.nested.intrinsic import ending_at, fixing_sequence, indexed
from admg.nested.kernels import product, symbolic
from admg.structure.independence import Independence, ordered_local_markov


@dataclass(frozen=True, repr=False)
class VermaConstraint:
    """That `formula` does not depend on the vertices of `statement.b`.

    `statement` is an m-separation in the graph that `sequence` leaves, and so an independence in
    its kernel, though not in p. `formula` is that kernel's conditional of `statement.a`.
    """

    graph: Graph
    statement: Independence
    intrinsic_set: frozenset[str]
    summed: str
    expression: Expression = field(compare=False)

    @cached_property
    def sequence(self) -> tuple[str, ...]:
        """The vertices to fix, in order: those outside the intrinsic set, and then one of it."""
        return (*fixing_sequence(self.graph, self.intrinsic_set), self.summed)

    @cached_property
    def formula(self) -> Formula:
        return self.expression.formula(self.graph.indexed)

    @property
    def constant_in(self) -> tuple[Variable, ...]:
        """The variables that the formula does not depend on."""
        return Symbols(self.graph.vertices).of(self.statement.b)

    @property
    def scope(self) -> frozenset[str]:
        """Vertices whose margin is enough to work out the formula."""
        return self.graph.indexed.decode(self.expression.mentioned)

    def latex(self) -> str:
        variables = ", ".join(x.latex() for x in self.constant_in)
        return rf"{self.formula.latex()} \text{{ does not depend on }} {variables}"

    def __str__(self) -> str:
        return f"{self.formula} does not depend on {', '.join(map(str, self.constant_in))}"

    def __repr__(self) -> str:
        return f"<VermaConstraint {self}>"


Constraint = Independence | VermaConstraint


def verma_constraints(
    graph: Graph, *, ending_in: Vertices | None = None, stop: Stop = never
) -> Iterator[VermaConstraint]:
    """Yield the constraints that the nested model adds to the independences. Some may imply others.

    `ending_in` keeps those whose `statement.a` it holds. Many intrinsic sets may be tried between
    one and the next, so the search can be cancelled.

    >>> list(verma_constraints(parse("1 -> 2 -> 3 -> 4 <-> 2")))
    [<VermaConstraint Σ_{x2} p(x4 | x1, x2, x3) p(x2 | x1) does not depend on x1>]
    """
    g = indexed(graph)
    ends = members(g.encode_or_all(ending_in))
    return chain.from_iterable(_ending_at(graph, v, stop) for v in ends)


def nested_constraints(graph: Graph, *, stop: Stop = never) -> Iterator[Constraint]:
    """Yield constraints that define the nested model: the independences, then the Verma ones."""
    return chain(ordered_local_markov(graph, stop=stop), verma_constraints(graph, stop=stop))


def _ending_at(graph: Graph, v: int, stop: Stop) -> Iterator[VermaConstraint]:
    g, last, seen = graph.indexed, only(v), set()
    kernels, district = symbolic(g, stop), g.district(last, up_to(v))
    if g.barren(district) == district:  # then every blanket is an ordinary one
        return
    for s, head in ending_at(g, v):
        for w in members(head & ~last):
            poll(stop)
            rest = s & ~only(w)
            given = g.blanket(last, rest)
            lost = g.parents(s) & ~given | rest & ~given & ~last
            if not lost & g.blanket(last, g.ancestors(rest)):
                continue
            q = kernels.given_the_rest(summed(product(kernels.of(s)), only(w)), last)
            if (lost := lost & q.free) and (q, lost) not in seen:
                seen.add((q, lost))
                statement = Independence(*map(g.decode, (last, lost, given)))
                yield VermaConstraint(graph, statement, g.decode(s), g.names[w], q)
