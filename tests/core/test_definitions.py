"""Ancestry, heads, partitions and counts, against the literal definitions."""

from collections import Counter
from itertools import product

from hypothesis import given, settings, strategies as st

import admg
import literal
from graphs import graphs, graphs_with_sets


@given(graphs_with_sets(1))
def test_family_relations(case):
    g, w = case
    assert admg.parents(g, w) == literal.pa(g, w)
    assert admg.children(g, w) == literal.ch(g, w)
    assert admg.siblings(g, w) == literal.sib(g, w)
    assert admg.ancestors(g, w) == literal.an(g, w)
    assert admg.descendants(g, w) == literal.de(g, w)
    assert admg.barren(g, w) == literal.barren(g, w)
    assert admg.is_barren(g, w) == (literal.barren(g, w) == w)
    assert admg.is_ancestral(g, w) == (literal.an(g, w) == w)


@given(graphs_with_sets(1))
def test_districts(case):
    g, w = case
    assert admg.district(g, w) == literal.dis(g, w, g.vertices)
    assert set(admg.districts(g, w)) == {literal.dis(g, {v}, w) for v in w}


@given(graphs_with_sets(1))
def test_markov_blankets(case):
    g, w = case
    a = literal.an(g, w)
    for v in literal.barren(g, a):
        assert admg.markov_blanket(g, v, a) == literal.mb(g, v, a)


@given(graphs_with_sets(2, nonempty=2))
def test_directed_path_exists_exactly_from_an_ancestor(case):
    g, a, b = case
    path = admg.directed_path(g, a, b)
    assert (path is not None) == bool(a & literal.an(g, b))
    if path:
        assert path.vertices[0] in a and path.vertices[-1] in b
        assert all(edge.ends in g.directed for edge in path.edges)


@given(graphs())
def test_heads_are_listed_once_each_with_their_tails(g):
    listed, expected = list(admg.heads(g)), literal.heads(g)
    assert len(listed) == len(expected) and set(listed) == expected
    assert all(admg.tail(g, h) == literal.tail(g, h) for h in listed)
    assert {s for s in literal.subsets(g.vertices) if admg.is_head(g, s)} == expected


@given(graphs_with_sets(2), st.integers(0, 3))
def test_heads_can_be_filtered(case, size):
    g, some, others = case
    wanted, every = frozenset(sorted(some)[:size]), literal.heads(g)
    allowed = some | others
    containing = list(admg.heads(g, containing=wanted))
    between = list(admg.heads(g, containing=wanted, within=allowed))
    assert Counter(containing) == Counter(h for h in every if wanted <= h)
    assert Counter(between) == Counter(h for h in every if wanted <= h <= allowed)


@given(graphs(most=5))
def test_orders_on_heads(g):
    for h1, h2 in product(literal.heads(g), repeat=2):
        assert admg.precedes(g, h1, h2) == literal.precedes(g, h1, h2)
        assert admg.precedes_star(g, h1, h2) == literal.precedes_star(g, h1, h2)


@settings(max_examples=600)
@given(graphs_with_sets(1))
def test_partition_takes_the_steps_of_the_definition(case):
    g, w = case
    expected = literal.rounds(g, w)
    steps = list(admg.partition_steps(g, w))
    assert [set(step.phi) for step in steps] == expected
    assert set(admg.partition(g, w)) == set().union(*expected)
    for step in steps:
        assert step.subset == w and step.phi == admg.phi(g, w)
        assert step.psi == admg.psi(g, w) == w.difference(*step.phi)
        w = step.psi
    assert not w


@given(graphs_with_sets(1, most=6))
def test_both_orders_give_one_partition(case):
    g, w = case
    assert set(admg.partition(g, w)) == set().union(*literal.rounds(g, w, literal.precedes_star))


@settings(max_examples=400)
@given(graphs(most=9, levels=True))
def test_counts(g):
    assert admg.head_count(g) == len(literal.heads(g))
    assert admg.parameter_count(g) == literal.parameter_count(g)
    assert admg.parameter_count(g) == sum(admg.head_parameter_count(g, h) for h in admg.heads(g))
