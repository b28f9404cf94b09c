"""m-separation, separators and independences, against the path-by-path definition."""

from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given

import admg
import literal
from graphs import graphs, graphs_with_sets, sets


def either(strategy, *arguments, **options):
    """ADMGs and summary graphs."""
    return strategy(*arguments, **options) | strategy(*arguments, **options, summary=True)


def as_steps(path):
    return tuple(
        (a, edge.has_arrowhead_at(a), edge.has_arrowhead_at(b), b)
        for a, edge, b in zip(path.vertices[:-1], path.edges, path.vertices[1:], strict=True)
    )


@given(either(graphs_with_sets, 3, nonempty=2, most=6))
def test_witness_is_a_shortest_open_path(case):
    g, a, b, c = case
    open_paths = [p for p in literal.paths(g, a, b) if not literal.blockers(g, p, c)]
    assert admg.is_m_separated(g, a, b, c) == (not open_paths)
    witness = admg.connecting_path(g, a, b, c)
    assert (witness is None) == (not open_paths)
    if witness:
        assert as_steps(witness) in open_paths
        assert len(witness.edges) == min(map(len, open_paths))


@given(either(graphs_with_sets, 2, nonempty=1, most=6))
def test_everything_m_connected(case):
    g, a, c = case
    rest = set(g.vertices) - a - c
    assert admg.m_connected(g, a, c) == {v for v in rest if not literal.m_separated(g, a, {v}, c)}


@given(either(graphs_with_sets, 3, nonempty=2, most=5))
def test_paths_come_shortest_first_with_their_blockers(case):
    g, a, b, c = case
    found = list(admg.paths(g, a, b))
    proper = [p for p in literal.paths(g, a, b) if not {v for v, _ in literal.inner(p)} & (a | b)]
    assert Counter(map(as_steps, found)) == Counter(proper)
    assert [len(p.edges) for p in found] == sorted(map(len, proper))
    assert all(admg.blockers(g, p, c) == literal.blockers(g, as_steps(p), c) for p in found)


@given(either(graphs_with_sets, 4, nonempty=2, most=6))
def test_separators_under_constraints(case):
    g, a, b, include, exclude = case
    rules = {"include": include, "exclude": exclude}
    every = literal.separators(g, a, b, **rules)
    minimal = [c for c in every if not any(other < c for other in every)]
    assert Counter(admg.minimal_separators(g, a, b, **rules)) == Counter(minimal)
    smallest = admg.smallest_separator(g, a, b, **rules)
    path = admg.inducing_path(g, a, b, **rules)
    if every:
        assert smallest in every and len(smallest) == min(map(len, every))
        assert path is None
    else:
        assert smallest is None
        assert as_steps(path) in set(literal.paths(g, a, b))
        for v, collider in literal.inner(as_steps(path)):
            assert v in (literal.an(g, a | b | include) if collider else exclude)


@given(graphs(least=8, most=10))
def test_minimal_separators_of_larger_graphs(g):
    a, *_, b = admg.topological_order(g)
    every = [
        c for c in literal.subsets(set(g.vertices) - {a, b}) if admg.is_m_separated(g, a, b, c)
    ]
    minimal = [c for c in every if not any(other < c for other in every)]
    assert Counter(admg.minimal_separators(g, a, b)) == Counter(minimal)


@given(either(graphs_with_sets, 3, nonempty=2, most=6))
def test_separation_is_a_cut_in_the_augmented_graph(case):
    g, a, b, c = case
    augmented = nx.Graph(admg.augmented_edges(g, a | b | c))
    augmented.add_nodes_from(a | b)
    augmented.remove_nodes_from(c)
    joined = any(nx.has_path(augmented, u, v) for u in a for v in b)
    assert joined != literal.m_separated(g, a, b, c)


@given(graphs())
def test_local_markov_statements_imply_all_those_of_the_definition(g):
    every = literal.ordered_local_markov(g, admg.topological_order(g))
    listed = [(*s.a, s.b, s.given) for s in admg.ordered_local_markov(g)]
    assert set(listed) <= every and all(rest for _, rest, _ in listed)
    for v, rest, blanket in every:
        assert not rest or any((v, blanket) == (u, mb) and rest <= more for u, more, mb in listed)


@given(either(graphs, most=5))
def test_each_separable_pair_is_listed_with_a_minimal_separator(g):
    listed = {s.a | s.b: s.given for s in admg.pairwise_independences(g)}
    for a, b in combinations(g.vertices, 2):
        every = literal.separators(g, {a}, {b})
        c = listed.get(frozenset({a, b}))
        assert (c in every and not any(other < c for other in every)) if every else c is None


def test_bidirected_chain_is_open_only_given_its_whole_inside():
    g = admg.parse("a<->b<->c<->d")
    assert {c for c in literal.subsets("bc") if not admg.is_m_separated(g, "a", "d", c)} == sets(
        "bc"
    )


def test_only_the_empty_set_separates():
    g = admg.parse("p->q<->r q->s")
    assert [c for c in literal.subsets("qs") if admg.is_m_separated(g, "p", "r", c)] == [set()]
    assert list(admg.minimal_separators(g, "p", "r")) == [set()]


@pytest.mark.parametrize(
    ("text", "a", "b", "expected"),
    [
        ("m->a m->b a<->m m<->b", "a", "b", ""),
        ("a->m->b a->n->b", "a", "b", "mn"),
        ("x<-p->q->y x<-r->q", "x", "y", "q pr"),
        ("a<->m<->b m->c", ["a", "c"], "b", ""),
    ],
)
def test_known_separators(text, a, b, expected):
    assert set(admg.minimal_separators(admg.parse(text), a, b)) == sets(expected)


def test_complete_graph_has_no_independences():
    g = admg.parse("a<->b a->c b->c")
    assert [*admg.ordered_local_markov(g), *admg.pairwise_independences(g)] == []
    assert admg.parameter_count(g) == 7


@pytest.mark.parametrize("ask", [admg.is_m_separated, admg.connecting_path])
def test_overlapping_sets_are_refused_by_name(ask):
    g = admg.parse("smoke -> tar -> cancer")
    with pytest.raises(admg.AdmgError, match=r"\{tar\}"):
        ask(g, ["smoke", "tar"], "cancer", given="tar")
    with pytest.raises(admg.AdmgError, match="B is empty"):
        ask(g, "smoke", [])


def test_lazy_functions_refuse_at_the_call():
    g = admg.parse("a -> b")
    for ask in (admg.minimal_separators, admg.paths):
        with pytest.raises(admg.AdmgError, match='"z"'):
            ask(g, "a", "z")
