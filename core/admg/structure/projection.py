"""Latent projection: the ADMG of the observed vertices that has the same m-separations."""

from __future__ import annotations

from admg.bitsets import image, members, only
from admg.edges import Edge, Kind, Path
from admg.errors import AdmgError
from admg.graph import Graph
from admg.limits import MAX_PROJECTED_EDGES, check_limit
from admg.names import Vertices
from admg.structure.separation import connecting_path


def latent_projection(graph: Graph, hidden: Vertices) -> Graph:
    """Return the graph on the vertices that are not hidden.

    It has a → b where a directed path from a to b has only hidden inner vertices, and a ↔ b where
    such a path with no collider has an arrowhead at both ends.

    >>> latent_projection(parse("a -> L -> b; L -> c"), "L")
    Graph(['a', 'b', 'c'], directed=[('a', 'b'), ('a', 'c')], bidirected=[('b', 'c')])
    """
    g = graph.indexed
    latent = g.encode(hidden)
    if not latent:
        return graph
    if g.undirected_part:
        raise AdmgError(
            "Latent projection is not defined with undirected edges, such as "
            '"{} -- {}". Hide no vertex, or remove those edges.'.format(*graph.undirected[0])
        )
    # What is observed of a vertex: itself, or if it is hidden, what is observed of its children.
    seen = [only(v) for v in range(len(g.names))]
    for v in sorted(members(latent), reverse=True):
        seen[v] = image(seen, g.ch[v])
    # What is confounded with all that is observed of a vertex, and then with the vertex itself.
    confounded = [image(seen, g.sib[v] | only(v) & latent) for v in range(len(g.names))]
    for v in range(len(g.names)):
        confounded[v] |= image(confounded, g.pa[v] & latent)
    targets = {
        (v, kind): found
        for v in members(g.everything & ~latent)
        for kind, found in (
            (Kind.DIRECTED, image(seen, g.ch[v])),
            (Kind.BIDIRECTED, confounded[v] & (only(v) - 1)),
        )
    }
    total = sum(found.bit_count() for found in targets.values())
    check_limit(total, MAX_PROJECTED_EDGES, "edges in the latent projection")
    observed = [name for name in graph.vertices if not only(g.number[name]) & latent]
    return Graph(
        observed,
        edges=[
            Edge(g.names[v], kind, g.names[u])
            for (v, kind), found in targets.items()
            for u in members(found)
        ],
        levels={name: graph.levels[name] for name in observed},
        selected_on=graph.selected_on,
    )


def path_behind(graph: Graph, hidden: Vertices, edge: Edge) -> Path:
    """Return a shortest path of the graph that gives an edge of its latent projection.

    >>> path_behind(parse("a <- L <-> b"), "L", Edge.of("a", Kind.BIDIRECTED, "b"))
    <Path a ← L ↔ b>
    """
    g = graph.indexed
    if edge in graph:
        return Path(edge.ends, (edge,))
    inside = g.decode(g.encode(hidden))
    # Among the hidden vertices, a path is open given nothing exactly when it has no collider.
    fitting = [
        other
        for other in graph.edges
        if not inside.isdisjoint(other.ends)
        and all(
            end in inside
            or (end in edge.ends and other.has_arrowhead_at(end) == edge.has_arrowhead_at(end))
            for end in other.ends
        )
    ]
    path = connecting_path(Graph([*inside, *edge.ends], edges=fitting), *edge.ends)
    if path is None:
        raise AdmgError(f'"{edge}" is not an edge of the latent projection.')
    return path
