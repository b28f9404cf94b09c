"""The factorization: Evans and Richardson (2014), Theorem 4.12."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, islice

from admg.bitsets import components
from admg.formula.symbols import symbols
from admg.formula.tree import Equation, Formula, Potential, Probability, Product, Sum, Variable
from admg.graph import Graph
from admg.names import Vertices, in_order
from admg.partitioning import partition
from admg.undirected import cliques

_MOST_CLIQUES = 1_000  # a part with more is written as one factor


def factorization(graph: Graph, ancestral_set: Vertices | None = None) -> Equation:
    """Return p(x_A) as the product of p(x_H | x_T) over the heads H of [A]. A is V by default.

    The equation holds only for ancestral sets, so any other set is refused: see `margin`.
    The undirected part of a summary graph adds a potential for each of its cliques.

    >>> print(factorization(parse("1 -> 2 -> 4 <-> 3 <-> 2")))
    p(x1, x2, x3, x4) = p(x3, x4 | x1, x2) p(x2 | x1) p(x1)
    """
    g = graph.indexed
    return margin(graph, g.decode(g.encode_ancestral(ancestral_set)))


def margin(graph: Graph, subset: Vertices) -> Equation:
    """Return p(x_W) for any W: the factorization of an(W), summed over an(W) \\ W.

    >>> print(margin(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"2", "3"}))
    p(x2, x3) = Σ_{x1} p(x2, x3 | x1) p(x1)
    """
    g = graph.indexed
    symbol = symbols(graph.vertices)

    def variables(names: Iterable[str]) -> tuple[Variable, ...]:
        return tuple(symbol[name] for name in in_order(names))

    w = g.encode(subset)
    a = g.anterior(w)
    factors: list[Formula] = [
        Probability(variables(head), variables(g.decode(g.tail(g.encode(head)))))
        for head in partition(graph, g.decode(a & ~g.undirected_part))
    ]
    numbers = count(1)
    for part in components(g.ne, a & g.undirected_part):
        found = list(islice(cliques(graph, g.decode(part)), _MOST_CLIQUES + 1))
        if 1 < len(found) <= _MOST_CLIQUES:
            factors += [
                Potential(variables(c), next(numbers)) for c in sorted(map(in_order, found))
            ]
        else:
            factors.append(Probability(variables(g.decode(part))))
    product = Product(tuple(factors))
    summed = variables(g.decode(a & ~w))
    return Equation(
        Probability(variables(g.decode(w))), Sum(summed, product) if summed else product
    )
