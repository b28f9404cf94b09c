"""Heads, tails and the orders on heads: Evans and Richardson (2014), section 4."""

from __future__ import annotations

from collections.abc import Iterator

from admg.bitsets import members, only, only_first, up_to
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces
from admg.structure.ancestry import head_districts


def is_head(graph: Graph, vertices: Vertices) -> bool:
    """Say whether a set is barren and lies in one district of its own ancestors.

    Evans and Richardson (2014), Definition 4.2.

    >>> g = parse("1 -> 2 -> 4 <-> 3 <-> 2")
    >>> is_head(g, {"3", "4"}), is_head(g, {"2", "3", "4"})
    (True, False)
    """
    g = graph.indexed
    return _objection(g, g.encode(vertices)) is None


def tail(graph: Graph, head: Vertices) -> frozenset[str]:
    """Return the tail of a head: its Markov blanket within its own ancestors.

    Evans and Richardson (2014), Definition 4.4.

    >>> sorted(tail(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"3", "4"}))
    ['1', '2']
    """
    g = graph.indexed
    return g.decode(g.tail(encode_head(g, head)))


def heads(
    graph: Graph, *, containing: Vertices = (), within: Vertices | None = None
) -> Iterator[frozenset[str]]:
    """Yield every head that contains the one set and lies within the other.

    There can be 2^n − 1 heads, but the time from one to the next is polynomial.

    >>> ["".join(sorted(h)) for h in heads(parse("1 -> 2 -> 4 <-> 3 <-> 2"))]
    ['1', '2', '3', '23', '4', '34']
    """
    g = graph.indexed
    wanted, allowed = g.encode(containing), g.encode_or_all(within) & ~g.undirected_part
    if wanted & ~allowed or g.barren(wanted) != wanted:
        return iter(())
    # What is wanted stays barren only if its other descendants stay out.
    room = g.ancestors(allowed) & ~g.descendants(wanted) | wanted
    starts = [(wanted, room)] if wanted else [(only(v), up_to(v) & room) for v in members(allowed)]

    def feasible(grown: int, room: int) -> bool:
        if within is not None:
            room = _coverable(g, grown, room, allowed)
        elif not wanted:
            return True
        return grown & ~g.district(only_first(grown), room) == 0 and grown & ~room == 0

    return (
        g.decode(g.barren(district))
        for start in starts
        for district, _ in head_districts(g, *start, feasible)
    )


def precedes(graph: Graph, first: Vertices, second: Vertices) -> bool:
    """Say whether H₁ ≺ H₂: the heads differ, and H₁ lies within the ancestors of H₂.

    Evans and Richardson (2014), Definition 4.7.
    """
    g = graph.indexed
    return _precedes(g, encode_head(g, first), encode_head(g, second))


def precedes_star(graph: Graph, first: Vertices, second: Vertices) -> bool:
    """Say whether H₁ ≺* H₂: H₁ ≺ H₂, and both lie in one district of their ancestors.

    Evans and Richardson (2014), after Proposition A.1.
    """
    g = graph.indexed
    a, b = encode_head(g, first), encode_head(g, second)
    return _precedes(g, a, b) and _in_one_district(g, a | b)


def encode_head(g: Indexed, head: Vertices) -> int:
    h = g.encode(head)
    if objection := _objection(g, h):
        raise AdmgError(f"{braces(g.decode(h))} is not a head: {objection}.")
    return h


def _objection(g: Indexed, s: int) -> str | None:
    if not s:
        return "it is empty"
    if s & g.undirected_part:
        return "it meets the undirected part"
    if g.barren(s) != s:
        return "it is not barren"
    if not _in_one_district(g, s):
        return "it is split between districts of its ancestors"
    return None


def _in_one_district(g: Indexed, s: int) -> bool:
    return s & ~g.district(only_first(s), g.ancestors(s)) == 0


def _precedes(g: Indexed, a: int, b: int) -> bool:
    return a != b and a & ~g.ancestors(b) == 0


def _coverable(g: Indexed, grown: int, room: int, allowed: int) -> int:
    """The largest ancestral subset of `room` that gives `grown` an allowed head."""
    while True:
        smaller = g.ancestors(g.district(grown & room, room) & allowed)
        if smaller == room:
            return room
        room = smaller
