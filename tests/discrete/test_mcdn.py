"""Silva, Blundell and Teh (2011), with its appendix."""

import pickle
from itertools import combinations
from math import prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import admg
import literal
from admg import CopulaNetwork
from admg.discrete import (
    CdfFactor,
    copula_factors,
    copula_parameter_count,
    inclusion_exclusion,
    joint_from_cdfs,
    product_factors,
    with_copies,
)
from admg.discrete.models.mcdn.constraints import extra_constraints
from distributions import (
    count_frame,
    dependence,
    differences,
    latent_joint,
    probability,
    small_graphs,
)
from graphs import SBT_2A, SBT_3A

few = settings(max_examples=30)


def product_joint(g):
    random, factors = np.random.default_rng(0), []
    for factor in product_factors(g):
        own, above = ([g.levels[v] for v in part] for part in (factor.arguments, factor.given))
        values = random.dirichlet(np.ones(prod(own)), above).reshape(above + own)
        for axis in range(len(above), values.ndim):
            values = values.cumsum(axis)
        factors.append((factor, values))
    return joint_from_cdfs(g, factors)


def copula_joint(g):
    model = CopulaNetwork(g)
    return model.joint(model.random(0))


@pytest.mark.parametrize(
    ("margin", "factors"),
    [
        ("14", ["1|", "4|"]),
        ("134", ["34|1", "1|"]),
        ("124", ["12|4", "4|"]),
        ("1234", ["12|4", "34|1"]),
        ("13", ["3|1", "1|"]),
        ("24", ["2|4", "4|"]),
    ],
)
def test_the_factorizations_15(margin, factors):
    factors = [tuple(map(frozenset, factor.split("|"))) for factor in factors]
    heads = admg.partition(SBT_2A, set(margin))
    assert {(head, admg.tail(SBT_2A, head)) for head in heads} == set(factors)
    for joint in (product_joint(SBT_2A), copula_joint(SBT_2A)):
        parts = (probability(SBT_2A, joint, *(dict.fromkeys(s, 0) for s in f)) for f in factors)
        assert prod(parts) == pytest.approx(probability(SBT_2A, joint, dict.fromkeys(margin, 0)))


def test_both_expansions_of_the_appendix_agree():
    cell, network, complete = (
        {"1": 0, "2": 1, "3": 1, "4": 0},
        CopulaNetwork(SBT_2A),
        admg.Parametrization(SBT_2A),
    )
    values = network.random(0)
    joint = network.joint(values)
    sums = [list(inclusion_exclusion(SBT_2A, cell, d)) for d in admg.districts(SBT_2A)]
    assert [[(t.sign, t.upper, t.given) for t in terms] for terms in sums] == [
        [(1, {"1": 0, "2": 1}, {"4": 0}), (-1, {"1": 0, "2": 0}, {"4": 0})],
        [(1, {"3": 1, "4": 0}, {"1": 0}), (-1, {"3": 0, "4": 0}, {"1": 0})],
    ]
    terms = list(complete.terms(complete.from_joint(joint), cell))
    assert {(t.sign, frozenset("".join(p.head) for p in t.parameters)) for t in terms} == {
        (1, frozenset({"1", "4"})),
        (-1, frozenset({"34", "1"})),
        (-1, frozenset({"12", "4"})),
        (1, frozenset({"12", "34"})),
    }
    by_cdfs = prod(sum(t.sign * network.cdf(values, t) for t in terms) for terms in sums)
    assert by_cdfs == pytest.approx(sum(term.value for term in terms))
    assert by_cdfs == pytest.approx(probability(SBT_2A, joint, cell))


def test_figure_3_has_the_factors_of_the_appendix_and_12_parameters_against_23():
    assert set(map(str, product_factors(SBT_3A))) == {
        *("F(1 | 2)", "F(3 | 5)", "F(2 | 4)"),
        *("F(1, 3)", "F(2, 3)", "F(3, 4)", "F(4, 5)"),
    }
    assert [factor.shares for factor in copula_factors(SBT_3A)] == [(1, 3), (1, 3), (3, 2), (2, 1)]
    assert (copula_parameter_count(SBT_3A), admg.parameter_count(SBT_3A)) == (12, 23)
    assert CopulaNetwork(SBT_3A).dimension == 12


def test_only_the_product_form_has_the_extra_constraint():
    def odds_ratio(joint):
        square = joint[tuple(slice(None) if v in "15" else 0 for v in SBT_3A.vertices)]
        return square[0, 0] * square[1, 1] / (square[0, 1] * square[1, 0])

    assert odds_ratio(product_joint(SBT_3A)) == pytest.approx(1)
    assert abs(odds_ratio(copula_joint(SBT_3A)) - 1) > 1e-3
    assert abs(odds_ratio(latent_joint(SBT_3A)) - 1) > 1e-3


