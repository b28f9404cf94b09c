"""The sets that m-separate A from B.

C m-separates A from B exactly when it cuts them apart in the augmented graph of an(A ∪ B ∪ C),
so minimal separators are minimal vertex cuts (van der Zander, Liśkiewicz and Textor 2019).
In a summary graph, anterior sets stand for ancestral ones. In every function,
`include` must be in the separator and `exclude` must stay out of it.
"""

from __future__ import annotations

from collections.abc import Iterator

from admg.bitsets import components, image, members, only, reach, up_to
from admg.edges import Path
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, in_order
from admg.structure.separation import connecting_path, encode_query


def minimal_separators(
    graph: Graph, a: Vertices, b: Vertices, *, include: Vertices = (), exclude: Vertices = ()
) -> Iterator[frozenset[str]]:
    """Yield each separator from which no vertex outside `include` can be dropped.

    Nothing is yielded where no separator exists; the empty set is yielded where it separates.
    The time from one to the next is polynomial. The first is the one closest to A.

    >>> [sorted(c) for c in minimal_separators(parse("x <- p -> q -> y; x <- r -> q"), "x", "y")]
    [['p', 'r'], ['q']]
    """
    g = graph.indexed
    problem = CutProblem(g, *encode_query(g, a, b, include=include, exclude=exclude))
    return (g.decode(cut | problem.included) for cut in problem.minimal_cuts())


def smallest_separator(
    graph: Graph, a: Vertices, b: Vertices, *, include: Vertices = (), exclude: Vertices = ()
) -> frozenset[str] | None:
    """Return a separator with as few vertices as possible, or None where there is none.

    >>> smallest_separator(parse("x <- p -> q -> y; x <- r -> q"), "x", "y")
    frozenset({'q'})
    """
    g = graph.indexed
    problem = CutProblem(g, *encode_query(g, a, b, include=include, exclude=exclude))
    if problem.closest_cut(problem.sources) is None:
        return None
    return g.decode(problem.minimum_cut() | problem.included)


def inducing_path(
    graph: Graph, a: Vertices, b: Vertices, *, include: Vertices = (), exclude: Vertices = ()
) -> Path | None:
    """Return a path that shows why nothing separates A from B, or None if something does.

    Each inner vertex is a collider in an(A ∪ B ∪ include), or a non-collider in `exclude`.

    >>> inducing_path(parse("a <-> m <-> b; m -> a"), "a", "b")
    <Path a ↔ m ↔ b>
    """
    g = graph.indexed
    sources, targets, included, excluded = encode_query(g, a, b, include=include, exclude=exclude)
    # If anything separates, this does.
    largest = g.anterior(sources | targets | included) & ~(sources | targets | excluded)
    return connecting_path(graph, g.decode(sources), g.decode(targets), g.decode(largest))


def augmented_edges(graph: Graph, vertices: Vertices) -> Iterator[tuple[str, str]]:
    """Yield the edges of the augmented graph of an(W): the pairs that a collider path joins.

    >>> list(augmented_edges(parse("a -> c <- b; c -> d"), "c"))
    [('a', 'b'), ('a', 'c'), ('b', 'c')]
    """
    g = graph.indexed
    neighbours = _augmented(g, g.anterior(g.encode(vertices)))
    names = in_order(g.names)
    rank = {name: i for i, name in enumerate(names)}
    return (
        (u, v)
        for u in names
        for v in in_order(g.decode(neighbours[g.number[u]]))
        if rank[u] < rank[v]
    )


def _cliques(g: Indexed, ancestral: int) -> Iterator[int]:
    """The augmented graph makes each district with its parents a clique, and keeps each —."""
    for district in components(g.sib, ancestral):
        yield district | g.parents(district)
    for v in members(ancestral & g.undirected_part):
        yield from (only(u) | only(v) for u in members(g.ne[v] & up_to(v)))


def _augmented(g: Indexed, ancestral: int, smaller: CutProblem | None = None) -> list[int]:
    """Cliques only grow with the set, so those of a smaller problem need not be joined again."""
    neighbours = list(smaller.neighbours) if smaller else [0] * len(g.names)
    changed = g.district(ancestral & ~smaller.ancestral, ancestral) if smaller else ancestral
    for clique in _cliques(g, changed):
        for v in members(clique):
            neighbours[v] |= clique
    return neighbours


class CutProblem:
    """Cutting A from B in the augmented graph, once the included vertices are taken out of it."""

    def __init__(
        self,
        g: Indexed,
        sources: int,
        targets: int,
        included: int,
        excluded: int,
        *,
        smaller: CutProblem | None = None,
    ) -> None:
        self.g, self.sources, self.targets, self.included = g, sources, targets, included
        self.ancestral = g.anterior(self.sources | self.targets | self.included)
        self.present = self.ancestral & ~self.included
        self.uncuttable = (self.sources | self.targets | excluded) & self.present
        self.neighbours = _augmented(g, self.ancestral, smaller)

    def closest_cut(self, side: int) -> tuple[int, int] | None:
        """The minimal cut that keeps `side`, and as little else as can be, with A; and A's side."""
        side = reach(self.neighbours, side, self.uncuttable)
        if side & self.targets:
            return None
        fence = image(self.neighbours, side) & self.present & ~side
        far = reach(self.neighbours, self.targets, self.present & ~fence)
        cut = sum(only(v) for v in members(fence) if self.neighbours[v] & far)
        return cut, side | reach(self.neighbours, fence & ~cut, self.present & ~cut & ~side)

    def minimal_cuts(self) -> Iterator[int]:
        # Any other cut has a first vertex of this one on A's side, and keeps those before it.
        stack = [(self.sources, 0)]
        while stack:
            side, kept = stack.pop()
            if (found := self.closest_cut(side)) is None or kept & ~found[0]:
                continue
            cut, side = found
            yield cut
            for v in members(cut & ~kept):
                stack.append((side | only(v), kept))
                kept |= only(v)

    def minimum_cut(self) -> int:
        import networkx as nx

        # Vertex v is the arc 3v → 3v + 1 and clique i is the node 3i + 2. Only those arcs can be
        # cut, as an arc with no capacity has an infinite one.
        source, sink = -1, -2
        network: nx.DiGraph[int] = nx.DiGraph()
        cuttable = list(members(self.present & ~self.uncuttable))
        network.add_edges_from(((3 * v, 3 * v + 1) for v in cuttable), capacity=1)
        network.add_edges_from((3 * v, 3 * v + 1) for v in members(self.uncuttable))
        network.add_edges_from((source, 3 * v) for v in members(self.sources))
        network.add_edges_from((3 * v + 1, sink) for v in members(self.targets))
        for i, clique in enumerate(_cliques(self.g, self.ancestral)):
            for v in members(clique & self.present):
                network.add_edges_from([(3 * v + 1, 3 * i + 2), (3 * i + 2, 3 * v)])
        _, (near, far) = nx.minimum_cut(network, source, sink, flow_func=nx.flow.edmonds_karp)
        return sum(only(v) for v in cuttable if 3 * v in near and 3 * v + 1 in far)
