"""Maximum likelihood, against closed forms and other implementations."""

import pickle
from contextlib import suppress
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings, strategies as st
from scipy import optimize, stats

import admg
from admg.structure.equivalents import changes_between
from distributions import chain, count_frame, differences, latent_joint, small_graphs
from graphs import FIGURE_1A, FIGURE_2B, VERMA


def sample(g, n, seed=0, concentration=None):
    """Counts from the model, or with a concentration, from some distribution outside it."""
    random, p = np.random.default_rng(seed), latent_joint(g, seed).ravel()
    if concentration:
        p = random.dirichlet(np.full(len(p), concentration))
    return count_frame(g, random.multinomial(n, p))


@settings(max_examples=60)
@given(small_graphs(summary=True))
def test_an_exact_table_from_a_latent_variable_model_has_deviance_zero(g):
    joint = latent_joint(g)
    fit = admg.fit(g, count_frame(g, 1000 * joint), counts="count")
    assert fit.converged
    assert abs(fit.loglik - 1000 * (joint * np.log(joint)).sum()) < 1e-6
    assert fit.df == joint.size - 1 - admg.parameter_count(g)
    assert fit.fitted["expected"].to_numpy() == pytest.approx(1000 * joint.ravel(), abs=1e-4)


@settings(max_examples=40)
@given(small_graphs(least=3, most=4, summary=True))
def test_on_a_sparse_table_the_likelihood_is_that_of_a_distribution_in_the_model(g):
    frame = sample(g, 30, concentration=0.3)
    fit = admg.fit(g, frame)
    joint = fit.parametrization.joint(fit.values).ravel()
    seen = frame["count"].to_numpy() > 0
    assert fit.converged
    assert joint.min() > -1e-12
    assert fit.loglik == pytest.approx(frame["count"][seen] @ np.log(joint[seen]), abs=1e-7)


@pytest.mark.parametrize("g", [FIGURE_1A, VERMA, chain(4), admg.parse("a<->b<->c<->d<->a")])
@pytest.mark.parametrize(("n", "concentration"), [(2000, 2), (40, 0.5)])
def test_a_general_optimizer_ends_at_the_same_height(g, n, concentration):
    frame, model = sample(g, n, 3, concentration), admg.Parametrization(g)
    counts = frame["count"].to_numpy()
    other = optimize.minimize(
        lambda q: -counts @ np.log(np.maximum(model.joint(q).ravel(), 1e-12)) / n,
        model.uniform(),
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda q: model.joint(q).ravel() - 1e-10},
        options={"ftol": 1e-13, "maxiter": 500},
    )
    assert -1e-5 < admg.fit(g, frame).loglik + n * other.fun < 1e-3


@pytest.mark.parametrize("model", ["ordinary", "mcdn"])
@pytest.mark.parametrize("g", [FIGURE_1A, FIGURE_2B, VERMA])
def test_standard_errors_invert_the_expected_information_of_the_joint_table(g, model):
    truth = admg.CopulaNetwork(g)
    counts = np.random.default_rng(0).multinomial(50_000, truth.joint(truth.random(0)).ravel())
    fit = admg.fit(g, count_frame(g, counts), model=model)
    joint = fit.parametrization.joint
    jacobian = differences(joint, fit.values)
    information = fit.n * (jacobian.T / joint(fit.values).ravel()) @ jacobian
    expected = np.sqrt(np.linalg.inv(information).diagonal())
    assert fit.estimates["std_error"].to_numpy() == pytest.approx(expected, rel=1e-5)


def test_independence_has_the_textbook_figures():
    table = [[30, 10, 5], [12, 25, 18]]
    g = admg.Graph(["a", "b"], levels={"b": 3})
    fit = admg.fit(admg.Graph(["a", "b"]), count_frame(g, table))
    other = stats.chi2_contingency(table, lambda_="log-likelihood")
    test = admg.independence_test(fit.counts, admg.Independence(frozenset("a"), frozenset("b")))
    assert (fit.deviance, fit.plain_p_value, fit.df) == pytest.approx(other[:3])
    assert (test.statistic, test.plain_p_value, test.df) == pytest.approx(other[:3])
    assert (fit.fitted["residual"] ** 2).sum() == pytest.approx(stats.chi2_contingency(table)[0])
    assert (fit.aic, fit.bic) == pytest.approx([k - 2 * fit.loglik for k in (6, 3 * np.log(100))])
    assert fit.estimates["std_error"][0] == pytest.approx(np.sqrt(0.45 * 0.55 / 100))


