"""What is particular to undirected edges. Separation and comparison are tested with the rest."""

from itertools import combinations
from math import prod

import pytest
from hypothesis import given

import admg
import literal
from graphs import graphs

CHAIN = admg.Graph(
    undirected=[("a", "b"), ("b", "c")], directed=[("c", "d")], bidirected=[("d", "e")]
)


@given(graphs(levels=True, summary=True))
def test_heads_and_count(g):
    u, k = admg.undirected_part(g), g.levels
    heads = {h for h in literal.heads(g) if not h & u}
    complete = [
        s
        for s in literal.subsets(u)
        if s and all(pair in g.undirected for pair in combinations(sorted(s), 2))
    ]
    assert set(admg.heads(g)) == heads and admg.head_count(g) == len(heads)
    assert admg.parameter_count(g) == sum(prod(k[v] - 1 for v in s) for s in complete) + sum(
        prod(k[v] - 1 for v in h) * prod(k[v] for v in literal.tail(g, h)) for h in heads
    )
    assert set(admg.cliques(g)) == {s for s in complete if not any(s < other for other in complete)}


@given(graphs(summary=True))
def test_listed_independences_are_separations(g):
    assert all(admg.is_m_separated(g, s.a, s.b, s.given) for s in admg.ordered_local_markov(g))


def test_factorization_has_a_potential_for_each_clique():
    assert str(admg.factorization(CHAIN).right) == "p(d, e | c) φ1(a, b) φ2(b, c)"
    assert str(admg.margin(CHAIN, "d")) == "p(d) = Σ_{a, b, c} p(d | c) φ1(a, b) φ2(b, c)"
    assert str(admg.factorization(admg.Graph(undirected=[("a", "b")])).right) == "p(a, b)"


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: admg.Graph(directed=[("x", "a")], undirected=[("a", "b")]), '"a" would have one'),
        (
            lambda: admg.Graph(bidirected=[("x", "b")], undirected=[("a", "b")]),
            '"b" would have one',
        ),
        (lambda: admg.partition(CHAIN, ["c", "d"]), r"undirected part, which holds \{c\}"),
        (lambda: admg.factorization(CHAIN, ["c", "d"]), "not anterior"),
        (lambda: admg.latent_projection(CHAIN, "d"), '"a -- b"'),
    ],
)
def test_undirected_edges_are_never_ignored(ask, message):
    with pytest.raises(admg.AdmgError, match=message):
        ask()
