"""The nested model's graph theory, against its definitions."""

import subprocess
import sys
from itertools import combinations, islice, permutations, product
from random import Random

import pytest

import admg
import literal
import literal_nested as nested
import shapes
from graphs import INSTRUMENT, VERMA
from literal_nested import tangled

NESTED = {"model": "nested"}


def test_verma_graph():
    assert (admg.parameter_count(VERMA), admg.parameter_count(VERMA, **NESTED)) == (13, 11)
    assert str(admg.factorization(VERMA, **NESTED)) == (
        "p(x1, x2, x3, x4) = p(x1) p(x3 | x2) q(x2, x4 | x1, x3)"
    )
    (constraint,) = admg.verma_constraints(VERMA)
    assert str(constraint) == "Σ_{x2} p(x4 | x1, x2, x3) p(x2 | x1) does not depend on x1"
    assert constraint.latex().endswith(r"\text{ does not depend on } x_{1}")
    assert list(map(str, admg.nested_constraints(VERMA))) == ["3 ⊥ 1 | 2", str(constraint)]


def test_steps_read_as_in_a_textbook():
    steps = admg.fix(VERMA, ["3", "1", "2"]).steps()
    assert [str(f) for step in steps for f in (step.rule, step.divisor, step.kernel) if f] == [
        "q1(x1, x2, x4 | x3) = p(x1, x2, x3, x4) / p(x3 | x2)",
        "q1(x1, x2, x4 | x3) = p(x4 | x1, x2, x3) p(x2 | x1) p(x1)",
        "q2(x2, x4 | x1, x3) = q1(x1, x2, x4 | x3) / q1(x1)",
        "q1(x1) = p(x1)",
        "q2(x2, x4 | x1, x3) = p(x4 | x1, x2, x3) p(x2 | x1)",
        "q3(x4 | x1, x3) = Σ_{x2} q2(x2, x4 | x1, x3)",
        "q3(x4 | x1, x3) = Σ_{x2} p(x4 | x1, x2, x3) p(x2 | x1)",
    ]


def test_napkin():
    napkin = admg.parse("w->z z->x x->y w<->x w<->y")
    assert str(admg.kernel(napkin, "y").right) == (
        "[Σ_{w} p(x, y | w, z) p(w)] / [Σ_{w} p(x | w, z) p(w)]"
    )


def test_an_ancestral_district_can_have_a_constraint():
    g = admg.parse("p->v v->u u->w v<->c c<->w u<->e e<->c")
    assert (admg.parameter_count(g), admg.parameter_count(g, **NESTED)) == (36, 34)


@pytest.mark.parametrize("seed", range(60))
def test_sets_heads_and_partitions(seed):
    g, random = tangled(seed, 3 + seed % 5, levels=(2, 2, 3, 4)), Random(seed)
    heads, reachable = nested.heads(g), nested.reachable(g)

    def once(found):
        found = list(found)
        assert len(found) == len(set(found))
        return set(found)

    assert once(admg.reachable_sets(g)) == reachable - {frozenset()}
    assert once(admg.intrinsic_sets(g)) == set(heads.values())
    assert once(admg.heads(g, **NESTED)) == set(heads)
    assert dict(admg.heads_and_tails(g, **NESTED)) == {h: literal.pa(g, heads[h]) for h in heads}
    assert dict(admg.heads_and_tails(g)) == {h: literal.tail(g, h) for h in literal.heads(g)}
    assert admg.head_count(g, **NESTED) == len(heads)
    assert admg.parameter_count(g, **NESTED) == nested.parameter_count(g)
    shares = (admg.head_parameter_count(g, h, **NESTED) for h in heads)
    assert sum(shares) == nested.parameter_count(g)
    for h, s in heads.items():
        assert admg.tail(g, h, **NESTED) == literal.pa(g, s) and admg.recursive_head(g, s) == h
        other = random.choice(sorted(heads, key=sorted))
        assert admg.precedes(g, h, other, **NESTED) == (s < heads[other])
    every = list(literal.subsets(g.vertices))
    for w in every:
        assert admg.closure(g, w) == nested.closure(g, w)
        assert admg.is_reachable(g, w) == (w in reachable)
        assert admg.is_intrinsic(g, w) == (w in heads.values())
        assert admg.is_head(g, w, **NESTED) == (w in heads)
        rounds = nested.rounds(g, w)
        assert [set(step.phi) for step in admg.partition_steps(g, w, **NESTED)] == rounds
        assert set(admg.partition(g, w, **NESTED)) == set().union(*rounds)
        some = random.choice(every[:12])
        found = admg.heads(g, containing=some, within=w, **NESTED)
        assert once(found) == {h for h in heads if some <= h <= w}


@pytest.mark.parametrize("seed", range(40))
def test_the_count_is_that_of_the_list(seed):
    g, cache = tangled(seed, 9 + seed % 3, levels=(2, 3, 4)), {}
    shares = [admg.head_parameter_count(g, h, **NESTED) for h in admg.heads(g, **NESTED)]
    ordinary = admg.parameter_count(g, cache=cache)  # one cache serves both models
    assert admg.head_count(g, cache=cache, **NESTED) == len(shares)
    assert admg.parameter_count(g, cache=cache, **NESTED) == sum(shares)
    assert any(admg.verma_constraints(g)) == (sum(shares) < ordinary)


