import os
import pickle
import subprocess
import sys

import pytest

import admg
from graphs import FIGURE_1A


def test_order_of_input_does_not_matter():
    one = admg.Graph(["a", "b", "c"], [("a", "b")], [("c", "b"), ("a", "b")])
    other = admg.parse("c <-> b <-> a; a -> b; a -> b")
    assert one == other and hash(one) == hash(other) and one.edges == other.edges
    assert one != admg.Graph(one.vertices, edges=one.edges, levels={"a": 3})


def test_graph_is_frozen():
    with pytest.raises(AttributeError):
        FIGURE_1A.vertices = ()
    with pytest.raises(TypeError):
        FIGURE_1A.levels["1"] = 3


def test_graph_survives_pickling_and_its_own_repr():
    g = admg.parse("a [levels=3] a -> b <-> c d")
    assert pickle.loads(pickle.dumps(g)) == g == eval(repr(g), {"Graph": admg.Graph})


def test_subgraph_is_induced():
    assert FIGURE_1A.subgraph(set("134")) == admg.parse("3 <-> 4; 1")


def test_lone_string_is_one_vertex():
    g = admg.parse("a -> ab; b")
    assert admg.ancestors(g, "ab") == {"a", "ab"}
    assert admg.Graph("ab").vertices == ("ab",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"directed": [("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]}, "cycle a -> b -> c -> a."),
        ({"bidirected": [("a", "a")]}, '"a <-> a" is a loop'),
        ({"vertices": ["a"], "directed": [("a", "z")]}, 'no vertex "z"'),
        ({"vertices": ["a"], "levels": {"z": 3}}, 'no vertex "z"'),
        ({"vertices": ["a"], "levels": {"a": 1}}, '"a" needs a whole number of levels'),
        ({"vertices": ["a"], "levels": {"a": 2.5}}, '"a" needs a whole number of levels'),
        ({"vertices": [1]}, 'write "1"'),
        ({"vertices": [" "]}, "blank"),
        ({"vertices": ["a\nb"]}, "line break"),
        ({"directed": ["ab"]}, "pair of names"),
    ],
)
def test_bad_graphs_are_refused_by_name(arguments, message):
    with pytest.raises(admg.AdmgError, match=message):
        admg.Graph(**arguments)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda g: admg.parents(g, "9"), 'no vertex "9"'),
        (lambda g: admg.tail(g, set("24")), "not barren"),
        (lambda g: admg.tail(g, set("13")), "split between districts"),
        (lambda g: admg.markov_blanket(g, "4", set("24")), r"lacks \{1\}"),
        (lambda g: admg.markov_blanket(g, "2", set("124")), "barren"),
        (lambda g: admg.factorization(g, set("234")), "not ancestral"),
        (lambda g: admg.district(g, "1", within=set("23")), "outside"),
    ],
)
def test_undefined_questions_are_refused(ask, message):
    with pytest.raises(admg.AdmgError, match=message):
        ask(FIGURE_1A)


def run(code, **environment):
    return subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | environment, text=True
    )


def test_import_loads_no_heavy_library():
    loaded = run("import sys, admg; admg.parse('a -> b'); print(*sys.modules)").split()
    assert not {"panel", "bokeh", "numpy", "pandas", "networkx"} & set(loaded)


def test_order_of_results_is_the_same_in_every_run():
    code = """
import admg
g = admg.parse("a->{b c d}->e->f b<->c<->d<->f g<->a")
print(ascii([admg.factorization(g), g.edges, list(admg.paths(g, ["a", "g"], "f"))]))
print([sorted(s) for s in (*admg.heads(g), *admg.minimal_separators(g, "a", "f"))])
print(ascii(list(admg.ordered_local_markov(g))), sorted(admg.smallest_separator(g, "g", "e")))
"""
    assert len({run(code, PYTHONHASHSEED=seed) for seed in "123"}) == 1
