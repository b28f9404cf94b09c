"""The factorization: Evans and Richardson (2014), Theorem 4.12."""

from __future__ import annotations

from itertools import count, islice

from admg.formula.symbols import Symbols
from admg.formula.tree import (
    Constant,
    Equation,
    Formula,
    Function,
    Kernel,
    Probability,
    Product,
    Sum,
)
from admg.graph import Graph
from admg.head_system import HeadSystem
from admg.names import Vertices, in_order
from admg.ordinary.undirected import cliques
from admg.structure.ancestry import anterior, blocks

_MOST_CLIQUES = 1_000  # a part with more is written as one factor


def margin(graph: Graph, subset: Vertices, system: HeadSystem) -> Equation:
    """Return p(x_W) for any W: the factorization of an(W), summed over an(W) \\ W.

    An ancestral set A factorizes into p(x_H | x_T) over the heads H of [A]. The undirected part of
    a summary graph adds a potential for each of its cliques. A recursive head may have a kernel q.
    """
    g, variables = graph.indexed, Symbols(graph.vertices).of
    w = g.decode(g.encode(subset))
    ancestors = anterior(graph, w)
    parts = blocks(graph, ancestors)
    factors: list[Formula] = [
        (Probability if system.is_conditional(g, head) else Kernel)(
            variables(g.decode(head)), variables(g.decode(system.tail(g, head)))
        )
        for head in system.partition(g, g.encode(parts.in_districts))
    ]
    numbers = (Constant(str(i)) for i in count(1))
    for piece in parts.undirected:
        found = list(islice(cliques(graph, piece), _MOST_CLIQUES + 1))
        if 1 < len(found) <= _MOST_CLIQUES:
            factors += [
                Function(variables(clique), index=(next(numbers),), name="φ")
                for clique in sorted(map(in_order, found))
            ]
        else:
            factors.append(Probability(variables(piece)))
    product, summed = Product(tuple(factors)), variables(ancestors - w)
    return Equation(Probability(variables(w)), Sum(summed, product) if summed else product)
