import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import admg
import literal
import literal_effects as defined
from admg import Graph, parse
from graphs import INSTRUMENT, sets
from literal import subsets
from literal_effects import question

FRONT_DOOR = parse("x->m m->y x<->y")
NAPKIN = parse("w->z z->x x->y w<->x w<->y")


def valid_sets(g, x="x", y="y", **options):
    rest = set(g.vertices) - {*x, *y}
    return {z for z in subsets(rest) if admg.is_adjustment_set(g, x, y, z, **options)}


def minimal(family):
    return {z for z in family if not any(other < z for other in family)}


def is_open(g, path, z):
    return all(edge in g for edge in path.edges) and not admg.blockers(g, path, z)


def test_neither_mediator_nor_collider_may_be_adjusted_for():
    g = parse("x->m m->y x->v y->v")
    assert valid_sets(g) == {frozenset()} and admg.forbidden_vertices(g, "x", "y") == {"m", "v"}
    flaws = [admg.adjustment_flaw(g, "x", "y", z) for z in "mv"]
    assert [(f.kind, f.vertex, str(f.path)) for f in flaws] == [
        ("mediator", "m", "x → m → y"),
        ("descendant", "v", "y → v"),
    ]


def test_collider_needs_one_of_its_parents():
    g = parse("p->x p->m q->m q->y x->y")
    assert sets("mp mq") <= valid_sets(g)
    assert str(admg.adjustment_flaw(g, "x", "y", "m").path) == "x ← p → m ← q → y"


def test_each_vertex_of_one_back_door_is_a_minimal_set():
    assert set(admg.adjustment_sets(parse("s->b b->x s->d d->y x->y"), "x", "y")) == sets("b d s")


def test_empty_set_is_not_no_set():
    assert list(admg.adjustment_sets(parse("x->y"), "x", "y")) == [frozenset()]
    assert list(admg.adjustment_sets(FRONT_DOOR, "x", "y")) == []
    assert admg.identify(parse("x->y"), "x", "y").adjustment == frozenset()
    assert admg.identify(FRONT_DOOR, "x", "y").adjustment is None


def test_instrument_can_have_two_sets():
    g = parse("u->w w->z z->x x->y u->y")
    assert {one.given for one in admg.instrument_choices(g, "x", "y", "z")} == sets("u w")
    assert [admg.is_instrument(g, "x", "y", "z", w) for w in ("u", "w", ())] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("z->x z->y x->y", "Σ_{z} p(y | x, z) p(z)"),
        ("x->m m->y x<->y", "Σ_{m} p(m | x) Σ_{x′} p(y | m, x′) p(x′)"),
        ("x->m m->y x->r r->y x<->y", "Σ_{m, r} p(r | x) p(m | x) Σ_{x′} p(y | m, r, x′) p(x′)"),
        (
            "w->z z->x x->y w<->x w<->y",
            "[Σ_{w} p(x, y | w, z) p(w)] / [Σ_{w} p(x | w, z) p(w)]",
        ),
        ("y->x b->x", "p(y)"),
        (
            "a->b b->c c->m x->m m->y x<->y",
            "Σ_{c, m} p(m | c, x) p(c) Σ_{x′} p(y | m, x′) p(x′)",
        ),
    ],
)
def test_formulas_are_a_textbooks(text, formula):
    assert str(admg.identify(parse(text), "x", "y").formula) == formula


def test_napkin_holds_for_any_z():
    assert admg.identify(NAPKIN, "x", "y").free == {"z"}


