"""p-values against simulation and exact distributions, and what a test says of itself."""

import csv
import io
import json

import numpy as np
import pytest
from scipy import stats

import admg
from admg.discrete import Counts, deviance_test
from distributions import count_frame, latent_joint

A_AND_B = admg.Independence(frozenset("a"), frozenset("b"))


def counts_of(table):
    """Of variables a, b, …, with an axis for each."""
    table = np.asarray(table)
    names, seen = "abcdefghij"[: table.ndim], np.nonzero(table)
    levels = {v: tuple(map(str, range(k))) for v, k in zip(names, table.shape, strict=True)}
    codes = dict(zip(names, np.array(seen, np.int16), strict=True))
    return Counts(levels, codes, table[seen].astype(float))


def samples(joint, n, runs):
    tables = np.random.default_rng(0).multinomial(n, joint.ravel(), runs)
    return [counts_of(table.reshape(joint.shape)) for table in tables]


def uniform(*shape):
    return np.full(shape, 1 / np.prod(shape))


def fitted(text, counts, model="ordinary"):
    return admg.fit(admg.parse(f"dag {{ {text} }}"), counts, model=model)


def fit_of(text):
    return lambda counts, **options: deviance_test(fitted(text, counts), **options)


def ratio_of(smaller, larger, model="ordinary"):
    return lambda counts, **options: admg.likelihood_ratio_test(
        fitted(smaller, counts, model), fitted(larger, counts, model), **options
    )


def a_and_b_given(c):
    statement = admg.Independence(*map(frozenset, ("a", "b", c)))
    return lambda counts, **options: admg.independence_test(counts, statement, **options)


def rejected(p_values):
    return np.mean([p <= 0.05 for p in p_values])


@pytest.mark.parametrize(
    ("test", "joint", "n"),
    [
        (fit_of("a b c d e"), uniform(*[5] * 5), 22_000),
        (fit_of("a b c d e f g h i j"), uniform(*[2] * 10), 5_000),
        (fit_of("a <-> b; c <-> d"), uniform(4, 4, 4, 4), 700),
        (a_and_b_given("cd"), uniform(4, 4, 4, 4), 500),
        (ratio_of("a; b -> c", "a -> b -> c <- a"), uniform(7, 7, 7), 900),
    ],
)
def test_a_true_model_keeps_the_level_that_plain_chi_square_loses(test, joint, n):
    tests = [test(counts) for counts in samples(joint, n, 150)]
    assert 0.02 <= rejected(t.p_value for t in tests) <= 0.09
    assert rejected(t.plain_p_value for t in tests) > 0.15


@pytest.mark.parametrize("test", [fit_of("a b c d"), a_and_b_given("cd")])
def test_a_false_model_is_rejected_at_two_cases_to_a_cell(test):
    joint = uniform(4, 4, 4, 4) * (1 + 2 * np.eye(4))[..., None, None]
    assert rejected(test(counts).p_value for counts in samples(joint / joint.sum(), 512, 20)) > 0.8


@pytest.mark.parametrize(
    "test",
    [
        fit_of("a <-> b <-> c <-> d"),
        a_and_b_given("cd"),
        ratio_of("a b c d", "a <-> b <-> c; d"),
        ratio_of("a b c d", "a -> b; c -> d"),
    ],
)
def test_on_a_full_table_the_correction_vanishes(test):
    found = test(*samples(uniform(2, 3, 2, 2), 10**6, 1))
    assert found.plain_p_value == pytest.approx(stats.chi2.sf(found.statistic, found.df))
    assert found.p_value == pytest.approx(found.plain_p_value, abs=1e-3)


def test_a_model_of_one_independence_has_the_p_value_of_that_independence():
    (counts,) = samples(uniform(3, 3, 3, 3), 200, 1)
    verma = fitted("a -> c -> b -> d; c <-> d", counts)
    assert verma.p_value is not None
    assert verma.p_value == pytest.approx(a_and_b_given("c")(counts).p_value)


def test_rare_cells_do_not_matter_where_only_full_margins_are_constrained():
    """The cycle says a ⊥ c and b ⊥ d, and leaves all else free."""
    pair = np.array([[0.7, 0.05], [0.05, 0.2]])
    joint = np.multiply.outer(pair, pair)
    fits = [fitted("a <-> b <-> c <-> d <-> a", counts) for counts in samples(joint, 800, 5)]
    assert all(fit.fitted["expected"].min() < 3 for fit in fits)
    for fit in fits:
        assert fit.p_value == pytest.approx(stats.chi2.sf(fit.deviance, 2), abs=0.05)


SPARSE = counts_of([[[4, 0], [1, 0]], [[0, 1], [1, 3]]])
TESTS = [fit_of("a b c"), a_and_b_given("c"), ratio_of("a b c", "a -> b -> c")]


@pytest.mark.parametrize("test", TESTS)
def test_a_sparse_table_has_no_p_value_until_it_is_bootstrapped(test):
    plain, resampled = test(SPARSE), test(SPARSE, bootstrap=19)
    assert plain.p_value is None
    assert "A bootstrap can give one" in plain.notes[-1]
    assert resampled.p_value in [k / 20 for k in range(1, 21)]
    assert (resampled.replicates, resampled.plain_p_value) == (19, plain.plain_p_value)
    assert not any("no p-value" in note for note in resampled.notes)


def test_shuffling_a_two_way_table_gives_the_exact_conditional_p_value():
    def g2(x):
        table = [[x, 7 - x], [6 - x, 2 + x]]
        return stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")[0]

    exact = sum(stats.hypergeom.pmf(x, 15, 7, 6) for x in range(7) if g2(x) >= g2(5))
    test = admg.independence_test(counts_of([[5, 2], [1, 7]]), A_AND_B, bootstrap=2000)
    assert test.p_value == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize("test", [TESTS[0], TESTS[2]])
