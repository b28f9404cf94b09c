"""Selection: the graph of the population in which some variables have a given value."""

from __future__ import annotations

from admg.bitsets import members, only, up_to
from admg.cancellation import Stop, never, poll
from admg.edges import Edge, Kind
from admg.graph import Graph
from admg.indexed import Indexed
from admg.limits import MAX_PROJECTED_EDGES, check_limit
from admg.names import Vertices


def condition_on(graph: Graph, selected: Vertices, *, stop: Stop = never) -> Graph:
    """Return the graph on the other vertices whose m-separations are those given `selected`.

    It joins the pairs that nothing separates, with an arrowhead at a unless a is an ancestor of
    the other end or of a selected vertex (Richardson and Spirtes 2002). So it is a summary graph,
    and its arrows have no causal reading.

    >>> condition_on(parse("x -> S <- y; y -> z"), "S")
    Graph(['x', 'y', 'z'], directed=[('y', 'z')], undirected=[('x', 'y')])
    """
    g = graph.indexed
    s = g.encode(selected)
    above = g.anterior(s)
    edges = []
    for v in members(g.everything & ~s):
        poll(stop)
        plain = only(v) & (above | g.undirected_part)
        for u in members(_inseparable(g, v, above, stop) & ~s):
            is_cause = only(u) & (g.anterior(only(v)) | above)
            kind = Kind.UNDIRECTED if plain else Kind.DIRECTED if is_cause else Kind.BIDIRECTED
            edges.append(Edge(g.names[u], kind, g.names[v]))
        check_limit(len(edges), MAX_PROJECTED_EDGES, "pairs that nothing separates")
    kept = [name for name in graph.vertices if not only(g.number[name]) & s]
    levels = {name: graph.levels[name] for name in kept}
    return Graph(kept, edges=edges, levels=levels, selected_on=graph.selected_on | g.decode(s))


def _inseparable(g: Indexed, v: int, above: int, stop: Stop) -> int:
    """The earlier vertices that nothing separates from v. Those `above` the selection come first.

    They are the u that a path of colliders joins to v, within the ancestors of u, v and `above`.
    """
    if only(v) & above:
        return _joined(g, v, above) & up_to(v)
    earlier, ancestors = up_to(v) | above, g.anterior(only(v)) | above
    found = g.blanket(only(v), ancestors)
    # Any other u must bring in an ancestor that extends v's district.
    district = g.district(only(v), ancestors)
    beyond = g.descendants(g.siblings(district) & ~district)
    for u in members(beyond & g.blanket(only(v), earlier) & ~found):
        poll(stop)
        found |= only(u) & g.blanket(only(v), ancestors | g.an[u])
    return found


def _joined(g: Indexed, v: int, ancestral: int) -> int:
    """The neighbours of v in the augmented graph of an ancestral set."""
    district = g.district(only(v) | g.ch[v] & ancestral, ancestral)
    return (district | g.parents(district) | g.ne[v]) & ~only(v)
