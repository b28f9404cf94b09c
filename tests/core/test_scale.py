"""Graphs on which listing the heads, or recursion, would never finish."""

from itertools import count, islice, pairwise

import pytest

import admg
from shapes import bidirected_grid, complete_bidirected


def test_complete_bidirected_graph_has_every_subset_as_a_head():
    g = complete_bidirected(70)
    assert admg.head_count(g) == admg.parameter_count(g) == 2**70 - 1
    assert admg.partition(g) == (set(g.vertices),)
    assert len(set(islice(admg.heads(g, containing=["3", "69"]), 50))) == 50
    assert list(admg.ordered_local_markov(g)) == []


def test_grid_has_as_many_heads_as_connected_subgraphs():
    assert admg.head_count(bidirected_grid(5)) == 2_301_877  # OEIS A059525


def test_long_chains_overflow_no_stack():
    names = [f"v{i}" for i in range(1100)]
    assert admg.head_count(admg.Graph(bidirected=pairwise(names))) == 1100 * 1101 // 2
    chain = admg.parse(" -> ".join(names))
    assert admg.parameter_count(chain) == 2 * 1100 - 1
    assert len(admg.factorization(chain).right.factors) == 1100
    assert admg.connecting_path(chain, names[0], names[-1]).vertices == tuple(names)


def test_separators_are_lazy():
    g = admg.parse("\n".join(f"a -> p{i} -> q{i} -> b" for i in range(60)))  # 2^60 of them
    assert [len(c) for c in set(islice(admg.minimal_separators(g, "a", "b"), 5))] == [60] * 5


@pytest.mark.parametrize(
    "work",
    [
        admg.head_count,
        admg.parameter_count,
        lambda g, stop: list(admg.ordered_local_markov(g, stop=stop)),
        lambda g, stop: list(admg.pairwise_independences(g, stop=stop)),
    ],
)
def test_work_that_blows_up_can_be_cancelled(work):
    calls = count()
    with pytest.raises(admg.Cancelled):
        work(bidirected_grid(12), stop=lambda: next(calls) == 100)


def test_edit_recounts_only_the_districts_that_it_can_affect():
    grid, cache = bidirected_grid(4), {}
    g = admg.Graph(None, [("p", "v0_0"), ("q", "r")], grid.bidirected)
    admg.parameter_count(g, cache=cache)
    elsewhere = admg.Graph(None, [("v3_3", "q")], edges=g.edges)
    assert admg.parameter_count(elsewhere, cache=cache, stop=lambda: True) == admg.parameter_count(
        elsewhere
    )
    for parents in ([("r", "p")], [("v1_1", "p")]):
        changed = admg.Graph(None, parents, edges=g.edges)
        assert admg.parameter_count(changed, cache=cache) == admg.parameter_count(changed)


@pytest.mark.parametrize("work", [admg.parameter_count, admg.head_count])
def test_count_that_never_branches_can_be_cancelled_too(work):
    pairs = list(pairwise(map(str, range(300))))
    with pytest.raises(admg.Cancelled):
        work(admg.Graph(None, pairs, pairs), stop=lambda: True)