@few
@given(small_graphs(least=3))
def test_each_extra_constraint_holds_in_the_product_form(g):
    joint = product_joint(g)
    for pair in extra_constraints(g):
        square = joint[tuple(slice(None) if v in pair else 0 for v in g.vertices)]
        assert square * square.sum() == pytest.approx(np.outer(square.sum(1), square.sum(0)))
        assert not literal.m_separated(g, {pair[0]}, {pair[1]}, set(g.vertices) - set(pair))


@few
@given(small_graphs(least=2))
@pytest.mark.parametrize("form", [product_joint, copula_joint])
def test_a_network_is_a_distribution_in_the_complete_model(form, g):
    joint = form(g)
    assert joint.min() > 0
    assert joint.sum() == pytest.approx(1)
    for a, b in combinations(g.vertices, 2):
        for c in literal.separators(g, {a}, {b}):
            assert dependence(g, joint, {a}, {b}, c) < 1e-9
    assert admg.fit(g, count_frame(g, 1000 * joint), counts="count").deviance < 1e-5


@few
@given(small_graphs(least=2))
def test_the_fit_recovers_known_parameters_from_an_exact_table(g):
    model = CopulaNetwork(g)
    values = model.random(3)
    fit = admg.fit(g, count_frame(g, 1e5 * model.joint(values)), counts="count", model="mcdn")
    estimates = fit.estimates["estimate"].to_numpy()
    known = ~np.isnan(estimates)
    assert fit.deviance < 1e-5
    assert estimates[known] == pytest.approx(values[known], abs=1e-3)
    assert fit.parameter_count == copula_parameter_count(g)
    jacobian = differences(model.joint, values)
    assert np.allclose(model.jacobian(values), jacobian, atol=1e-7)
    assert fit.dimension == np.linalg.matrix_rank(jacobian, tol=1e-8)
    assert known.all() == (fit.dimension == fit.parameter_count)


@pytest.mark.parametrize("theta", [-8, 0.5, 12])
def test_the_copula_is_franks_as_statsmodels_has_it(theta):
    from statsmodels.distributions.copula.api import FrankCopula

    joint = CopulaNetwork(admg.parse("a <-> b")).joint([0.3, 0.6, theta])
    assert joint[0, 0] == pytest.approx(FrankCopula(theta).cdf(np.array([0.3, 0.6])))


def test_a_bow_is_counted_by_its_rank():
    g = admg.parse("a -> b; a <-> b")
    fit = admg.fit(g, count_frame(g, [20, 10, 5, 15]), model="mcdn")
    assert (fit.parameter_count, fit.dimension, fit.df) == (4, 3, 0)
    assert any("not identifiable" in note for note in fit.notes)


def test_the_order_of_levels_matters_and_can_be_set():
    g = admg.parse("dag { a [levels=3]; a <-> b }")
    frame = count_frame(g, 1000 * CopulaNetwork(g).joint([0.3, 0.6, 0.5, 6]))
    frame["a"] = frame["a"].map({0: "low", 1: "mid", 2: "high"})
    ordered = {"a": ["low", "mid", "high"]}
    assert admg.fit(g, frame, "count", "mcdn", levels=ordered).deviance < 1e-6
    wrong = {"a": ["high", "low", "mid"]}
    assert admg.fit(g, frame, "count", "mcdn", levels=wrong).deviance > 10


GRADES = ["low", "mid", "high"]
PAIR = admg.parse("a <-> b")


def graded(names=GRADES):
    g = admg.parse("dag { a [levels=3]; a <-> b }")
    frame = count_frame(g, np.round(1e5 * CopulaNetwork(g).joint([0.3, 0.6, 0.5, 6])))
    return frame.assign(a=frame["a"].map(dict(enumerate(names))))


@pytest.mark.parametrize(
    "data",
    [
        graded(),
        graded().astype({"a": "category"}),
        graded(["low", "Mid", "high"]).astype({"a": "category"}),
        admg.read_table(graded().to_csv().encode()),
        pickle.loads(pickle.dumps(admg.tabulate(PAIR, graded()))),
    ],
)
def test_three_text_levels_need_an_order(data):
    with pytest.raises(admg.OrderNeeded, match='none was given for "a"') as refusal:
        admg.fit(PAIR, data, model="mcdn")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert str(copy) == str(refusal.value)
    assert {v: sorted(map(str.lower, k)) for v, k in copy.levels.items()} == {"a": sorted(GRADES)}
    assert admg.fit(PAIR, data).df == 0


@pytest.mark.parametrize(
    "data",
    [
        graded().astype({"a": pd.CategoricalDtype(GRADES)}),
        graded("xyz").astype({"a": pd.CategoricalDtype(list("xyz"), ordered=True)}),
        graded(["2", "9", "10"]),
        graded(["2", "9", "10"]).astype({"a": "category"}),
        admg.tabulate(PAIR, graded(), levels={"a": GRADES}),
    ],
)
def test_an_order_comes_from_levels_or_categories_or_numbers(data):
    assert admg.fit(PAIR, data, model="mcdn").deviance < 1e-3


