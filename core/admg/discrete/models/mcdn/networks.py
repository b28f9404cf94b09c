"""The structure of a mixed cumulative distribution network (MCDN).

Silva, Blundell and Teh (2011), with its appendix. A distribution is a product over districts, and
each district's conditional CDF is a product of smaller CDFs. Nothing here needs NumPy.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod

from admg.cancellation import Stop, never, poll
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formula.symbols import Symbols
from admg.formula.tree import (
    Constant,
    Equation,
    Formula,
    Function,
    Power,
    Probability,
    Product,
    Sum,
)
from admg.graph import Graph
from admg.limits import check_limit
from admg.names import Vertices, braces, in_order, listed
from admg.ordinary.undirected import cliques
from admg.structure.ancestry import district, districts, parents

MAX_CLIQUES = 10_000


@dataclass(frozen=True)
class CdfFactor:
    """F(x_arguments | X_given), one factor of a district's conditional CDF.

    In the copula form, each argument v enters as F_v^(1/d_v), and `shares` has the d_v.
    """

    arguments: tuple[str, ...]
    given: tuple[str, ...] = ()
    shares: tuple[int, ...] = ()

    def __str__(self) -> str:
        given = f" | {', '.join(self.given)}" if self.given else ""
        return f"F({', '.join(self.arguments)}{given})"

    def formula(self, symbols: Symbols) -> Formula:
        return Function(symbols.of(self.arguments), symbols.of(self.given), name="F")


@dataclass(frozen=True)
class CdfTerm:
    """± F_D(upper | given): the chance that no vertex of D is above its level in `upper`."""

    sign: int
    upper: Mapping[str, int]
    given: Mapping[str, int]


def with_copies(graph: Graph) -> tuple[Graph, dict[str, str]]:
    """Route each directed edge v → w through a copy, v → v* → w. Return the copy of each v too.

    X_v* equals X_v. A district's parents are then all outside it, so it can be treated as barren.

    >>> with_copies(parse("a -> b; a <-> b"))[0].directed
    (('a', 'a*'), ('a*', 'b'))
    """
    refuse_undirected(graph)
    copies: dict[str, str] = {}
    levels = dict(graph.levels)
    for v in in_order(parents(graph, graph.vertices)):
        copies[v] = v + "*"
        while copies[v] in levels:
            copies[v] += "*"
        levels[copies[v]] = levels[v]
    directed = [*copies.items(), *((copies[v], child) for v, child in graph.directed)]
    return Graph(levels, directed, graph.bidirected, levels=levels), copies


def bidirected_cliques(
    graph: Graph, within: Vertices | None = None, *, stop: Stop = never
) -> tuple[tuple[str, ...], ...]:
    """Return the maximal sets of two or more vertices that ↔ joins in every pair.

    >>> bidirected_cliques(parse("a <-> b <-> c <-> a; c <-> d; e"))
    (('a', 'b', 'c'), ('c', 'd'))
    """
    refuse_undirected(graph)
    found = []
    for clique in cliques(graph, within, Kind.BIDIRECTED):
        poll(stop)
        found.append(tuple(in_order(clique)))
        check_limit(len(found), MAX_CLIQUES, "bidirected cliques")
    rank = {v: i for i, v in enumerate(in_order(set().union(*found)))}
    return tuple(sorted(found, key=lambda clique: [rank[v] for v in clique]))


def product_factors(
    graph: Graph, within: Vertices | None = None, *, stop: Stop = never
) -> tuple[CdfFactor, ...]:
    """Return the appendix's factors: one for each vertex with parents, and one for each clique.

    A vertex with no parent or sibling has its own. `within` chooses whole districts.

    >>> print(*product_factors(parse("a -> b <-> c")))
    F(a) F(b | a) F(b, c)
    """
    kept = _whole_districts(graph, within)
    maximal = bidirected_cliques(graph, kept, stop=stop)
    joined = set().union(*maximal)
    single = (CdfFactor((v,), _parents(graph, v)) for v in kept)
    needed = (f for f in single if f.given or f.arguments[0] not in joined)
    return (*needed, *map(CdfFactor, maximal))


def copula_factors(
    graph: Graph, within: Vertices | None = None, *, stop: Stop = never
) -> tuple[CdfFactor, ...]:
    """Return the factors of the copula form: one for each clique, and each vertex in none.

    >>> print(*copula_factors(parse("a -> b <-> c")))
    F(a) F(b, c | a)
    """
    kept = _whole_districts(graph, within)
    maximal = bidirected_cliques(graph, kept, stop=stop)
    shares = Counter(v for clique in maximal for v in clique)
    sets = [*((v,) for v in kept if v not in shares), *maximal]
    return tuple(CdfFactor(s, _parents(graph, s), tuple(shares[v] or 1 for v in s)) for s in sets)


def copula_parameter_count(graph: Graph, *, stop: Stop = never) -> int:
    """Return the number of values of each F_v(x_v | x_pa(v)), plus one θ for each clique.

    With a bow, the model can have fewer dimensions than this.

    >>> copula_parameter_count(parse("2->1 5->3 4->2 1<->3 2<->3 3<->4 4<->5"))
    12
    """
    k = graph.levels
    margins = sum((k[v] - 1) * prod(k[u] for u in parents(graph, v)) for v in k)
    return margins + len(bidirected_cliques(graph, stop=stop))


def copula_formula(graph: Graph, factor: CdfFactor, symbols: Symbols) -> Formula:
    """Return a factor of the copula form, written out in the CDFs of its vertices."""
    cdfs = [CdfFactor((v,), _parents(graph, v)).formula(symbols) for v in factor.arguments]
    shared = zip(cdfs, factor.shares, strict=True)
    roots = tuple(Power(cdf, Constant(f"1/{d}")) if d > 1 else cdf for cdf, d in shared)
    return Function(roots, name="C") if roots[1:] else roots[0]


def copula_factorization(graph: Graph, ancestral_set: Vertices, stop: Stop = never) -> Equation:
    """Return p as a product over districts. Δ takes a CDF to its cells, with the parents held.

    >>> print(copula_factorization(parse("a -> b <-> c"), ["a", "b", "c"]))
    p(a, b, c) = p(a) Δ_{b, c} C(F(b | a), F(c))
    """
    symbols, factors = Symbols(graph.vertices), list[Formula]()
    kept = frozenset(listed(ancestral_set))
    # A vertex that is summed out enters each copula as 1, and so drops out. The shares stay.
    cliques_of = defaultdict(list)
    for clique in copula_factors(graph, stop=stop):
        poll(stop)
        if inside := [
            (v, d) for v, d in zip(clique.arguments, clique.shares, strict=True) if v in kept
        ]:
            arguments, shares = zip(*inside, strict=True)
            cliques_of[arguments[0]].append(CdfFactor(arguments, shares=shares))
    for members in sorted(districts(graph, kept), key=len):
        own = symbols.of(members)
        if len(members) == 1:
            factors.append(Probability(own, symbols.of(parents(graph, members))))
        else:
            cdfs = []
            for clique in (clique for v in own for clique in cliques_of[v.vertex]):
                poll(stop)
                cdfs.append(copula_formula(graph, clique, symbols))
            factors.append(Sum(own, Product(tuple(cdfs)), "Δ"))
    return Equation(Probability(symbols.of(kept)), Product(tuple(factors)))


def inclusion_exclusion(
    graph: Graph, cell: Mapping[str, int], within: Vertices
) -> Iterator[CdfTerm]:
    """Yield the terms of p_D(x) = Σ_z (−1)^|z| F_D(x_D − z | x_pa(D)), for the district `within`.

    The parents stay at x throughout, even those inside D. Terms below the first level are 0, and
    are left out.

    >>> [(t.sign, t.upper) for t in inclusion_exclusion(parse("a <-> b"), {"a": 0, "b": 1}, "a")]
    [(1, {'a': 0, 'b': 1}), (-1, {'a': 0, 'b': 0})]
    """
    refuse_undirected(graph)
    own = _whole_districts(graph, within)
    above = _parents(graph, own)
    if wrong := [v for v in (*own, *above) if cell.get(v) not in range(graph.levels[v])]:
        raise AdmgError(f"The cell needs the number of a level for {braces(set(wrong))}.")
    given = {v: cell[v] for v in above}
    return (
        CdfTerm(-1 if sum(z) % 2 else 1, {v: cell[v] - z[i] for i, v in enumerate(own)}, given)
        for z in product(*((0, 1) if cell[v] else (0,) for v in own))
    )


def refuse_undirected(graph: Graph) -> None:
    if graph.undirected:
        a, b = graph.undirected[0]
        raise AdmgError(
            f'A mixed cumulative distribution network cannot have the undirected edge "{a} -- {b}".'
        )


def _whole_districts(graph: Graph, within: Vertices | None) -> list[str]:
    return in_order(graph.vertices if within is None else district(graph, within))


def _parents(graph: Graph, vertices: Vertices) -> tuple[str, ...]:
    return tuple(in_order(parents(graph, vertices)))