def test_a_conditional_test_is_the_likelihood_ratio_of_its_two_graphs():
    frame = sample(admg.parse("a -> b -> c <- a"), 500)
    small, large = (admg.fit(admg.parse(t), frame) for t in ("a -> b -> c", "a -> b -> c <- a"))
    test = admg.independence_test(small.counts, admg.Independence(*map(frozenset, "acb")))
    ratio = admg.likelihood_ratio_test(small, large)
    assert (ratio.statistic, ratio.df) == (pytest.approx(test.statistic), test.df)
    assert test.df == 2
    shuffled = admg.fit(large.graph, frame[::-1], levels={"a": ["1", "0"]})
    assert admg.likelihood_ratio_test(small, shuffled).statistic == pytest.approx(test.statistic)
    with pytest.raises(admg.AdmgError, match="same rows"):
        admg.likelihood_ratio_test(small, admg.fit(large.graph, frame[1:]))
    with pytest.raises(admg.AdmgError, match="not within"):
        admg.likelihood_ratio_test(large, small)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("ab bc cd ad", None),
        ("ab bc ac cd", None),
        ("ab bc cd ad", [0, 0, 0, 0, 4, 1, 3, 2, 5, 2, 1, 1, 7, 2, 6, 3]),
        ("ab bc cd ad", [1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1]),
    ],
)
@pytest.mark.filterwarnings("ignore:Perfect separation")
def test_an_undirected_fit_is_the_log_linear_fit_of_statsmodels(text, counts):
    import statsmodels.api as sm

    g = admg.Graph(undirected=map(tuple, text.split()))
    frame = count_frame(g, counts) if counts else sample(g, 800, concentration=4)
    complete = [
        list(s)
        for k in range(1, 4)
        for s in combinations(g.vertices, k)
        if all(g.edges_between(*pair) for pair in combinations(s, 2))
    ]
    design = np.column_stack([np.ones(16), *((frame[s] == 0).all(axis=1) for s in complete)])
    other = sm.GLM(frame["count"].to_numpy(), design, family=sm.families.Poisson()).fit()
    fit = admg.fit(g, frame)
    assert (fit.deviance, fit.df) == pytest.approx((other.deviance, other.df_resid), abs=1e-5)
    assert fit.converged
    assert fit.irregular == bool(counts)
    if not counts:
        assert fit.estimates["estimate"].to_numpy() == pytest.approx(other.params[1:], abs=1e-6)
        assert fit.estimates["std_error"].to_numpy() == pytest.approx(other.bse[1:], rel=1e-4)


def test_an_unseen_tail_gives_no_number_and_a_zero_gives_no_error():
    g = admg.parse("a -> c <- b")
    fit = admg.fit(g, count_frame(g, [5, 0, 5, 0, 9, 3, 0, 1]))
    rows = fit.estimates.set_index("parameter")
    assert rows.loc["P(c = 0 | a = 0, b = 1)", "note"] == "not estimable"
    assert rows.loc["P(c = 0 | a = 0, b = 1)", ["estimate", "std_error"]].isna().all()
    assert rows.loc["P(c = 0 | a = 1, b = 0)", "estimate"] == 1
    assert np.isnan(rows.loc["P(c = 0 | a = 1, b = 0)", "std_error"])
    for words in ("1 parameter is not estimable", "boundary in the district {c}", "too sparse"):
        assert any(words in note for note in fit.notes)
    assert len(admg.fit(g, sample(g, 5000)).notes) == 1


def test_sparse_and_dense_algebra_agree_on_a_district_with_many_parents(monkeypatch):
    g = admg.parse("{a b c} -> x <-> y <- {d e}; y <-> z <- {f g}")
    frame = sample(g, 100_000)
    monkeypatch.setattr("admg.discrete.models.ordinary.mobius.SPARSE_FROM", 0)
    sparse = admg.fit(g, frame).ready()
    monkeypatch.setattr("admg.discrete.models.ordinary.mobius.SPARSE_FROM", np.inf)
    dense = admg.fit(g, frame).ready()
    assert sparse.loglik == pytest.approx(dense.loglik, abs=1e-6)
    pd.testing.assert_frame_equal(sparse.estimates, dense.estimates, atol=1e-5)


