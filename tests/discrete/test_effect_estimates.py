from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import admg
from admg import parse
from distributions import count_frame, differences
from graphs import INSTRUMENT
from literal_effects import HiddenModel, question
from literal_nested import tangled

BACK_DOOR = parse("z->x z->y x->y")
FRONT_DOOR = parse("x->m m->y x<->y")
NAPKIN = parse("w->z z->x x->y w<->x w<->y")


def counts_of(g, table):
    """Quicker than reading a frame, where there are hundreds."""
    cells = np.nonzero(table)
    levels = {v: tuple(map(str, range(k))) for v, k in g.levels.items()}
    return admg.Counts(levels, dict(zip(g.vertices, cells, strict=True)), table[cells] * 1.0)


def sample(g, n, seed=0):
    joint = HiddenModel(g, 1).joint()
    return np.random.default_rng(seed).multinomial(n, joint.ravel()).reshape(joint.shape)


@cache
def hard_questions():
    """Those that adjustment does not settle, which are few among random ones."""
    questions = []
    for seed in range(2000):
        g, x, y, given = question(seed, most=7, levels=(2, 2, 2, 3))
        found = admg.identify(g, x, y, given if seed % 2 else ())
        if seed < 150 or (found.adjustment is None and found.has_causal_path):
            questions.append((seed, found))
    return questions


def test_printed_formula_is_the_true_effect():
    seen = Counter()
    for seed, found in hard_questions():
        if found.identified:
            model = HiddenModel(found.graph, seed)
            at = dict.fromkeys(found.free, seed % 2)
            table = found.evaluate(counts_of(found.graph, model.joint()), at=at)
            assert np.allclose(table.probability, model.effect(found.x, found.y, found.given))
            seen.update([found.verdict, "given" * bool(found.given), "free" * bool(at)])
    assert seen["identified otherwise"] > 200 and seen["given"] > 50 and seen["free"]


def test_formulas_hold_where_districts_are_tangled():
    for seed in range(15):
        g = tangled(seed, 6, verma=True)
        model, (*others, y) = HiddenModel(g, seed), admg.topological_order(g)
        for x in others:
            if (found := admg.identify(g, x, y)).identified:
                table = found.evaluate(counts_of(g, model.joint()))
                assert np.allclose(table.probability, model.effect(x, y))


def test_estimate_from_exact_proportions_is_the_true_effect():
    for seed, found in hard_questions():
        if found.identified and seed % 13 == 0 and len(found.graph.vertices) < 7:
            model = HiddenModel(found.graph, seed)
            data = counts_of(found.graph, 1e6 * model.joint())
            table = admg.causal_effect(found.graph, data, found.x, found.y, given=found.given)
            truth = model.effect(found.x, found.y, found.given)
            assert np.allclose(table.estimate, truth, atol=1e-5)


def test_napkin_is_its_formula_at_the_nested_fit_and_not_the_crude_risk():
    frame = count_frame(NAPKIN, sample(NAPKIN, 3000))
    fit, found = admg.fit(NAPKIN, frame, "count", "nested"), admg.identify(NAPKIN, "x", "y")
    fitted = count_frame(NAPKIN, fit.parametrization.joint(fit.values))
    table = admg.causal_effect(NAPKIN, frame, "x", "y", counts="count")
    for z in (0, 1):
        assert np.allclose(found.evaluate(fitted, "count", at={"z": z}).probability, table.estimate)
    assert table[["x", "y"]].values.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert abs(table.estimate - table.unadjusted).max() > 1e-3


@pytest.mark.parametrize(
    ("g", "given"), [(FRONT_DOOR, ()), (NAPKIN, ()), (parse("x->m m->y x<->y y->c"), "c")]
)
def test_errors_are_the_delta_method_on_the_joint_table(g, given):
    data = counts_of(g, sample(g, 5000))
    fit, found = admg.fit(g, data, model="nested"), admg.identify(g, "x", "y", given)
    model = fit.parametrization

    def effects(values):
        p = found.evaluate(counts_of(g, model.joint(values))).probability.to_numpy()
        before, after = p[1::2].reshape(2, -1)
        return np.concatenate([p, after - before, after / before])

    slopes, jacobian = differences(effects, fit.values), model.jacobian(fit.values)
    information = 5000 * jacobian.T @ (jacobian / model.joint(fit.values).reshape(-1, 1))
    errors = np.sqrt(np.diag(slopes @ np.linalg.solve(information, slopes.T)))
    result = admg.estimate_effect(g, data, "x", "y", given=given)
    both = pd.concat([result.table, result.contrasts])
    assert np.allclose(both.estimate, effects(fit.values))
    assert np.allclose(both.std_error, errors, rtol=1e-4)


def test_intervals_cover():
    """The band is wide. The table `effect-coverage` has thousands of samples."""
    truth, covered = HiddenModel(FRONT_DOOR, 1).effect("x", "y"), []
    for seed in range(100):
        data = counts_of(FRONT_DOOR, sample(FRONT_DOOR, 1000, seed))
        table = admg.causal_effect(FRONT_DOOR, data, "x", "y")
        covered.append((table.ci_low < truth) & (truth < table.ci_high))
    assert 0.91 < np.mean(covered) < 0.99


