"""Evans and Richardson (2014), sections 4 to 7."""

import subprocess
import sys
from itertools import combinations
from math import prod

import numpy as np
import pytest
from hypothesis import example, given, settings

import admg
import literal
from admg import Parametrization
from distributions import (
    cells,
    chain,
    dependence,
    differences,
    latent_joint,
    mobius_joint,
    probability,
    small_graphs,
)
from graphs import FIGURE_1A, FIGURE_2B, VERMA

few = settings(max_examples=40)
SUMMARY = admg.Graph(
    None, [("c", "d"), ("a", "e")], [("d", "e")], [("a", "b"), ("b", "c")], levels={"a": 3}
)


def assignments(parameter):
    head = dict(zip(parameter.head, parameter.head_levels, strict=True))
    return head, dict(zip(parameter.tail, parameter.tail_levels, strict=True))


@few
@given(small_graphs())
def test_theorem_4_12_a_markov_distribution_is_the_product_over_its_heads(g):
    joint = latent_joint(g)
    heads = [(head, admg.tail(g, head)) for head in admg.partition(g)]
    for x in cells(g):
        factors = (
            probability(g, joint, {v: x[v] for v in head}, {v: x[v] for v in tail})
            for head, tail in heads
        )
        assert prod(factors) == pytest.approx(probability(g, joint, x))


@few
@given(small_graphs())
@example(FIGURE_2B)
def test_theorem_5_1_the_conditional_probabilities_give_the_distribution_back(g):
    model, joint = Parametrization(g), latent_joint(g)
    q = [probability(g, joint, *assignments(parameter)) for parameter in model.parameters]
    assert len(q) == literal.parameter_count(g)
    assert model.from_joint(joint) == pytest.approx(q)
    assert model.joint(q) == pytest.approx(joint)


@few
@given(small_graphs())
@example(FIGURE_2B)
def test_any_numbers_follow_the_formula_and_by_lemma_6_4_sum_to_one(g):
    model = Parametrization(g)
    q = np.random.default_rng(0).uniform(-1, 2, model.size)
    keys = [tuple(frozenset(part.items()) for part in assignments(p)) for p in model.parameters]
    expected = mobius_joint(g, dict(zip(keys, q, strict=True)))
    assert model.joint(q) == pytest.approx(expected, abs=1e-9)
    assert model.joint(q).sum() == pytest.approx(1)
    last = dict.fromkeys(g.vertices, 1)
    terms = list(model.terms(q, last))
    assert sum(term.value for term in terms) == pytest.approx(expected[tuple(last.values())])
    assert len(terms) == model.term_count(last)


def test_the_terms_of_a_cell_name_their_sets_and_parameters():
    model = Parametrization(FIGURE_1A)
    terms = model.terms(model.uniform(), {"1": 0, "2": 1, "3": 0, "4": 0})
    assert [(t.sign, t.subset, {str(p) for p in t.parameters}, t.value) for t in terms] == [
        (1, set("134"), {"P(X₁ = 0)", "P(X₃ = 0, X₄ = 0 | X₁ = 0, X₂ = 1)"}, 1 / 8),
        (
            -1,
            set("1234"),
            {"P(X₁ = 0)", "P(X₂ = 0 | X₁ = 0)", "P(X₃ = 0, X₄ = 0 | X₁ = 0, X₂ = 1)"},
            -1 / 16,
        ),
    ]


@few
@given(small_graphs(least=2, summary=True))
def test_theorem_6_2_positive_parameters_give_a_markov_distribution_that_has_them(g):
    model = Parametrization(g)
    q = model.random(0)
    joint = model.joint(q)
    assert joint.min() > 0
    assert model.from_joint(joint) == pytest.approx(q, abs=1e-7)
    for a, b in combinations(g.vertices, 2):
        for c in literal.separators(g, {a}, {b}):
            assert dependence(g, joint, {a}, {b}, c) < 1e-10
    some = g.vertices[:-3:-1]
    assert model.margin(q, some) == pytest.approx(joint.sum(tuple(range(joint.ndim - 2))).T)


