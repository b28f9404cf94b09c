"""Reachable sets, intrinsic sets and closures: Richardson, Evans, Robins and Shpitser (2023).

A set is reachable when some order of fixing leaves just it random. It is intrinsic when it is
also one district.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from admg.bitsets import last, members, only, only_first, reach, up_to
from admg.edges import Kind
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces

NOUN = "nested model"


def closure(graph: Graph, vertices: Vertices) -> frozenset[str]:
    """Return ⟨S⟩: the smallest reachable set that contains S.

    >>> sorted(closure(parse("z -> x -> y <-> x"), "y"))
    ['x', 'y']
    """
    g = indexed(graph)
    return g.decode(_closure(g, g.encode(vertices)))


def is_reachable(graph: Graph, vertices: Vertices) -> bool:
    """Say whether all the other vertices can be fixed, in some order."""
    g = indexed(graph)
    s = g.encode(vertices)
    return _closure(g, s) == s


def is_intrinsic(graph: Graph, vertices: Vertices) -> bool:
    """Say whether a set is a district that fixing can leave.

    >>> is_intrinsic(parse("1 -> 2 -> 3 -> 4 <-> 2"), "4"), is_intrinsic(parse("x -> y <-> x"), "y")
    (True, False)
    """
    g = indexed(graph)
    s = g.encode(vertices)
    return is_connected(g, s) and closed(g, s) == s


def recursive_head(graph: Graph, intrinsic_set: Vertices) -> frozenset[str]:
    """Return the members of an intrinsic set that have no child in it. It is their closure."""
    g = indexed(graph)
    s = encode_reachable(g, intrinsic_set)
    if not is_connected(g, s):
        raise AdmgError(f"{braces(g.decode(s))} is not intrinsic: it is not one district.")
    return g.decode(g.sterile(s))


def fixing_sequence(graph: Graph, reachable_set: Vertices) -> tuple[str, ...]:
    """Return an order in which to fix all the other vertices. It sums out wherever it can.

    >>> fixing_sequence(parse("1 -> 2 -> 3 -> 4 <-> 2"), "4")
    ('3', '1', '2')
    """
    g = indexed(graph)
    rooms = _ever_fewer(g, encode_reachable(g, reachable_set))
    gone = (sorted(members(room & ~rest), reverse=True) for room, rest in pairwise(rooms))
    return tuple(g.names[v] for vertices in gone for v in vertices)


def intrinsic_sets(graph: Graph) -> Iterator[frozenset[str]]:
    """Yield each intrinsic set. The time from one to the next is polynomial.

    >>> ["".join(sorted(s)) for s in intrinsic_sets(parse("1 -> 2 -> 3 -> 4 <-> 2"))]
    ['1', '2', '3', '4', '24']
    """
    g = indexed(graph)
    return (g.decode(s) for v in range(len(g.names)) for s, _ in ending_at(g, v))


def reachable_sets(graph: Graph) -> Iterator[frozenset[str]]:
    """Yield each reachable set but ∅, from V. The time from one to the next is polynomial.

    >>> ["".join(sorted(s)) for s in reachable_sets(parse("x -> y <-> x"))]
    ['xy', 'x']
    """
    g = indexed(graph)

    def sets() -> Iterator[int]:
        stack = [(0, g.everything)]
        while stack:
            kept, room = stack.pop()
            if v := only_first(fixable(g, room) & ~kept):
                stack += (kept, room & ~v), (kept | v, room)
            elif room:
                yield room

    return map(g.decode, sets())


def indexed(graph: Graph) -> Indexed:
    """The inside of a graph. This is where the nested model refuses what it cannot take."""
    graph.refuse_selection(NOUN)
    graph.refuse(Kind.UNDIRECTED, NOUN)
    return graph.indexed


def encode_reachable(g: Indexed, vertices: Vertices) -> int:
    s = g.encode(vertices)
    if stuck := _closure(g, s) & ~s:
        raise AdmgError(
            f"{braces(g.decode(s))} is not reachable: {braces(g.decode(stuck))} cannot be fixed."
        )
    return s


def is_connected(g: Indexed, s: int) -> bool:
    return s != 0 and g.district(only_first(s), s) == s


def fixable(g: Indexed, random: int) -> int:
    """The random vertices from which no other member of their district descends."""
    return sum(d & ~reach(g.pa, g.parents(d) & random, random) for d in g.districts(random))


def closed(g: Indexed, s: int) -> int:
    """⟨S⟩ where that is one district, and quickly. Otherwise it holds ⟨S⟩, and is none either.

    What is no ancestor of S can be fixed, and so can what lies outside its districts.
    """
    room = g.ancestors(s)
    while (joined := g.district(s, room)) != s:
        if (room := reach(g.pa, s, joined)) == joined:
            break
    return joined


def _closure(g: Indexed, s: int) -> int:
    return _ever_fewer(g, s)[-1]


def _ever_fewer(g: Indexed, s: int) -> list[int]:
    """Reachable sets, from V down to ⟨S⟩. What each one drops can be fixed from its last vertex."""
    rooms = [g.everything]
    while True:
        above = reach(g.pa, s, room := rooms[-1])
        rooms += above, g.district(s, above)
        if rooms[-1] == room:
            if not (spare := fixable(g, room) & ~s):
                return rooms
            rooms.append(room & ~spare)


def ending_at(g: Indexed, v: int, allowed: int = -1) -> Iterator[tuple[int, int]]:
    """The intrinsic sets whose last vertex is v, as `holding` gives them."""
    return holding(g, only(v), up_to(v), allowed)


def holding(
    g: Indexed,
    seed: int,
    room: int,
    allowed: int,
    feasible: Callable[[int, int], bool] | None = None,
) -> Iterator[tuple[int, int]]:
    """Yield each intrinsic set between `seed` and `room`, with its head, if that is allowed.

    A smaller intrinsic set lacks some sterile vertex of a larger one. So each sterile vertex is
    either fixed, or kept for good. Branches for which `feasible(kept, room)` is false are cut.
    """
    start = only_first(seed)
    stack = [(seed, g.district(start, room))]
    while stack:
        kept, room = stack.pop()
        if kept & ~room or (feasible and not feasible(kept, room)):
            continue
        head = g.sterile(room)
        if barred := head & ~allowed:
            stack.append((kept, g.district(start, room & ~barred)))
        elif undecided := head & ~kept:
            v = only(last(undecided))
            stack += (kept | v, room), (kept, g.district(start, room & ~v))
        else:
            yield room, head
