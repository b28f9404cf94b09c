"""Comparison, against the full lists of m-separations."""

import contextlib
from collections import Counter
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings

import admg
import literal
from admg import Edge, EdgeChange, Kind
from graphs import graphs, random_graph
from shapes import complete_bidirected


@cache
def separations(g):
    return frozenset(
        (frozenset({a, b}), c)
        for a, b in combinations(g.vertices, 2)
        for c in literal.subsets(set(g.vertices) - {a, b})
        if admg.is_m_separated(g, a, b, c)
    )


@pytest.mark.parametrize(("names", "summary"), [("abcd", False), ("abcde", False), ("abcde", True)])
def test_all_pairs_of_many_small_graphs(names, summary):
    random = Random(0)
    family = [random_graph(random, random.sample(names, len(names)), summary) for _ in range(220)]
    seen = Counter()
    for g, h in combinations(family, 2):
        only_g, only_h = separations(g) - separations(h), separations(h) - separations(g)
        found = admg.compare(g, h)
        for witness, expected in ((found.only_in_first, only_g), (found.only_in_second, only_h)):
            assert (witness.a | witness.b, witness.given) in expected if witness else not expected
        seen[found.relation, bool(only_g), bool(only_h)] += 1
    assert set(seen) == {
        ("equivalent", False, False),
        ("submodel", True, False),
        ("supermodel", False, True),
        ("incomparable", True, True),
    }


@given(graphs(most=6) | graphs(most=6, summary=True))
def test_maximal_ancestral_graph(g):
    mag = admg.maximal_ancestral_graph(g)
    assert separations(mag) == separations(g)
    separable = {pair for pair, _ in separations(g)}
    for a, b in permutations(g.vertices, 2):
        edges = mag.edges_between(a, b)
        assert len(edges) == ({a, b} not in separable)
        assert not (edges and edges[0].has_arrowhead_at(a) and a in literal.an(mag, {b}))


@settings(max_examples=60)
@given(graphs(most=5) | graphs(most=4, summary=True))
def test_changes_that_keep_the_model(g):
    kinds = list(Kind) if g.undirected else [Kind.DIRECTED, Kind.BIDIRECTED]
    expected = set()
    for a, b in permutations(g.vertices, 2):
        absent = [e for kind in kinds if (e := Edge.of(a, kind, b)) not in g]
        for change in (
            EdgeChange(old, new)
            for old in (None, *g.edges_between(a, b))
            for new in (None, *absent)
        ):
            with contextlib.suppress(admg.AdmgError):
                if change != EdgeChange() and separations(change.applied_to(g)) == separations(g):
                    expected.add(change)
    assert Counter(admg.equivalent_changes(g)) == Counter(expected)


def test_equivalence_does_not_list_heads():
    complete = complete_bidirected(40)
    assert admg.compare(complete, admg.Graph(directed=complete.bidirected)).relation == "equivalent"


def test_submodel_test_can_be_cancelled():
    larger = admg.Graph(
        [*complete_bidirected(30).vertices, "00"], bidirected=complete_bidirected(30).bidirected
    )
    with pytest.raises(admg.Cancelled):
        admg.compare(admg.Graph(larger.vertices, [("0", "1")]), larger, stop=admg.after(0.1))


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("a -> c", r"only the first has \{b\} and only the second has \{c\}"),
        ("a [levels=3] b", '"a" has 2 levels'),
    ],
)
def test_other_vertices_or_levels_are_refused(other, message):
    with pytest.raises(admg.AdmgError, match=message):
        admg.compare(admg.parse("a -> b"), admg.parse(other))