@few
@given(small_graphs())
def test_an_interval_ends_exactly_where_a_cell_reaches_zero(g):
    model = Parametrization(g)
    q = model.random(1)
    for i in range(0, model.size, 1 + model.size // 4):
        for end, outward in zip(model.interval(q, i), (-1e-4, 1e-4), strict=True):
            moved = q.copy()
            moved[i] = end
            assert model.joint(moved).min() == pytest.approx(0, abs=1e-12)
            assert model.is_valid(moved)
            moved[i] += outward
            assert model.joint(moved).min() < 0
            assert not model.is_valid(moved)


@few
@given(small_graphs(summary=True))
def test_theorem_6_5_the_jacobian_has_rank_d(g):
    model = Parametrization(g)
    q = model.random(2)
    jacobian = model.jacobian(q)
    assert np.allclose(jacobian, differences(model.joint, q), atol=1e-8)
    assert np.linalg.matrix_rank(jacobian) == admg.parameter_count(g) == model.size


def test_two_margins_bound_their_joint_probability_as_frechet_says():
    model = Parametrization(admg.parse("a <-> b"))
    region = model.region([0.5, 0.7, 0.4], "P(a = 0)", "P(a = 0, b = 0)")
    assert region.low == pytest.approx(np.maximum(0, region.x + 0.7 - 1))
    assert region.high == pytest.approx(np.minimum(region.x, 0.7))
    (failure,) = model.failures([0.5, 0.7, 0.6])
    assert (failure.cell, failure.value) == ({"a": 0, "b": 1}, pytest.approx(-0.1))
    assert model.interval([0.5, 0.7, 0.6], "P(b = 0)") is None


def test_the_numerical_check_agrees_with_the_graph():
    joint = latent_joint(FIGURE_1A)
    for c in literal.subsets("23"):
        statement = admg.Independence(frozenset("1"), frozenset("4"), c)
        assert (admg.independence_gap(FIGURE_1A, joint, statement) < 1e-9) == (c == {"2"})


@pytest.mark.parametrize("g", [VERMA, FIGURE_2B, SUMMARY])
def test_simulated_frequencies_approach_the_distribution(g):
    model, joint, n = Parametrization(g), latent_joint(g), 100_000
    frame = model.simulate(model.from_joint(joint), n, seed=1)
    seen = frame.groupby(list(g.vertices), observed=False).size().to_numpy().reshape(joint.shape)
    assert abs((seen - n * joint) / np.sqrt(n * joint)).max() < 4
    assert frame.equals(model.simulate(model.from_joint(joint), n, seed=1))


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda m: m.joint([0.5]), "needs 3 finite numbers"),
        (lambda m: m.simulate([0.5, 0.5, 0.9], 5), "no distribution"),
        (lambda m: m.simulate(m.uniform(), 10**12), "sample is too large"),
        (lambda m: m.interval(m.uniform(), "P(c = 0)"), "no parameter"),
        (lambda m: m.term_count({"a": 0, "b": 2}), '"b" has no level 2'),
        (lambda m: m.from_joint(np.ones(5)), r"shape \(2, 2\)"),
        (lambda m: Parametrization(m.graph, {"a": ["x", "y", "z"]}), "2 levels in the graph"),
        (lambda m: Parametrization(chain(40)), "40 vertices, and the limit is 20"),
    ],
)
def test_refusals_name_the_cause(work, message):
    with pytest.raises(admg.AdmgError, match=message):
        work(Parametrization(admg.parse("a <-> b")))


def test_the_graph_and_the_structure_of_its_network_need_no_heavy_library():
    script = (
        "import sys, admg; admg.discrete.copula_parameter_count(admg.parse('a <-> b'));"
        "sys.exit(bool({'pandas', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_no_value_is_valid_while_another_district_is_not():
    model = admg.Parametrization(admg.parse("a <-> b; c; d -- e"))
    q = model.uniform()
    q[model.index("P(a = 0, b = 0)")] = 0.75
    assert model.interval(q, "P(c = 0)") is model.interval(q, "λ(d = 0)") is None
    assert model.interval(q, "P(a = 0, b = 0)") == (0, 0.5)
    q = model.uniform()
    q[model.index("P(c = 0)")] = 1.5
    assert np.isnan(model.region(q, "P(a = 0)", "P(b = 0)").low).all()
