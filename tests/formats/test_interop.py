import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings

import admg
from graphs import graphs

pytestmark = pytest.mark.filterwarnings("ignore::admg.ReadingWarning")


@settings(max_examples=50)
@given(graphs(least=0, levels=True, summary=True))
def test_networkx_round_trip(graph):
    assert admg.from_networkx(admg.to_networkx(graph)) == graph


@pytest.mark.parametrize("format", ["edgelist", "matrix"])
@settings(max_examples=40)
@given(graph=graphs(least=0, summary=True))
def test_frame_round_trip(format, graph):
    assert admg.from_frame(admg.to_frame(graph, format)) == graph


def test_networkx_graphs_as_people_make_them():
    network = nx.DiGraph([("U", 1), ("U", 2)])
    network.nodes["U"]["observed"] = "no"
    assert admg.from_networkx(network) == admg.parse("1 <-> 2")
    assert admg.from_networkx(nx.path_graph(2)) == admg.parse("0 -- 1")
    with pytest.raises(admg.CycleError):
        admg.from_networkx(nx.DiGraph([(1, 2), (2, 1)]))
    with pytest.raises(admg.AdmgError, match='two vertices are called "1"'):
        admg.from_networkx(nx.DiGraph([(1, "1")]))


def test_frames_as_people_make_them():
    network, chain = nx.DiGraph([(1, 2), (2, 3)]), admg.parse("1 -> 2 -> 3")
    assert admg.from_frame(nx.to_pandas_edgelist(network)) == chain
    assert admg.from_frame(nx.to_pandas_adjacency(network)) == chain
    assert admg.from_frame(nx.to_pandas_adjacency(network).T, format="pcalg") == chain
    assert admg.from_frame(pd.DataFrame([(1, 2), (2, 3)], columns=["x", "y"])) == chain
    lone = pd.DataFrame({"from": [1, 3], "to": [2, None]})
    assert admg.from_frame(lone) == admg.parse("1 -> 2; 3")
    edges = pd.DataFrame({"v": [1, 2], "w": [2, 3], "e": ["->", "<->"], "x": [None, 0.5]})
    assert admg.from_frame(edges) == admg.parse("1 -> 2 <-> 3")
    odd = admg.parse('"=A1" -> "\'=A1" -> " x"')
    assert admg.from_frame(admg.to_frame(odd)) == odd