@pytest.mark.parametrize("effect", ["total", "direct"])
def test_adjustment_is_as_defined(effect):
    adjusts = defined.adjusts if effect == "total" else defined.adjusts_directly
    for seed in range(150):
        g, x, y, third = question(seed, single=effect == "direct")
        valid = {z for z in subsets(set(g.vertices) - x - y) if adjusts(g, x, y, z)}
        assert valid_sets(g, x, y, effect=effect) == valid
        for include, exclude in ((set(), set()), (third, set()), (set(), third)):
            options = {"effect": effect, "include": include, "exclude": exclude}
            allowed = {z for z in valid if include <= z and not z & exclude}
            assert Counter(admg.adjustment_sets(g, x, y, **options)) == Counter(minimal(allowed))
            assert (admg.adjustment_obstacle(g, x, y, **options) is None) == bool(allowed)
        if flaw := admg.adjustment_flaw(g, x, y, third, effect=effect):
            assert flaw.vertex in third if flaw.vertex else is_open(g, flaw.path, third)


def test_edges_are_those_of_the_listed_paths():
    for seed in range(600):
        g, x, y, z = question(seed, most=7)
        every = defined.proper_paths(g, x, y)
        causal = [path for path in every if defined.is_causal(path)]
        open_causal = defined.edges_of(p for p in causal if not literal.blockers(g, p, z))
        biasing = [
            path
            for path in every
            if not (defined.is_causal(path) or literal.blockers(g, path, z))
            and not any(step[0] in y for step in path)
        ]
        firsts = {path[0] for path in causal}
        back_door = defined.edges_of(path for path in biasing if path[0] not in firsts)
        assert admg.effect_edges(g, x, y, z) == admg.EffectEdges(
            defined.edges_of(causal),
            open_causal,
            back_door | defined.edges_of(biasing) - open_causal,
        )


def test_optimal_set_has_the_least_variance_in_linear_models():
    found = Counter()
    for seed in range(600):
        g, (x,), (y,), _ = question(seed, most=7, single=True)
        if (best := admg.optimal_adjustment_set(g, x, y)) is None:
            assert g.bidirected or y not in literal.de(g, {x})
            continue
        random, at = np.random.default_rng(seed), g.vertices.index
        slopes, noise = np.eye(len(g.vertices)), np.eye(len(g.vertices))
        for a, b in g.directed:
            slopes[at(b), at(a)] = random.normal()
        for pair in g.bidirected:
            loading = random.normal(size=len(noise)) * [v in pair for v in g.vertices]
            noise += np.outer(loading, loading)
        covariance = np.linalg.solve(slopes, np.linalg.solve(slopes, noise).T)

        def residual(v, given, covariance=covariance, at=at):
            kept = list(map(at, (v, *given)))
            return 1 / np.linalg.inv(covariance[np.ix_(kept, kept)])[0, 0]

        variances = {z: residual(y, {x, *z}) / residual(x, z) for z in valid_sets(g, x, y)}
        assert variances[best] == pytest.approx(min(variances.values()))
        found[bool(admg.siblings(g, defined.carriers(g, {x}, {y})))] += 1
    assert min(found[True], found[False]) > 10


def test_instruments_are_as_defined():
    for seed in range(120):
        g, x, y, _ = question(seed, single=True)
        listed = {one.vertex: one for one in admg.instruments(g, x, y)}
        for z in set(g.vertices) - x - y:
            every = list(subsets(set(g.vertices) - x - y - {z}))
            good = {w for w in every if defined.is_instrument(g, x, y, {z}, w)}
            assert {w for w in every if admg.is_instrument(g, x, y, z, w)} == good
            ancestral = {w for w in good if w <= literal.an(g, y | {z})}
            assert (z in listed) == bool(ancestral)
            assert {one.given for one in admg.instrument_choices(g, x, y, z)} <= ancestral
            if one := listed.get(z):
                assert one.given in ancestral and is_open(g, one.path, one.given)


def test_every_hedge_is_one_and_the_removals_are_those_that_identify():
    hedges = 0
    for seed in range(1000):
        g, x, y, given = question(seed)
        found, moved = admg.identify(g, x, y, given), defined.moved_by_rule_2(g, x, y, given)
        assert found.reduced == (x | moved, y | given - moved)
        if not found.identified:
            hedges += 1
            assert found.formula is None and defined.is_hedge(g, *found.reduced, found.hedge)
            smaller = {e: Graph(g.vertices, edges=set(g.edges) - {e}) for e in g.edges}
            assert list(found.identifying_removals()) == [
                edge for edge, h in smaller.items() if admg.identify(h, x, y, given).identified
            ]
    assert hedges > 100