@pytest.mark.parametrize(
    ("g", "state", "lacking"),
    [
        (BACK_DOOR, {"z": 0, "x": 1}, [False, False, True, True]),
        (FRONT_DOOR, {"x": 0, "m": 1}, [False, False, True, True]),
    ],
)
def test_unseen_states_are_named_and_not_estimated(g, state, lacking):
    table = sample(g, 2000)
    table[tuple(state.get(v, slice(None)) for v in g.vertices)] = 0
    result = admg.estimate_effect(g, counts_of(g, table), "x", "y")
    assert result.unseen == ({v: str(level) for v, level in state.items()},)
    assert result.table.estimate.isna().tolist() == lacking and "never shows" in result.notes[0]
    assert result.contrasts.estimate.isna().all()
    plain = admg.identify(g, "x", "y").evaluate(counts_of(g, table)).probability
    assert np.allclose(plain, result.table.estimate, equal_nan=True, atol=1e-6)


def test_level_that_never_occurs_is_not_estimated():
    frame = count_frame(NAPKIN, sample(NAPKIN, 3000))
    result = admg.estimate_effect(NAPKIN, frame, "x", "y", "count", levels={"x": ["0", "1", "2"]})
    assert result.unseen == ({"x": "2"},) and result.table.estimate[4:].isna().all()
    usual = admg.causal_effect(NAPKIN, frame, "x", "y", "count")
    for column in ("estimate", "std_error"):
        assert np.allclose(result.table[column][:4], usual[column], atol=1e-4)


def test_stratum_with_no_cases_is_named():
    table = sample(BACK_DOOR, 500)
    table[1] = 0
    result = admg.estimate_effect(BACK_DOOR, counts_of(BACK_DOOR, table), "x", "y", given="z")
    assert result.unseen == ({"z": "1"},)
    assert result.table.estimate.isna().equals(result.table.z == "1")


def test_certain_outcome_has_no_interval():
    g = parse("x->y")
    result = admg.estimate_effect(g, counts_of(g, np.array([[9, 0], [4, 5]])), "x", "y")
    assert result.table.ci_low.isna().tolist() == [True, True, False, False]
    assert result.contrasts.estimate.tolist() == pytest.approx([5 / 9, np.nan], nan_ok=True)


def test_empty_cell_leaves_the_error_of_a_proportion():
    g, table = parse("x <-> y"), np.array([[7, 0], [3, 5]])
    found = admg.causal_effect(g, counts_of(g, table), "x", "y")
    assert np.allclose(found.std_error, np.sqrt(1 / 3 * 2 / 3 / 15), rtol=1e-4)


def test_fifty_variables_need_no_joint_table():
    chain = " -> ".join(f"v{i}" for i in range(50))
    g = parse("; ".join([chain, *(f"v{i} <-> v{i + 2}" for i in range(0, 48, 4))]))
    model = admg.parametrize(g, model="nested")
    cases = model.simulate(model.random(1), 2000, seed=1)
    for x in ("v0", "v44"):
        table = admg.causal_effect(g, cases, x, "v49")
        plain = admg.identify(g, x, "v49").evaluate(cases)
        assert (abs(table.estimate - plain.probability) < table.std_error / 10).all()


def test_effect_that_is_not_identified_is_not_estimated():
    with pytest.raises(admg.AdmgError, match=r"not identified.*hedge"):
        admg.causal_effect(INSTRUMENT, counts_of(INSTRUMENT, sample(INSTRUMENT, 99)), "x", "y")


def test_bounds_are_those_of_the_sixteen_response_types():
    types = list(np.ndindex(2, 2, 2, 2))  # x at each z, then y at each x
    matrix = [[t[z] == x and t[2 + x] == y for t in types] for z, x, y in np.ndindex(2, 2, 2)]
    gain, refuted = np.array([t[3] - t[2] for t in types]), []
    for seed in range(20):
        p = np.random.default_rng(seed).dirichlet(np.full(4, 0.7), 2)
        ends = [linprog(sign * gain, A_eq=matrix, b_eq=p.ravel()) for sign in (1, -1)]
        found = admg.effect_bounds(INSTRUMENT, counts_of(INSTRUMENT, p.reshape(2, 2, 2)), "x", "y")
        refuted.append(found.refuted)
        assert found.refuted != ends[0].success
        if not found.refuted:
            assert np.allclose(found.contrasts[["lower", "upper"]], [ends[0].fun, -ends[1].fun])
    assert any(refuted) and not all(refuted)


def test_conditional_bounds_hold_the_truth_or_name_the_stratum_that_refutes():
    g = parse("w->z w->y z<->x x->y x<->y").with_levels({"x": 3})
    for seed in range(5):
        model = HiddenModel(g, seed)
        found = admg.effect_bounds(g, counts_of(g, model.joint()), "x", "y")
        assert found.table.lower.lt(model.effect("x", "y")).all()
        assert found.table.upper.gt(model.effect("x", "y")).all()
    frame = count_frame(g, np.ones(24)).query("w == 0 or (x == 0 and y == z)")
    assert admg.effect_bounds(g, frame, "x", "y", "count").refuted_in == {"w": "1"}
