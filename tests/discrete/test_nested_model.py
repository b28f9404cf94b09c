"""The nested model in numbers, on the margins of random DAGs with hidden variables."""

from random import Random

import numpy as np
import pytest

import admg
import literal
import literal_nested as nested
from distributions import count_frame, differences, latent_joint
from graphs import VERMA
from literal_nested import tangled

NESTED = {"model": "nested"}
WITH_EDGE = admg.parse("1->2 2->3 3->4 2<->4 1->4")


def value(g, joint, formula):
    return admg.evaluate(g, joint, formula).spread(g.vertices)


def fitted(g, joint, n=1e6, model="nested"):
    return admg.fit(g, count_frame(g, n * joint), counts="count", model=model)


@pytest.mark.parametrize("seed", range(40))
def test_each_printed_step_is_what_fixing_gives(seed):
    g, random = tangled(seed, 5 + seed % 3, verma=True), Random(seed)
    joint, left = latent_joint(g, seed), admg.fix(g)
    while left.random:
        left = left.fix(random.choice(sorted(left.fixable)))
    before = joint
    for i, step in enumerate(left.steps(), 1):
        now = admg.fix(g, left.fixed[:i])
        q = nested.kernel(g, joint, now.fixed)
        for equation in (step.kernel, now.kernel(), admg.kernel(g, now.random)):
            assert np.allclose(value(g, joint, equation.right), q)
        if step.summed:
            assert np.allclose(before.sum(g.vertices.index(step.vertex), keepdims=True), q)
        else:
            divisor = step.divisor.right if step.divisor else step.rule.right.denominator
            assert np.allclose(before / value(g, joint, divisor), q)
        for a in now.random:
            b, *given = random.sample([v for v in g.vertices if v != a], random.randint(1, 3))
            own = nested.conditional(g, q, {a}, {b, *given}, now.random)
            # Where it is not m-separated, the conditional depends on b at almost every p.
            constant = np.ptp(own, axis=g.vertices.index(b)).max() < 1e-12
            assert constant == now.is_m_separated(a, b, given)
        before = q


@pytest.mark.parametrize("seed", range(25))
def test_parameters_are_kernels_and_give_the_distribution_back(seed):
    g = tangled(seed, 4 + seed % 3, levels=(2, 2, 2, 3), verma=True)
    joint, model = latent_joint(g, seed), admg.parametrize(g, **NESTED)
    q, kernels, whole = model.from_joint(joint), {}, frozenset(g.vertices)
    for h, s in nested.heads(g).items():
        kernel = nested.kernel(g, joint, admg.fixing_sequence(g, s))
        kernels[h] = nested.conditional(g, kernel, h, s - h, s)
        assert np.allclose(value(g, joint, admg.kernel(g, s, of=h).right), kernels[h])
    for p, found in zip(model.parameters, q, strict=True):
        state = dict(zip(p.head + p.tail, p.head_levels + p.tail_levels, strict=True))
        at = tuple(state.get(v, 0) for v in g.vertices)
        assert found == pytest.approx(kernels[frozenset(p.head)][at])
    product = 1
    for factor in admg.factorization(g, **NESTED).right.factors:
        h, t = (frozenset(x.vertex for x in xs) for xs in (factor.of, factor.given))
        plain = np.allclose(nested.conditional(g, joint, h, t, whole), kernels[h])
        assert plain or factor.name == "q"
        product = product * kernels[h]
    assert np.allclose(product, joint) and np.allclose(model.joint(q), joint)
    last = [k - 1 for k in g.levels.values()]
    assert sum(term.value for term in model.terms(q, last)) == pytest.approx(joint[tuple(last)])
    assert np.linalg.matrix_rank(model.jacobian(q)) == nested.parameter_count(g)
    fit = fitted(g, joint)
    assert (
        fit.converged and fit.deviance < 1e-5 and fit.parameter_count == nested.parameter_count(g)
    )


@pytest.mark.parametrize("seed", range(25))
def test_verma_constraints_hold_in_the_nested_model_and_not_in_the_ordinary(seed):
    g = tangled(seed, 5 + seed % 2, verma=True)
    ordinary, joint = admg.parametrize(g), latent_joint(g, seed)
    outside = ordinary.joint(ordinary.random(seed))
    for c in admg.verma_constraints(g):
        assert admg.constraint_gap(g, joint, c) < 1e-12 < 1e-6 < admg.constraint_gap(g, outside, c)
        left, s = admg.fix(g, c.sequence), c.statement
        assert left.fixed == c.sequence and left.is_m_separated(s.a, s.b, s.given)
        own = nested.conditional(g, nested.kernel(g, joint, c.sequence), s.a, s.given, left.random)
        assert np.allclose(value(g, joint, c.formula), own)
        part = g.subgraph(c.scope)
        margin = ordinary.margin(ordinary.random(seed), part.vertices)
        assert admg.constraint_gap(part, margin, c) == pytest.approx(
            admg.constraint_gap(g, outside, c)
        )