@settings(max_examples=60)
@given(small_graphs(least=4, most=6))
def test_what_the_cache_gives_after_an_edit_is_what_a_fresh_fit_gives(g):
    counts, cache = admg.tabulate(g, sample(g, 5000, concentration=20)), admg.FitCache()
    admg.fit(g, counts, cache=cache)
    for removed in g.edges[:4]:
        edited = admg.Graph(g.vertices, edges=set(g.edges) - {removed})
        cached = admg.fit(edited, counts, cache=cache)
        assert np.array_equal(cached.values, admg.fit(edited, counts).values)


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("admg.discrete.numerics.newton.MAX_STEPS", 2)
    fit = admg.fit(chain(4), sample(chain(4), 100, concentration=0.3))
    assert not fit.converged
    assert "did not converge" in str(fit)


def test_an_edit_refits_just_the_districts_that_it_affects():
    before = admg.parse("1 -> 2; 3 -> 4; 2 <-> 4; 5 <-> 6 <-> 7")
    after = admg.parse("1 -> 2 -> 3 -> 4; 2 <-> 4; 5 <-> 6 <-> 7")
    frame, cache = sample(after, 3000), admg.FitCache()
    assert len(admg.fit(before, frame, cache=cache).refitted) == 4
    fit = admg.fit(after, frame, cache=pickle.loads(pickle.dumps(cache)))
    assert set(fit.refitted) == {frozenset("3"), frozenset("24")}
    assert fit.values == pytest.approx(admg.fit(after, frame).values)
    assert admg.fit(before, frame, cache=cache).refitted == ()
    assert len(admg.fit(before, sample(after, 3000, seed=1), cache=cache).refitted) == 4
    assert str(pickle.loads(pickle.dumps(fit))) == str(fit)


def test_the_ranking_finds_a_missing_edge_and_states_the_bic_of_each_change():
    truth = admg.parse("a -> b <-> c <- d")
    network = admg.CopulaNetwork(truth)
    frame = network.simulate([0.4, 0.2, 0.7, 0.8, 0.3, 5, 0.5], 20_000, seed=0)
    fit = admg.fit(admg.parse("a -> b; c <- d"), frame)
    changes = admg.rank_edge_changes(fit, limit=None).changes
    assert changes[0].applied_to(fit.graph) == truth
    assert [change.bic for change in changes] == pytest.approx(
        sorted(admg.fit(change.applied_to(fit.graph), frame).bic for change in changes)
    )
    assert admg.rank_edge_changes(admg.fit(truth, frame)).changes == ()
    with pytest.raises(admg.Cancelled):
        admg.rank_edge_changes(fit, stop=lambda: True)


@settings(max_examples=15)
@given(small_graphs(least=3, most=5, summary=True), st.just("ordinary"))
@example(admg.parse("a -> b; c"), "mcdn")
def test_the_ranking_is_that_of_fitting_every_change(g, model):
    counts, cache = admg.tabulate(g, sample(g, 400, concentration=4)), admg.FitCache()
    fit, gains = admg.fit(g, counts, model=model), []
    for change in (c for pair in combinations(g.vertices, 2) for c in changes_between(g, *pair)):
        with suppress(admg.AdmgError):
            other = admg.fit(change.applied_to(g), counts, model=model, cache=cache)
            gains.append(fit.bic - other.bic)
    expected = sorted((gain for gain in gains if gain > 1e-4), reverse=True)
    for limit in (2, None):
        ranking = admg.rank_edge_changes(fit, limit, cache=cache)
        found = [change.improvement for change in ranking.changes]
        assert (found, ranking.tried) == (pytest.approx(expected[:limit], abs=2e-4), len(gains))


def test_a_hundred_variables_in_small_districts_need_no_joint_table():
    g = admg.parse(";".join(f"a{i} <-> b{i}; a{i} -> b{i + 1}" for i in range(50)))
    model, steps = admg.Parametrization(g), []
    q = model.random(0)
    fit = admg.fit(g, model.simulate(q, 4000, 0), progress=lambda *done: steps.append(done))
    z = (fit.estimates["estimate"] - q) / fit.estimates["std_error"]
    assert 0.75 < z.std() < 1.25
    assert fit.df == 2**101 - 1 - admg.parameter_count(g)
    assert len(fit.fitted) == 4000
    assert steps[-1] == (51, 51)


def test_a_large_district_is_refused_with_its_size_and_work_can_be_stopped():
    frame = pd.DataFrame(np.eye(20, dtype=int), columns=chain(20).vertices)
    with pytest.raises(admg.AdmgError, match=r"220,200,960 entries.* limit is 30,000,000"):
        admg.fit(chain(20), frame)
    calls = iter([False] * 4 + [True])
    with pytest.raises(admg.Cancelled):
        admg.fit(chain(8), frame, stop=lambda: next(calls))
