"""Family relations, districts and Markov blankets: Evans and Richardson (2014), section 2.

As in the paper, a relation applies to a set disjunctively: pa(W) is the union of the pa(w).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from admg.bitsets import components, image, last, only
from admg.edges import Edge, Kind, Path
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces


def parents(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return pa(W): the vertices with a directed edge into W."""
    g = graph.indexed
    return g.decode(g.parents(g.encode(vertices)))


def children(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return ch(W): the vertices with a directed edge from W."""
    g = graph.indexed
    return g.decode(image(g.ch, g.encode(vertices)))


def siblings(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return sib(W): the vertices that a bidirected edge joins to W."""
    g = graph.indexed
    return g.decode(g.siblings(g.encode(vertices)))


def ancestors(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return an(W): W, and the vertices with a directed path into it.

    >>> sorted(ancestors(parse("1 -> 2 -> 4 <-> 3 <-> 2"), "4"))
    ['1', '2', '4']
    """
    g = graph.indexed
    return g.decode(g.ancestors(g.encode(vertices)))


def descendants(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return de(W): W, and the vertices with a directed path from it."""
    g = graph.indexed
    return g.decode(g.descendants(g.encode(vertices)))


def anterior(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return the closure of W under parents and undirected neighbours.

    In a summary graph it takes the place of an(W). In an ADMG the two are the same.
    """
    g = graph.indexed
    return g.decode(g.anterior(g.encode(vertices)))


def undirected_part(graph: Graph) -> frozenset[str]:
    """Return U: the vertices that have an undirected edge. No head holds one of them."""
    return graph.indexed.decode(graph.indexed.undirected_part)


def district(graph: Graph, vertices: Vertices, within: Vertices | None = None) -> frozenset[str]:
    """Return dis_A(W): what bidirected paths inside A join to W. A is `within`, or else V.

    >>> sorted(district(parse("1 -> 2 -> 4 <-> 3 <-> 2"), "4"))
    ['2', '3', '4']
    """
    g = graph.indexed
    w, a = g.encode(vertices), g.encode_or_all(within)
    if outside := w & ~a:
        raise AdmgError(f"{braces(g.decode(outside))} lies outside {braces(g.decode(a))}.")
    return g.decode(g.district(w, a))


def districts(graph: Graph, within: Vertices | None = None) -> tuple[frozenset[str], ...]:
    """Return the districts of the graph, or of its subgraph induced on `within`.

    >>> [sorted(d) for d in districts(parse("1 -> 2 -> 4 <-> 3 <-> 2"))]
    [['1'], ['2', '3', '4']]
    """
    g = graph.indexed
    return tuple(map(g.decode, components(g.sib, g.encode_or_all(within))))


@dataclass(frozen=True)
class Blocks:
    """A set of vertices, split into the parts that each have a factor of their own."""

    districts: tuple[frozenset[str], ...]
    undirected: tuple[frozenset[str], ...]  # the connected pieces of the undirected part

    @property
    def in_districts(self) -> frozenset[str]:
        return frozenset().union(*self.districts)

    @property
    def undirected_part(self) -> frozenset[str]:
        return frozenset().union(*self.undirected)


def blocks(graph: Graph, within: Vertices | None = None) -> Blocks:
    """Return the districts outside the undirected part, and that part's pieces.

    In an ADMG these are just the districts. Evans and Richardson (2014), section 7.

    >>> found = blocks(parse("a -- b -> c"))
    >>> found.districts, sorted(found.undirected_part)
    ((frozenset({'c'}),), ['a', 'b'])
    """
    g = graph.indexed
    s = g.encode_or_all(within)
    return Blocks(tuple(map(g.decode, g.districts(s))), tuple(map(g.decode, g.pieces(s))))


def barren(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return barren(W): the vertices of W that have no other descendant in W."""
    g = graph.indexed
    return g.decode(g.barren(g.encode(vertices)))


def is_barren(graph: Graph, vertices: Vertices) -> bool:
    """Say whether no vertex of W is an ancestor of another."""
    g = graph.indexed
    w = g.encode(vertices)
    return g.barren(w) == w


def is_ancestral(graph: Graph, vertices: Vertices) -> bool:
    """Say whether W contains all its own ancestors."""
    g = graph.indexed
    w = g.encode(vertices)
    return g.ancestors(w) == w


def markov_blanket(graph: Graph, vertex: str, within: Vertices) -> frozenset[str]:
    """Return mb(v, A): the rest of v's district in A, and that district's parents.

    A must be ancestral and v barren in it. Evans and Richardson (2014), Definition 2.3.

    >>> sorted(markov_blanket(parse("1 -> 2 -> 4 <-> 3 <-> 2"), "4", {"1", "2", "4"}))
    ['2']
    """
    g = graph.indexed
    v, a = g.encode([vertex]), g.encode_ancestral(within)
    if not v & g.barren(a):
        raise AdmgError(
            f'mb(v, A) needs v barren in A: "{vertex}" is not, in {braces(g.decode(a))}.'
        )
    return g.decode(g.blanket(v, a))


def topological_order(graph: Graph) -> tuple[str, ...]:
    """Return the vertices, each after its ancestors and otherwise by name."""
    return graph.indexed.names


def directed_path(graph: Graph, start: Vertices, end: Vertices) -> Path | None:
    """Return a shortest directed path from one set to another, or None.

    >>> directed_path(parse("1 -> 2 -> 4 <-> 3 <-> 2"), "1", "4")
    <Path 1 → 2 → 4>
    """
    g = graph.indexed
    return path_down(g, g.encode(start), g.encode(end))


def path_down(g: Indexed, sources: int, targets: int) -> Path | None:
    unseen = g.ancestors(targets)
    layers = [sources & unseen]
    if not layers[0]:
        return None
    while not layers[-1] & targets:
        unseen &= ~layers[-1]
        layers.append(image(g.ch, layers[-1]) & unseen)
    names: list[str] = []
    for layer in reversed(layers):
        v = last(layer & targets)
        names.append(g.names[v])
        targets = g.parents(only(v))
    names.reverse()
    edges = (Edge(a, Kind.DIRECTED, b) for a, b in pairwise(names))
    return Path(tuple(names), tuple(edges))


def head_districts(
    g: Indexed, seed: int, room: int, feasible: Callable[[int, int], bool]
) -> Iterator[tuple[int, int]]:
    """Yield each set D ⊇ seed that is the district of the seed in some ancestral subset of `room`.

    Such sets match the heads one to one, by H = barren(D). With each comes the largest ancestral
    subset that gives it. D grows one sibling at a time: a sibling is taken, or is shut out with
    all its descendants. Branches for which `feasible(grown, room)` is false are cut.
    """
    stack = [(seed, room)]
    while stack:
        grown, room = stack.pop()
        grown = g.district(grown, g.ancestors(grown))
        if not feasible(grown, room):
            continue
        if boundary := g.siblings(grown) & room & ~grown:
            v = last(boundary)
            stack += [(grown | only(v), room), (grown, room & ~g.de[v])]
        else:
            yield grown, room
