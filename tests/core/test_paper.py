"""The worked examples of Evans and Richardson (2014), and the counts of the other known graphs."""

from itertools import combinations, pairwise

import pytest

import admg
import literal
from graphs import FIGURE_1A, FIGURE_2A, FIGURE_2B, INSTRUMENT, SBT_2A, SBT_3A, VERMA, sets


def separations(g):
    return {
        (a, b, "".join(sorted(c)))
        for a, b in combinations(sorted(g.vertices), 2)
        for c in literal.subsets(set(g.vertices) - {a, b})
        if admg.is_m_separated(g, a, b, c)
    }


def test_section_2_relations_of_vertex_4():
    assert admg.ancestors(FIGURE_1A, "4") == set("124")
    assert admg.parents(FIGURE_1A, "4") == {"2"}
    assert admg.descendants(FIGURE_1A, "4") == {"4"}
    assert admg.district(FIGURE_1A, "4") == set("234")
    assert "1 → 2 → 4 ↔ 3" in map(str, admg.paths(FIGURE_1A, "1", "3"))


def test_figure_1a_has_two_separations():
    assert separations(FIGURE_1A) == {("1", "3", ""), ("1", "4", "2")}


def test_example_2_5_blankets():
    assert admg.markov_blanket(FIGURE_1A, "4", set("124")) == {"2"}
    assert admg.markov_blanket(FIGURE_1A, "3", set("13")) == set()
    assert list(map(str, admg.ordered_local_markov(FIGURE_1A))) == ["3 ⊥ 1", "4 ⊥ 1 | 2"]


def test_example_4_1_margins():
    assert str(admg.factorization(FIGURE_1A, set("13"))) == "p(x1, x3) = p(x1) p(x3)"
    assert str(admg.factorization(FIGURE_1A, set("124")).right) == "p(x4 | x2) p(x2 | x1) p(x1)"


def test_example_4_3_heads():
    assert set(admg.heads(FIGURE_2B)) == sets("0 1 2 3 4 01 02 14 23 012 014 023 034")


def test_example_4_5_dags_and_bidirected_graphs():
    dag, chain = admg.parse("a->b->c a->c"), admg.parse("a<->b<->c")
    assert {(*h, admg.tail(dag, h)) for h in admg.heads(dag)} == {
        (v, admg.parents(dag, v)) for v in "abc"
    }
    assert set(admg.heads(chain)) == sets("a b c ab bc abc")
    assert not any(admg.tail(chain, h) for h in admg.heads(chain))


def test_example_4_6_tails():
    found = {
        "".join(sorted(h)): "".join(sorted(admg.tail(FIGURE_1A, h))) for h in admg.heads(FIGURE_1A)
    }
    assert found == {"1": "", "2": "1", "3": "", "23": "1", "4": "2", "34": "12"}


def test_lemma_4_9_dominating_head_can_be_smaller_than_the_union():
    top = admg.barren(FIGURE_2B, set("014") | set("023"))
    assert top == set("034")
    assert admg.precedes(FIGURE_2B, set("014"), top) and admg.precedes(FIGURE_2B, set("023"), top)


def test_example_4_10_order_and_partition():
    for chain in ("1 2 23 34", "2 4 34", "3 23"):
        for lower, upper in pairwise(map(set, chain.split())):
            assert admg.precedes(FIGURE_1A, lower, upper)
            assert not admg.precedes(FIGURE_1A, upper, lower)
    assert set(admg.phi(FIGURE_1A, set("234"))) == sets("34")
    assert admg.partition(FIGURE_1A, set("234")) == (set("34"), {"2"})


def test_example_4_11_order():
    assert set(admg.heads(FIGURE_2A)) == sets("1 2 3 4 14 23")
    assert admg.precedes(FIGURE_2A, "1", set("14")) and admg.precedes(FIGURE_2A, "2", set("23"))


def test_example_4_13_factorization():
    assert str(admg.factorization(FIGURE_2A).right) == "p(x2, x3 | x1) p(x1, x4 | x2)"
    assert separations(FIGURE_2A) >= {("1", "2", ""), ("3", "4", "12")}


def test_head_need_not_be_connected_by_itself():
    assert set(admg.partition(FIGURE_2B, set("034"))) == sets("034")
    assert set(admg.partition(FIGURE_2B, set("34"))) == sets("3 4")
    assert set(admg.partition(FIGURE_2B)) == sets("034 1 2")


def test_tail_in_silva_blundell_teh_figure_3a():
    assert admg.tail(SBT_3A, set("13")) == set("245")


@pytest.mark.parametrize(
    ("graph", "parameters"),
    [
        (FIGURE_1A, 12),
        (FIGURE_2A, 10),
        (FIGURE_2B, 22),
        (SBT_2A, 10),
        (SBT_3A, 23),
        (VERMA, 13),
        (INSTRUMENT, 7),
    ],
)
def test_parameter_counts(graph, parameters):
    assert admg.parameter_count(graph) == parameters