def test_simulated_levels_have_their_order_even_if_it_is_alphabetical():
    g, levels = admg.parse("dag { a [levels=3]; a <-> b }"), ("mild", "moderate", "severe")
    cases = CopulaNetwork(g, {"a": levels}).simulate([0.3, 0.6, 0.5, 6], 500, seed=1)
    assert admg.fit(g, cases, model="mcdn").counts.levels["a"] == levels


def test_a_vertex_with_no_bidirected_edge_needs_an_order_only_for_the_ranking():
    g = admg.parse("b -> a")
    fit = admg.fit(g, graded(), model="mcdn")
    assert fit.deviance < 1e-6
    with pytest.raises(admg.OrderNeeded):
        admg.rank_edge_changes(fit)
    assert admg.rank_edge_changes(admg.fit(g, graded())).tried


@pytest.mark.parametrize(
    ("text", "v", "matters"),
    [("a<->b<->c", "a", False), ("a<->b<->c", "b", True), ("a<->b<->c<->a", "a", True)],
)
def test_a_note_gives_the_order_of_two_levels_just_where_it_changes_the_fit(text, v, matters):
    g = admg.parse(text)
    model = CopulaNetwork(g)
    frame = count_frame(g, np.round(1e4 * model.joint([0.4, 0.5, 0.6, 5, 5][: model.size])))
    frame[v] = frame[v].map({0: "no", 1: "yes"})
    fit = admg.fit(g, frame, model="mcdn")
    reverse = admg.fit(g, frame, model="mcdn", levels={v: ["yes", "no"]})
    assert (abs(fit.deviance - reverse.deviance) > 0.01) == matters
    assert any(f'no < yes for "{v}"' in n and "alphabetical" in n for n in fit.notes) == matters
    assert any(f'yes < no for "{v}"' in note for note in reverse.notes) == matters


def test_the_network_of_a_subgraph_need_not_be_within_that_of_the_graph():
    smaller, larger = admg.parse("a <-> b; c"), admg.parse("a <-> b <-> c")
    frame = count_frame(smaller, 1e4 * CopulaNetwork(smaller).joint([0.5, 0.5, 20, 0.5]))
    assert admg.fit(smaller, frame, "count", "mcdn").deviance < 1e-4
    assert admg.fit(larger, frame, "count", "mcdn").deviance > 100


def test_a_larger_clique_cannot_have_negative_dependence():
    g = admg.parse("a <-> b <-> c <-> a")
    fit = admg.fit(g, count_frame(g, [5, 30, 30, 30, 30, 30, 30, 5]), model="mcdn")
    assert fit.loglik == pytest.approx(
        admg.fit(admg.Graph(g.vertices), fit.counts).loglik, abs=1e-5
    )
    assert fit.estimates["note"].iloc[-1] == "on the boundary"
    assert not fit.parametrization.is_valid([0.5, 0.5, 0.5, -0.1])


def test_copies_take_every_parent_out_of_its_district():
    copied, copies = with_copies(admg.parse('a -> b -> "a*"; a <-> b'))
    assert copies == {"a": "a**", "b": "b*"}
    assert set(copied.directed) == {("a", "a**"), ("a**", "b"), ("b", "b*"), ("b*", "a*")}
    assert not any(d & admg.parents(copied, d) for d in admg.districts(copied))


@pytest.mark.parametrize(
    ("factor", "values", "message"),
    [
        (CdfFactor(("a", "c")), [[0.2, 0.5], [0.5, 1]], "joins in every pair"),
        (CdfFactor(("c",), ("a",)), [[0.2, 1], [0.5, 1]], "lack as parents"),
        (CdfFactor(("b", "c")), [[0.6, 0.5], [0.5, 1]], "not a CDF"),
        (CdfFactor(("b", "c"), ("a",)), [[[0.2, 0.5], [0.5, 1]], [[0.2, 0.5], [0.6, 1]]], "margin"),
        (CdfFactor(("b", "c")), [[0.2, 0.5], [0.5, 1]], "No factor has {a}"),
    ],
)
def test_factors_that_would_break_the_markov_property_are_refused(factor, values, message):
    with pytest.raises(admg.AdmgError, match=message):
        joint_from_cdfs(admg.parse("a -> b <-> c"), [(factor, values)])


@pytest.mark.parametrize(
    "work", [CopulaNetwork, with_copies, product_factors, copula_parameter_count]
)
def test_an_undirected_edge_is_refused_by_name(work):
    with pytest.raises(admg.AdmgError, match='"a -- b"'):
        work(admg.Graph(directed=[("b", "c")], undirected=[("a", "b")]))