def test_on_a_full_table_the_bootstrap_agrees_with_chi_square(test):
    found = test(*samples(uniform(2, 2, 2), 5000, 1), bootstrap=100)
    assert found.p_value == pytest.approx(stats.chi2.sf(found.statistic, found.df), abs=0.12)


@pytest.mark.parametrize("test", TESTS)
def test_a_bootstrap_repeats_with_its_seed_reports_progress_and_can_be_stopped(test):
    (counts,), steps = samples(uniform(3, 3, 3), 40, 1), []
    first = test(counts, bootstrap=15, seed=1, progress=lambda *step: steps.append(step))
    assert steps == [(done, 15) for done in range(16)]
    assert first == test(counts, bootstrap=15, seed=1)
    assert any(first != test(counts, bootstrap=15, seed=seed) for seed in range(2, 6))
    steps.clear()
    with pytest.raises(admg.Cancelled):
        test(counts, bootstrap=99, progress=lambda *s: steps.append(s), stop=lambda: len(steps) > 3)
    assert steps[-1] == (3, 99)


@pytest.mark.parametrize("options", [{"bootstrap": -1}, {"bootstrap": True}, {"seed": 0.5}])
def test_replicates_and_seeds_are_whole_numbers(options):
    with pytest.raises(admg.AdmgError, match="whole number"):
        admg.independence_test(SPARSE, A_AND_B, **options)


def test_a_bootstrap_does_not_mind_that_the_fits_order_the_levels_differently():
    smaller, larger = admg.parse("a; b; c; d"), admg.parse("a -> b; c -> d")
    frame = count_frame(smaller, np.arange(16).reshape(2, 2, 2, 2) % 5 + 3)
    tests = [
        admg.likelihood_ratio_test(
            admg.fit(smaller, frame), admg.fit(larger, frame, levels={"a": order}), bootstrap=19
        )
        for order in (["0", "1"], ["1", "0"])
    ]
    assert tests[0].p_value == tests[1].p_value


def test_a_table_too_large_to_list_is_bootstrapped_case_by_case():
    apart = admg.Graph([f"v{i}" for i in range(18)])
    copies = np.array([0, 1], np.int16)  # all variables are equal in every case
    levels = dict.fromkeys(apart.vertices, ("0", "1"))
    fit = admg.fit(apart, Counts(levels, dict.fromkeys(levels, copies), np.full(2, 100.0)))
    assert fit.p_value is None
    assert deviance_test(fit, bootstrap=19).p_value == 1 / 20


def test_a_fit_takes_a_bootstrap_of_its_own_deviance_into_its_exports():
    fit = fitted("a b c", SPARSE)
    test = deviance_test(fit, bootstrap=19)
    document = json.loads(fit.with_test(test).to_json())
    assert (document["p_value"], document["replicates"]) == (test.p_value, 19)
    assert fit.p_value is None
    with pytest.raises(admg.AdmgError, match="no test of this fit"):
        fitted("a -> b; c", SPARSE).with_test(test)


def test_models_that_are_not_nested_are_refused_with_an_independence():
    (counts,) = samples(uniform(2, 2, 2, 2), 500, 1)
    with pytest.raises(admg.AdmgError, match=r"first model is no submodel.* implies a ⊥ d"):
        ratio_of("a -> d; b; c", "a -> b -> c; d")(counts)
    assert ratio_of("b -> a; c; d", "a -> b -> c; d")(counts).df == 1


def test_the_mcdn_of_a_subgraph_may_be_no_submodel():
    counts = counts_of(np.multiply.outer([[90, 10], [10, 90]], [1, 1]))
    pair, chain = (fitted(text, counts, "mcdn") for text in ("a <-> b; c", "a <-> b <-> c"))
    assert pair.loglik > chain.loglik + 1
    with pytest.raises(admg.AdmgError, match=r"no submodel.* differ in the district \{a, b, c\}"):
        admg.likelihood_ratio_test(pair, chain)
    assert admg.likelihood_ratio_test(fitted("a b c", counts), chain).df == 2
    assert admg.likelihood_ratio_test(chain, fitted("a <-> b <-> c", counts)).df == 1


@pytest.mark.parametrize(
    ("text", "model", "words", "hidden"),
    [
        ("a -> b -> c", "ordinary", "tests the graph's independences.", False),
        ("a -> b -> c; b <-> c", "ordinary", "nothing was tested", True),
        ("a <-> b <-> c", "mcdn", "independences, and the MCDN's copula form", True),
        ("a <-> b <-> c <-> a", "mcdn", "only the MCDN's copula form", True),
    ],
)
def test_a_fit_says_what_was_tested(text, model, words, hidden):
    fit = fitted(text, *samples(uniform(2, 2, 2), 500, 1), model)
    assert words in fit.tested
    assert ("instrument's inequality" in fit.tested) == hidden


@pytest.mark.parametrize("model", ["ordinary", "mcdn"])
def test_every_export_names_the_graph_and_the_model(model):
    g = admg.parse("a -> b <-> c")
    fit = admg.fit(g, count_frame(g, (1000 * latent_joint(g)).round()), model=model)
    tables = [next(csv.DictReader(io.StringIO(fit.to_csv(t)))) for t in ("estimates", "fitted")]
    summary = dict(csv.reader(io.StringIO(fit.to_csv("summary"))))
    for record in (*tables, summary, json.loads(fit.to_json())):
        assert (admg.parse(record["graph"]), record["model"]) == (g, model)
    assert str(g) in str(fit)
    assert all("Graph" in text and model in text for text in (str(fit), fit.to_latex()))