@pytest.mark.parametrize("seed", range(40))
def test_fixing(seed):
    g, random = tangled(seed, 6), Random(seed)
    left = admg.fix(g)
    while left.random:
        cut = nested.left_by(g, left.random)
        assert left.graph == admg.Graph(g.vertices, cut.directed, cut.bidirected)
        assert left.fixable == nested.fixable(g, left.random)
        assert admg.fix(g, set(left.fixed)).random == left.random
        assert admg.fix(g, admg.fixing_sequence(g, left.random)).random == left.random
        for v in left.random:
            why = left.obstacle(v)
            assert (why is None) == (v in left.fixable)
            if why:
                down, across = why.directed_path, why.bidirected_path
                assert {edge.ends for edge in down.edges} <= set(cut.directed)
                assert {edge.ends for edge in across.edges} <= set(cut.bidirected)
                for path in (down, across):
                    assert (path.vertices[0], path.vertices[-1]) == (v, why.descendant)
        left = left.fix(random.choice(sorted(left.fixable)))


@pytest.mark.parametrize("seed", range(30))
def test_maximal_arid_graph(seed):
    g = tangled(seed, 6)
    arid = admg.maximal_arid_graph(g)
    assert all(nested.closure(arid, {v}) == {v} for v in g.vertices)
    assert admg.MODELS["nested"].maximal_graph(arid) == arid
    assert nested.parameter_count(arid) == nested.parameter_count(g)
    assert admg.is_equivalent(g, arid)


def test_four_vertices_have_228_graphs_with_a_constraint_in_84_classes():
    """Shpitser, Richardson, Robins and Evans (2012)."""
    names, graphs, shares = list("1234"), set(), []
    # Every graph is one whose arrows ascend, renamed. Renaming keeps the size of its class.
    for edges in product(literal.subsets(combinations(names, 2)), repeat=2):
        if (g := admg.Graph(names, *edges)) not in graphs and any(admg.verma_constraints(g)):
            renamings = (dict(zip(names, order, strict=True)) for order in permutations(names))
            alike = {
                admg.Graph(names, *([(to[a], to[b]) for a, b in pairs] for pairs in edges))
                for to in renamings
            }
            graphs |= alike
            shares.append((g, len(alike)))
    classes = sum(n / sum(admg.is_equivalent(g, h, **NESTED) for h in graphs) for g, n in shares)
    assert (len(graphs), classes) == (228, pytest.approx(84))


def test_large_graphs_are_counted_or_listed_lazily_and_can_be_stopped():
    complete = shapes.complete_bidirected(40)
    assert admg.parameter_count(complete, stop=admg.after(5), **NESTED) == 2**40 - 1
    assert len(list(islice(admg.intrinsic_sets(complete), 100))) == 100
    assert len(list(islice(admg.reachable_sets(complete), 100))) == 100
    assert not any(admg.verma_constraints(complete, stop=admg.after(5)))
    g = shapes.sparse(1000)
    assert sum(map(len, admg.partition(g, **NESTED))) == 1000
    for work in (
        lambda stop: admg.parameter_count(VERMA, stop=stop, **NESTED),
        lambda stop: list(admg.heads(VERMA, containing="2", stop=stop, **NESTED)),
        lambda stop: list(admg.verma_constraints(VERMA, stop=stop)),
        lambda stop: admg.kernel(VERMA, "4", stop=stop),
        lambda stop: admg.maximal_arid_graph(VERMA, stop=stop),
    ):
        with pytest.raises(admg.Cancelled):
            work(lambda: True)


@pytest.mark.parametrize(
    "work",
    [
        *(admg.fix, admg.intrinsic_sets, admg.verma_constraints, admg.maximal_arid_graph),
        lambda g: admg.heads(g, **NESTED),
        lambda g: admg.partition(g, **NESTED),
        lambda g: admg.parameter_count(g, **NESTED),
        lambda g: admg.compare(g, g, **NESTED),
    ],
)
def test_undirected_edges_are_refused_by_name(work):
    with pytest.raises(
        admg.AdmgError, match='nested model cannot have the undirected edge "a -- b"'
    ):
        work(admg.parse("a -- b -> c"))


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: admg.fix(VERMA, "2"), '"4" descends from it by 2 → 3 → 4, .* by 2 ↔ 4'),
        (lambda: admg.fix(VERMA, "3").fix("3"), '"3" is fixed already'),
        (lambda: admg.fix(VERMA, "9"), 'no vertex "9"'),
        (lambda: admg.fix(VERMA, ["3", "1"]).is_m_separated("1", "3"), "only one of the two"),
        (lambda: admg.kernel(INSTRUMENT, "y"), "{y} is not reachable: {x} cannot be fixed"),
        (lambda: admg.kernel(VERMA, "4", of="2"), r"\{2} lies outside \{4}"),
        (lambda: admg.recursive_head(VERMA, ["1", "2"]), "not one district"),
        (lambda: admg.tail(INSTRUMENT, ["x", "y"], **NESTED), "{x} has a child in {x, y}"),
        (lambda: admg.heads(VERMA, model="mcdn"), "MCDN has no heads"),
        (lambda: admg.compare(VERMA, VERMA, model="mcdn"), "cannot be compared"),
        (
            lambda: admg.MODELS["nested"].check(
                admg.parse_diagram("a -> S; S [selected]").observed
            ),
            "{S}",
        ),
    ],
)
def test_refusals_name_the_cause(work, cause):
    with pytest.raises(admg.AdmgError, match=cause):
        work()


def test_listing_and_counting_load_no_numpy():
    code = (
        "import admg, sys; g = admg.parse('1->2 2->3 3->4 2<->4'); m = dict(model='nested');"
        "print(*admg.heads(g, **m), admg.parameter_count(g, **m), *admg.verma_constraints(g),"
        "admg.compare(g, g, **m), admg.fix(g, '3').kernel()); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", code], check=True, capture_output=True)