def test_derivation_can_be_fixed_step_by_step():
    for seed in range(150):
        g, x, y, given = question(seed)
        found = admg.identify(g, x, y, given)
        steps = list(found.derivation())
        assert all(step.kernel for step in steps) == found.identified
        for step in steps:
            left = admg.fix(g, step.sequence)
            assert left.fixed == step.sequence and left.fixable <= step.district
            assert (left.random == step.district) == bool(step.kernel)
    decomposition = admg.identify(FRONT_DOOR, "x", "y").decomposition
    assert str(decomposition) == "p(y | do(x)) = Σ_{m} q(y | m) q(m | x)"


@pytest.mark.parametrize(
    "function", [admg.identify, admg.adjustment_sets, admg.instruments, admg.effect_edges]
)
@pytest.mark.parametrize(
    ("text", "y", "cause"),
    [
        ("a -- x -> y", "y", 'undirected edge "a -- x"'),
        ("dag { x -> s <- u -> y; s [selected]; u [latent] }", "y", "selected vertices, here {s}"),
        ("x -> y", "x", 'both "X" and "Y"'),
        ("x -> y", (), "Y is empty"),
        ("x -> y", "q", 'no vertex "q"'),
    ],
)
def test_refusals_name_their_cause(function, text, y, cause):
    with pytest.raises(admg.AdmgError, match=cause):
        function(parse(text), "x", y)


def test_instruments_and_direct_effects_need_single_vertices():
    with pytest.raises(admg.AdmgError, match="needs one exposure"):
        admg.instruments(INSTRUMENT, ["x", "z"], "y")
    with pytest.raises(admg.AdmgError, match="needs one outcome"):
        admg.adjustment_sets(INSTRUMENT, "z", ["x", "y"], effect="direct")


def test_long_work_can_be_stopped_and_its_result_sent():
    found = admg.identify(NAPKIN, "x", "y")
    with pytest.raises(admg.Cancelled):
        found.equation(stop=lambda: True)
    with pytest.raises(admg.Cancelled):
        next(admg.instruments(INSTRUMENT, "x", "y", stop=lambda: True))
    assert found.equation().right == pickle.loads(pickle.dumps(found)).formula


def test_roles_are_read_in_any_spelling_and_replaced():
    diagram = admg.parse_diagram('dag { x [e, color="red"] y [target] z [adjusted] w; x -> y }')
    assert (diagram.exposures, diagram.outcomes, diagram.adjusted) == ({"x"}, {"y"}, {"z"})
    saved = admg.parse_diagram(admg.dumps(diagram.with_roles(exposures="w", adjusted=())))
    assert saved.attributes == {
        "x": {"color": "red"},
        "y": {"target": None},
        "w": {"exposure": None},
    }


@pytest.mark.parametrize("format", ["dagitty", "dot"])
def test_roles_pass_from_causal_fusion_through_other_formats(format):
    task = "<TASK>\ntreatment: a,b\noutcome: c\nadjusted:"
    diagram = admg.parse_diagram(f"<NODES>\na\nb\nc\n<EDGES>\na -> c\n{task}")
    back = admg.parse_diagram(admg.dumps(diagram, format))
    assert (back.exposures, back.outcomes, back.adjusted) == ({"a", "b"}, {"c"}, set())


def test_graphs_alone_load_no_numpy():
    script = (
        "import sys, admg; q = admg.parse('z -> x -> m -> y <-> x'), 'x', 'y'; "
        "print(admg.identify(*q).formula, *admg.instruments(*q), *admg.adjustment_sets(*q), "
        "admg.effect_edges(*q)); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