@pytest.mark.parametrize("seed", range(12))
def test_verma_constraints_take_all_the_dimensions_between_the_models(seed):
    g = tangled(seed, 5, verma=True)
    ordinary, constraints = admg.parametrize(g), list(admg.verma_constraints(g))

    def departures(q):
        joint = ordinary.joint(q)
        for c in constraints:
            table = value(g, joint, c.formula)
            yield from (
                table - table.mean(tuple(map(g.vertices.index, c.statement.b)), keepdims=True)
            ).flat

    slopes = differences(
        lambda q: np.fromiter(departures(q), float), ordinary.from_joint(latent_joint(g, seed))
    )
    lost = literal.parameter_count(g) - nested.parameter_count(g)
    assert np.linalg.matrix_rank(slopes, tol=1e-5) == lost


def test_a_constraint_passes_over_states_that_never_occur():
    (constraint,) = admg.verma_constraints(VERMA)
    joint = latent_joint(VERMA)
    joint[0, 0, 0] = 0  # p(x4 | 0, 0, 0) is now undefined, though p(x2 = 0 | x1 = 0) is not 0
    table = admg.evaluate(VERMA, joint, constraint.formula)
    assert table.scope == ("1", "3", "4") and np.isnan(table.values).sum() == 2
    assert admg.constraint_gap(VERMA, joint, constraint) == np.ptp(table.values[:, 1], axis=0).max()
    joint[0, 0] = 0
    assert not np.isnan(admg.evaluate(VERMA, joint, constraint.formula).values).any()


@pytest.mark.parametrize("seed", range(15))
def test_comparison_agrees_with_the_distributions(seed):
    g, random = tangled(seed, 5, verma=True), Random(seed)

    def lies_in(first, second):
        inner, outer = (admg.parametrize(h, **NESTED) for h in (first, second))
        joint = inner.joint(inner.random(7))
        return np.abs(outer.joint(outer.from_joint(joint)) - joint).max() < 1e-13

    changes = list(admg.equivalent_changes(g))
    kept = set(admg.equivalent_changes(g, **NESTED))
    for change in random.sample(changes, min(4, len(changes))):
        other = change.applied_to(g)
        found = admg.compare(g, other, **NESTED)
        assert (not found.only_in_second) == lies_in(g, other)
        assert (not found.only_in_first) == lies_in(other, g)
        assert (found.relation == "equivalent") == (change in kept)
    arid = admg.maximal_arid_graph(g)
    assert lies_in(g, arid) and lies_in(arid, g)
    assert admg.compare(g, arid, **NESTED) == admg.Comparison(None, None, numerical=False)


def test_comparison_names_the_constraint_and_says_when_it_is_numerical_or_out_of_reach():
    assert str(admg.compare(VERMA, WITH_EDGE, **NESTED)).splitlines() == [
        "The first model is a submodel of the second.",
        "Only the first implies that Σ_{x2} p(x4 | x1, x2, x3) p(x2 | x1) does not depend on x1.",
        "The verdict is numerical: constraints were tried on random distributions.",
    ]
    wide = [g.with_levels(dict.fromkeys("1234", 100)) for g in (VERMA, WITH_EDGE)]
    with pytest.raises(admg.AdmgError, match="out of reach"):
        admg.compare(*wide, **NESTED)


def test_data_decide_between_graphs_with_the_same_independences():
    for truth, rejected in ((VERMA, False), (WITH_EDGE, True)):
        model = admg.parametrize(truth, **NESTED)
        cases = model.simulate(model.random(1), 20_000, seed=1)
        smaller, larger = admg.fit(VERMA, cases, **NESTED), admg.fit(VERMA, cases)
        test = admg.likelihood_ratio_test(smaller, larger)
        assert test.df == 2 and (test.p_value < 0.01) == rejected
        assert test.p_value == pytest.approx(test.plain_p_value, abs=0.01)
    assert "and its Verma constraints" in smaller.tested and "or Verma" not in smaller.tested
    freed = admg.fit(WITH_EDGE, cases, **NESTED)
    assert "Verma" not in freed.tested and freed.loglik == pytest.approx(larger.loglik)
    assert admg.likelihood_ratio_test(smaller, freed).df == 2
    assert admg.likelihood_ratio_test(larger, freed).df == 0
    for outside in (larger, freed):
        with pytest.raises(admg.AdmgError, match="does not depend on x1"):
            admg.likelihood_ratio_test(outside, smaller)
    best = admg.rank_edge_changes(smaller).changes[0]
    assert best.bic == pytest.approx(admg.fit(best.applied_to(VERMA), cases, **NESTED).bic)


def test_a_kernel_is_not_estimable_where_a_conditional_in_it_was_never_observed():
    counts = np.round(1000 * latent_joint(WITH_EDGE))
    counts[0, 0, 0] = 0
    notes = fitted(WITH_EDGE, counts, n=1).estimates.set_index("parameter")["note"]
    assert set(notes[notes == "not estimable"].index) == {
        "Q(X₄ = 0 | X₁ = 0, X₃ = 0)",
        "Q(X₂ = 0, X₄ = 0 | X₁ = 0, X₃ = 0)",
    }


def test_a_saturated_district_is_fitted_exactly_with_the_standard_errors_of_its_kernels():
    g = admg.parse("x -> m -> y; x <-> y; x <-> m")
    joint, model = latent_joint(g), admg.parametrize(g, **NESTED)
    fit, p = fitted(g, joint, n=1000), joint.ravel()
    slopes = differences(model.from_joint, p)
    covariance = slopes @ (np.diag(p) - np.outer(p, p)) @ slopes.T / 1000
    assert fit.df == 0 and np.allclose(fit.estimates["std_error"] ** 2, np.diag(covariance))
