import csv
import json
import subprocess

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

import admg
from admg.formats import FORMATS, losses
from graphs import graphs
from programs import need

pytestmark = pytest.mark.filterwarnings("ignore::admg.ReadingWarning")

READ_BACK = [name for name, row in FORMATS.items() if row.reader]
DRAWN = admg.parse_diagram(
    'a [exposure, levels=3, pos="1,-2.5"] L [latent] c a -> b [pos="3,4"] a <-> b L -> a'
)
NAMES = st.one_of(
    st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1).filter(str.strip),
    st.text("\\\"'{}#/(),;=-<>&% ao1", min_size=1, max_size=4).filter(str.strip),
    st.sampled_from(["from", "to", "kind", "0", "1", "2", "o", "node", "<NODES>", "digraph {"]),
    st.sampled_from(["=A1", "'=A1", "latent", "directed", "NA", "true", "# format: dot", "->"]),
    st.sampled_from(["graph LR", "dagify(y", "y~x", "[A][B|A]", "```", "m='y~x'", *"vwe"]),
)


@pytest.mark.parametrize("format", READ_BACK)
@settings(max_examples=50)
@given(data=st.data())
def test_any_graph_survives_a_round_trip(format, data):
    graph = data.draw(graphs(least=0, summary=format != "tetrad"))
    assert admg.parse(admg.dumps(graph, format)) == graph


@pytest.mark.parametrize("format", READ_BACK)
@settings(max_examples=100)
@given(names=st.lists(NAMES, min_size=2, max_size=3, unique=True))
def test_any_name_survives_or_is_refused_by_name(format, names):
    graph = admg.Graph(names, [names[:2]], [names[:2]])
    try:
        text = admg.dumps(graph, format)
    except admg.AdmgError as error:
        assert any(name in str(error) for name in names)
    else:
        assert admg.parse(text) == graph


@pytest.mark.parametrize("format", ["dagitty", "dot", "tetrad", "graphml", "edgelist"])
def test_an_export_loses_exactly_what_it_says(format):
    back, said = admg.parse_diagram(admg.dumps(DRAWN, format)), " ".join(losses(DRAWN, format))
    assert (back.hidden, back.graph.edges) == ({"L"}, DRAWN.graph.edges) and "c" in back.graph
    assert (back.graph.levels != DRAWN.graph.levels) == ("a has 3" in said)
    assert (back.positions != DRAWN.positions) == ("positions" in said)
    assert (back.controls != DRAWN.controls) == ("bends" in said)
    assert (back.attributes != DRAWN.attributes) == ("exposure" in said)
    assert losses(admg.parse("a -> b"), format) == ()


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ("L [latent] L -> a", "matrix", "cannot mark L as hidden"),
        ("L [latent] L -> a", "graphcr", "cannot mark L as hidden"),
        ("a -- b", "tetrad", 'undirected edge "a -- b"'),
        ('"a b"', "tetrad", '"a b"'),
        ("1 -> 5", "graphcr", "cannot hold 5"),
        ("a", "gml", "Choose from: dagitty, dot"),
    ],
)
def test_what_would_change_the_model_is_refused(text, format, message):
    with pytest.raises(admg.AdmgError, match=message):
        admg.dumps(admg.parse_diagram(text), format)


@pytest.mark.parametrize("format", ["edgelist", "matrix"])
def test_no_cell_is_a_formula(format):
    graph = admg.parse('"=A1" -> "+1" <-> "@x" -> "-2"')
    text = admg.dumps(graph, format)
    assert not any(c.startswith(tuple("=+-@")) for r in csv.reader(text.splitlines()) for c in r)
    assert admg.parse(text) == graph


def test_names_stay_inside_the_r_string():
    graph = admg.Graph(directed=[('a");q("', "b\\")])
    assert admg.dumps(graph, "graphcr") == 'MixedGraphs::graphCr("a\\");q(\\" -> b\\\\")\n'


def test_graphviz_reads_our_dot():
    names = ["Größe (cm)", 'say "hi"', "a\\b", "node", "R&amp;D", "lone"]
    graph = admg.Graph(names, [names[:2], names[1:3]], [names[:2]], [names[3:5]])
    drawn = subprocess.check_output(
        [need("dot"), "-Tjson"], input=admg.dumps(graph, "dot").encode()
    )
    found = json.loads(drawn)
    assert [node["name"] for node in found["objects"]] == names
    assert [op["text"] for n in found["objects"] for op in n["_ldraw_"] if "text" in op] == names
    kinds = {"forward": "->", "both": "<->", "none": "--"}
    assert sorted(
        f"{names[e['tail']]} {kinds[e.get('dir', 'forward')]} {names[e['head']]}"
        for e in found["edges"]
    ) == sorted(map(str, graph.edges))


def test_networkx_reads_our_graphml():
    network = nx.parse_graphml(admg.dumps(DRAWN, "graphml"))
    assert network.nodes["a"] == {"levels": 3, "x": 1, "y": -2.5} and network.nodes["L"]["latent"]
    assert sorted(network.edges(data="kind")) == [
        ("L", "a", "directed"),
        ("a", "b", "bidirected"),
        ("a", "b", "directed"),
        ("b", "a", "bidirected"),
    ]


def test_a_bidirected_edge_in_graphml_is_no_arrow_to_networkx():
    network = nx.parse_graphml(admg.dumps(admg.parse("a <-> b"), "graphml"))
    assert set(network.edges) == {("a", "b"), ("b", "a")}


@pytest.mark.parametrize("format", READ_BACK)
def test_an_export_says_where_another_tool_may_be_misled(format):
    is_standard = format in ("dagitty", "tetrad", "graphcr")
    said = " ".join(losses(admg.parse("a <-> b -> c"), format))
    assert said == "" if is_standard else "may mislead about a <-> b: a tool that" in said
    said = " ".join(losses(admg.parse_diagram("L [latent] L -> a"), format))
    assert ("may take L for observed" in said) != is_standard


@pytest.mark.parametrize("format", ["dagitty", "dot", "tetrad", "graphml", "edgelist"])
def test_our_own_export_is_read_without_a_note(format):
    diagram = admg.parse_diagram("L [latent] S [selected] L -> a <-> b -> S; c")
    assert admg.parse_diagram(admg.dumps(diagram, format)).notes == ()
