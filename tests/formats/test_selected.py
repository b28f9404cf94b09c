import networkx as nx
import pytest

import admg

COLLIDER = admg.parse_diagram("S [selected] X -> S <- Y")
DEPENDENT = admg.Graph(undirected=[("X", "Y")])
GML = """graph [ directed 1 node [ id 0 label "X" ] node [ id 1 label "Y" ]
node [ id 2 label "S" selected 1 ] edge [ source 0 target 2 ] edge [ source 1 target 2 ] ]"""


@pytest.mark.parametrize(
    "text",
    [
        "S [selected] X -> S <- Y",
        "dag { S [s] X -> S <- Y }",
        "S [latent, selected] X -> S <- Y",
        "Graph Nodes:\nX;Y;[S]\n\nGraph Edges:\n1. X --> S\n2. Y --> [S]",
        "digraph { S [selected=true, observed=no]; X [selected=false]; {X Y} -> S }",
        "from,to,kind\nX,S,\nY,S,\nS,,selected",
        GML,
    ],
)
def test_the_causes_of_a_selected_vertex_are_dependent(text):
    diagram = admg.parse_diagram(text)
    assert (diagram.selected, diagram.hidden, diagram.attributes) == ({"S"}, set(), {})
    assert diagram.observed == DEPENDENT


@pytest.mark.parametrize("format", ["dagitty", "dot", "tetrad", "graphml", "edgelist"])
def test_an_export_holds_the_mark(format):
    diagram = admg.parse_diagram("S [selected] T [selected] L [latent] L -> X -> S <- Y")
    back = admg.parse_diagram(admg.dumps(diagram, format))
    assert (back.graph, back.selected, back.hidden) == (diagram.graph, {"S", "T"}, {"L"})


@pytest.mark.parametrize("format", ["graphcr", "matrix"])
def test_an_export_that_cannot_hold_the_mark_is_refused(format):
    with pytest.raises(admg.AdmgError, match="cannot mark S as selected"):
        admg.dumps(COLLIDER, format)


def test_networkx_and_pandas_hold_the_mark():
    assert admg.to_networkx(COLLIDER).nodes["S"] == {"selected": True}
    assert admg.from_networkx(admg.to_networkx(COLLIDER)) == DEPENDENT
    assert admg.from_frame(admg.to_frame(COLLIDER)) == DEPENDENT


def test_what_was_clicked_in_cytoscape_is_not_a_selection():
    network = nx.DiGraph([("X", "S"), ("Y", "S")])
    network.nodes["S"].update(SUID=61, selected=True)
    assert admg.parse_diagram("\n".join(nx.generate_graphml(network))).selected == set()


def test_tikz_draws_a_double_box():
    boxes = [line for line in admg.dumps(COLLIDER, "tikz").splitlines() if "double" in line]
    assert len(boxes) == 1 and "rectangle, rounded corners" in boxes[0] and "S" in boxes[0]
