"""To and from NetworkX graphs and pandas frames. Neither library is loaded before it is used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from admg.diagram import Diagram
from admg.errors import AdmgError
from admg.formats.parsing.builder import FORWARD, NEITHER, Builder
from admg.formats.parsing.messages import observed_with_warnings
from admg.formats.properties import add_edge, describe_vertex, vertex_properties
from admg.formats.table import READINGS, unknown_format
from admg.formats.tabular import edgelist, matrix
from admg.formats.tabular.cells import Row
from admg.formats.writing import arcs, as_diagram
from admg.graph import Graph
from admg.text.spreadsheet import cell_of

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


def to_networkx(graph: Graph | Diagram) -> nx.MultiDiGraph[str]:
    """Return a multigraph whose edges have a `kind`, which is also their key.

    A symmetric edge becomes an arc each way, so that no algorithm for DAGs takes it for an arrow.
    Nodes have `levels`, `latent`, `selected`, `x` and `y` where there is something to say.

    >>> list(to_networkx(parse("a -> b; a <-> b")).edges)
    [('a', 'b', 'directed'), ('a', 'b', 'bidirected'), ('b', 'a', 'bidirected')]
    """
    import networkx as nx

    diagram = as_diagram(graph)
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    result.add_nodes_from((v, vertex_properties(diagram, v)) for v in diagram.graph.vertices)
    for a, b, kind in arcs(diagram.graph):
        result.add_edge(a, b, key=kind, kind=kind)
    return result


def from_networkx(network: nx.Graph[Any]) -> Graph:
    """Return the graph on the observed nodes. An arc is directed unless its `kind` says otherwise.

    Nodes are named by `str`. One with `latent=True` or `observed="no"` is projected out, and
    one with `selected=True` is conditioned on. Each note is a `ReadingWarning`.
    """
    import networkx as nx

    if not isinstance(network, nx.Graph):
        raise AdmgError(f"Expected a NetworkX graph, not {type(network).__name__}.")
    builder = Builder()
    for node, data in network.nodes(data=True):
        describe_vertex(builder, builder.new_vertex(str(node)), _as_text(data))
    heads = FORWARD if network.is_directed() else NEITHER
    for a, b, data in network.edges(data=True):
        add_edge(builder, str(a), heads, str(b), _as_text(data))
    return observed_with_warnings(builder.diagram())


def to_frame(graph: Graph | Diagram, format: str = "edgelist") -> pd.DataFrame:
    """Return the table that `dumps` writes as "edgelist" or "matrix". It does not hold levels.

    >>> to_frame(parse("a -> b <-> c")).values.tolist()
    [['a', 'b', 'directed'], ['b', 'c', 'bidirected']]
    """
    import pandas as pd

    diagram = as_diagram(graph)
    if format == "matrix":
        names = list(diagram.graph.vertices)
        return pd.DataFrame(matrix.entries_of(diagram), index=names, columns=names)
    if format == "edgelist":
        rows = [(a, b or None, kind) for a, b, kind in edgelist.rows_of(diagram)]
        return pd.DataFrame(rows, columns=list(edgelist.HEADER))
    raise unknown_format(format, "make a frame in", ("edgelist", "matrix"))


def from_frame(frame: pd.DataFrame, *, format: str | None = None) -> Graph:
    """Return the graph on the observed vertices of an edge list or an adjacency matrix.

    `format` is "edgelist", "matrix" or a reading of a matrix. In a refusal, line 1 is the header.
    Each note is a `ReadingWarning`.
    """
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise AdmgError(f"Expected a DataFrame, not {type(frame).__name__}.")
    choices = ("edgelist", "matrix", *READINGS["matrix"].readings)
    if format is not None and format not in choices:
        raise unknown_format(format, "read a frame in", choices)
    if frame.columns.empty:
        return Graph()
    # One missing value turns a column of whole numbers into floats, and the name 1 into 1.0.
    table = frame.convert_dtypes().astype(object).where(frame.notna().to_numpy(), "")
    rows = [
        Row(line, [cell_of(cell) if isinstance(cell, str) else str(cell) for cell in cells])
        for line, cells in enumerate([("", *frame.columns), *table.itertuples(name=None)], 1)
    ]
    unindexed = [Row(row.line, row.cells[1:]) for row in rows]
    builder = Builder(format or "")
    is_headed = edgelist.has_header(unindexed, within=1)
    if format == "edgelist" or (format is None and not matrix.is_likely(rows, is_headed)):
        edgelist.read_rows(unindexed if is_headed else unindexed[1:], builder)
    else:
        matrix.read_rows(rows, builder)
    return observed_with_warnings(builder.diagram())


def _as_text(data: dict[Any, Any]) -> dict[str, str]:
    return {str(key): str(value) for key, value in data.items() if value is not None}
