"""m-separation, and the paths that bear witness: Evans and Richardson (2014), Definition 2.1."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, pairwise, product
from operator import or_

from admg.bitsets import image, last, only
from admg.edges import Edge, Kind, Path
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces


def is_m_separated(graph: Graph, a: Vertices, b: Vertices, given: Vertices = ()) -> bool:
    """Say whether every path from A to B is blocked by C, the `given` set.

    >>> g = parse("1 -> 2 -> 4 <-> 3 <-> 2")
    >>> is_m_separated(g, "1", "3"), is_m_separated(g, "1", "3", given="2")
    (True, False)
    """
    g = graph.indexed
    sources, targets, c = encode_query(g, a, b, given=given)
    # A collider that is anterior to A or B but not to C would only lead to a shorter open path,
    # so within that set all colliders count as open, and two searches meet wherever they touch.
    within = g.anterior(sources | targets | c)
    search, other = _waves(g, sources, c, within, within), _waves(g, targets, c, within, within)
    reached, met, other_width = sources, targets, 1
    while wave := next(search, None):
        head, tail = wave
        entered = head | tail & ~c
        if entered & met:
            return False
        reached |= entered
        if (width := entered.bit_count()) > other_width:  # the narrower search goes on
            search, other, reached, met, other_width = other, search, met, reached, width
    return True


def m_connected(graph: Graph, a: Vertices, given: Vertices = ()) -> frozenset[str]:
    """Return every vertex outside A and C that an open path joins to A."""
    g = graph.indexed
    sources, c = g.encode(a), g.encode(given)
    _refuse_overlap(g, {"A": sources, "given": c})
    reached = 0
    for head, tail in _waves(g, sources, c, g.ancestors(c), g.everything):
        reached |= head | tail
    return g.decode(reached & ~sources & ~c)


def connecting_path(graph: Graph, a: Vertices, b: Vertices, given: Vertices = ()) -> Path | None:
    """Return a shortest path from A to B that C does not block, or None if they are m-separated.

    >>> connecting_path(parse("1 -> 2 -> 4 <-> 3 <-> 2"), "1", "3", given="4")
    <Path 1 → 2 ↔ 3>
    """
    g = graph.indexed
    return open_path(g, *encode_query(g, a, b, given=given))


def open_path(g: Indexed, sources: int, targets: int, c: int) -> Path | None:
    waves = []
    for head, tail in _waves(g, sources, c, g.ancestors(c), g.everything):
        waves.append((head, tail))
        if arrived := (head | tail) & targets:
            return _retrace(g, waves, last(arrived), c)
    return None


def blockers(graph: Graph, path: Path, given: Vertices = ()) -> frozenset[str]:
    """Return where C blocks a path: its non-colliders in C, and its colliders outside an(C)."""
    g = graph.indexed
    c, colliders = g.encode(given), g.encode(path.colliders)
    return g.decode(g.encode(path.inner) & ~colliders & c | colliders & ~g.ancestors(c))


def paths(graph: Graph, a: Vertices, b: Vertices) -> Iterator[Path]:
    """Yield the paths, open or blocked, that meet A and B only at their ends: shortest first."""
    import networkx as nx

    g = graph.indexed
    sources, targets = map(g.decode, encode_query(g, a, b))
    start, end = object(), object()
    skeleton: nx.DiGraph[object] = nx.DiGraph()
    skeleton.add_edges_from((start, v) for v in g.names if v in sources)
    skeleton.add_edges_from((v, end) for v in g.names if v in targets)
    skeleton.add_edges_from(
        (u, v)
        for edge in graph.edges
        for u, v in (edge.ends, edge.ends[::-1])
        if u not in targets and v not in sources
    )
    if not nx.has_path(skeleton, start, end):
        return iter(())
    routes = (tuple(map(str, r[1:-1])) for r in nx.shortest_simple_paths(skeleton, start, end))
    return (
        Path(route, edges)
        for route in routes
        for edges in product(*(graph.edges_between(u, v) for u, v in pairwise(route)))
    )


def encode_query(
    g: Indexed, a: Vertices, b: Vertices, called: str = "AB", **others: Vertices
) -> list[int]:
    """A, B and any further sets, which must be disjoint. A and B must not be empty."""
    sets = [g.encode(a), g.encode(b), *map(g.encode, others.values())]
    if sum(sets) != reduce(or_, sets):
        _refuse_overlap(g, dict(zip((*called, *others), sets, strict=True)))
    if not (sets[0] and sets[1]):
        raise AdmgError(f"{called[bool(sets[0])]} is empty: it needs at least one vertex.")
    return sets


def _refuse_overlap(g: Indexed, sets: dict[str, int]) -> None:
    for one, other in combinations(sets, 2):
        if shared := sets[one] & sets[other]:
            raise AdmgError(
                f"The sets must be disjoint, but {braces(g.decode(shared))} "
                f'is in both "{one}" and "{other}".'
            )


def _waves(
    g: Indexed, sources: int, c: int, open_colliders: int, within: int
) -> Iterator[tuple[int, int]]:
    """Breadth-first search along open walks, over pairs of a vertex and how it was entered.

    Each wave is two sets: the vertices first entered through an arrowhead, and through a tail.
    """
    head = seen_head = 0
    tail = seen_tail = sources
    while head | tail:
        yield head, tail
        out_by_tail, out_by_head = _exits(head, tail, c, open_colliders)
        head = (image(g.ch, out_by_tail) | image(g.sib, out_by_head)) & within & ~seen_head
        tail = image(g.pa, out_by_head) & ~seen_tail
        if lined := out_by_tail & g.undirected_part:
            tail |= image(g.ne, lined) & ~seen_tail
        seen_head |= head
        seen_tail |= tail


def _exits(head: int, tail: int, c: int, open_colliders: int) -> tuple[int, int]:
    """Definition 2.1: what a walk may leave through a tail, and through an arrowhead."""
    return (head | tail) & ~c, head & open_colliders | tail & ~c


def _retrace(g: Indexed, waves: list[tuple[int, int]], v: int, c: int) -> Path:
    """Walk back to the sources. A shortest open walk repeats no vertex, so it is a path."""
    open_colliders = g.ancestors(c)
    names, edges = [g.names[v]], []
    by_head = bool(waves[-1][0] & only(v))
    for head, tail in reversed(waves[:-1]):
        out_by_tail, out_by_head = _exits(head, tail, c, open_colliders)
        if by_head and (found := g.pa[v] & out_by_tail):
            edges.append(Edge(g.names[last(found)], Kind.DIRECTED, g.names[v]))
        elif by_head:
            found = g.sib[v] & out_by_head
            edges.append(Edge.of(g.names[last(found)], Kind.BIDIRECTED, g.names[v]))
        elif found := g.ne[v] & out_by_tail:
            edges.append(Edge.of(g.names[last(found)], Kind.UNDIRECTED, g.names[v]))
        else:
            found = g.ch[v] & out_by_head
            edges.append(Edge(g.names[v], Kind.DIRECTED, g.names[last(found)]))
        v = last(found)
        names.append(g.names[v])
        by_head = not only(v) & tail & ~c
    return Path(tuple(reversed(names)), tuple(reversed(edges)))
