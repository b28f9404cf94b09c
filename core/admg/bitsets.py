"""Sets of small integers held as the bits of an int, so that set algebra is `&`, `|` and `& ~`.

A relation, such as "parent of", is a table that holds one such set for each integer.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

Relation = Sequence[int]


def only(v: int) -> int:
    return 1 << v


def up_to(v: int) -> int:
    """The set {0, …, v}."""
    return (2 << v) - 1


def last(s: int) -> int:
    return s.bit_length() - 1


def only_first(s: int) -> int:
    return s & -s


def members(s: int) -> Iterator[int]:
    """The members, from the smallest."""
    while s:
        low = s & -s
        yield low.bit_length() - 1
        s ^= low


def picked(names: Sequence[str], s: int) -> list[str]:
    """The names of the members, from the smallest. It is quicker than going through `members`."""
    found = []
    while s:
        low = s & -s
        found.append(names[low.bit_length() - 1])
        s ^= low
    return found


def image(relation: Relation, s: int) -> int:
    """Everything that is related to some member of s."""
    result = 0
    while s:
        v = s.bit_length() - 1
        result |= relation[v]
        s ^= 1 << v
    return result


def transitive_image(relation: Relation, s: int) -> int:
    """As `image`, for a reflexive and transitive relation: members already reached add nothing."""
    result = 0
    while s:
        result |= relation[s.bit_length() - 1]
        s &= ~result
    return result


def reach(relation: Relation, start: int, within: int) -> int:
    """`start`, and all that the relation leads to from it by steps that end in `within`."""
    reached = frontier = start
    while frontier:
        frontier = image(relation, frontier) & within & ~reached
        reached |= frontier
    return reached


def components(relation: Relation, within: int) -> Iterator[int]:
    """The connected components of `within` under a symmetric relation."""
    while within:
        component = reach(relation, only_first(within), within)
        yield component
        within &= ~component
