"""Whether two graphs' ordinary models are the same, one within the other, or neither."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import TYPE_CHECKING, Generic, Literal

from admg.bitsets import image, last, members, only, up_to
from admg.cancellation import Stop, never, poll
from admg.errors import AdmgError
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import braces, in_order
from admg.structure.independence import Independence, ordered_local_markov
from admg.structure.separation import is_m_separated, m_connected
from admg.structure.separators import minimal_separators

if TYPE_CHECKING:  # Python 3.11 has no default for a type variable
    from typing_extensions import TypeVar

    Witness = TypeVar("Witness", default=Independence, covariant=True)
else:
    from typing import TypeVar

    Witness = TypeVar("Witness", covariant=True)

Relation = Literal["equivalent", "submodel", "supermodel", "incomparable"]


@dataclass(frozen=True, repr=False)
class Comparison(Generic[Witness]):
    """How the first model stands to the second, with a constraint that only each one has.

    A constraint is an independence, or between nested models it may be a `VermaConstraint`.
    `numerical` says that the verdict rests on random distributions, and not on the graphs alone.
    """

    only_in_first: Witness | None
    only_in_second: Witness | None
    numerical: bool = False

    @property
    def relation(self) -> Relation:
        """A submodel has all the other's constraints, and more."""
        if self.only_in_first:
            return "incomparable" if self.only_in_second else "submodel"
        return "supermodel" if self.only_in_second else "equivalent"

    def __str__(self) -> str:
        witnesses = {"first": self.only_in_first, "second": self.only_in_second}
        lines = [f"Only the {which} implies{_that(s)} {s}." for which, s in witnesses.items() if s]
        if self.numerical:
            lines.append(
                "The verdict is numerical: constraints were tried on random distributions."
            )
        if self.relation in ("equivalent", "incomparable"):
            return "\n".join([f"The models are {self.relation}.", *lines])
        return "\n".join([f"The first model is a {self.relation} of the second.", *lines])

    def __repr__(self) -> str:
        return f"<Comparison: {' '.join(str(self).splitlines())}>"


def compare(first: Graph, second: Graph, *, stop: Stop = never) -> Comparison:
    """Compare the models of two graphs that have the same vertices and levels.

    Equivalence takes polynomial time. Confirming a submodel can take one m-separation query for
    each head of the other graph, so it can be cancelled.

    >>> print(compare(parse("a -> b -> c"), parse("a -> b -> c; a <-> c")))
    The first model is a submodel of the second.
    Only the first implies a ⊥ c | b.
    """
    _check_comparable(first, second)
    only_first, only_second = (
        _by_small_sets(first, second, stop),
        _by_small_sets(second, first, stop),
    )
    if only_first and not only_second:
        only_second = _by_local_markov(second, first, stop)
    elif only_second and not only_first:
        only_first = _by_local_markov(first, second, stop)
    return Comparison(only_first, only_second)


def is_equivalent(first: Graph, second: Graph, *, stop: Stop = never) -> bool:
    """Say whether two graphs have the same m-separations, in polynomial time.

    They do when they have the same parametrizing sets of up to three vertices (Hu and Evans 2020).
    """
    _check_comparable(first, second)
    return not (_lacked(first, second, stop) or _lacked(second, first, stop))


def is_parametrizing(g: Indexed, w: int) -> bool:
    """Whether W is a head with part of its tail, or a complete set of the undirected part."""
    v = only(last(w))
    if v & g.undirected_part:
        return all(w & ~g.ne[u] == only(u) for u in members(w))
    return w & ~g.blanket(v, g.ancestors(w)) == v


def _that(witness: object) -> str:
    return "" if isinstance(witness, Independence) else " that"


def _check_comparable(first: Graph, second: Graph) -> None:
    differences = [
        f"only the {which} has {braces(extra)}"
        for which, one, other in (("first", first, second), ("second", second, first))
        if (extra := set(one.vertices) - set(other.vertices))
    ]
    if differences:
        raise AdmgError(f"The graphs need the same vertices, but {' and '.join(differences)}.")
    for v in first.vertices:
        if first.levels[v] != second.levels[v]:
            raise AdmgError(
                f'"{v}" has {first.levels[v]} levels in the first graph '
                f"and {second.levels[v]} in the second."
            )


def _small_parametrizing_sets(g: Indexed, ends: int, stop: Stop) -> Iterator[tuple[int, ...]]:
    """The pairs, then the triples, whose last vertex is one of `ends`. Each lies in its blanket."""
    near = cache(lambda v: list(members(g.blanket(only(v), up_to(v)) & up_to(v))))
    for size in (1, 2):
        for v in members(ends):
            for others in combinations(near(v), size):
                poll(stop)
                if is_parametrizing(g, sum(map(only, others), only(v))):
                    yield (*others, v)


def _lacked(graph: Graph, other: Graph, stop: Stop) -> list[str]:
    """A small parametrizing set of `other` that `graph` lacks, or else nothing."""
    g, h = graph.indexed, other.indexed
    translated = [only(g.number[name]) for name in h.names]
    unlike = h.everything & ~_in_shared_districts(g, h, translated, stop)
    for w in _small_parametrizing_sets(h, unlike, stop):
        if not is_parametrizing(g, sum(translated[v] for v in w)):
            return in_order(h.names[v] for v in w)
    return []


def _in_shared_districts(g: Indexed, h: Indexed, translated: list[int], stop: Stop) -> int:
    """h's districts that have the same edges, parents and ancestry in g, and so the same heads."""
    in_g = partial(image, translated)
    shared = 0
    for district in h.districts(h.everything):
        scope = district | h.parents(district)
        there = in_g(scope)
        for v in members(scope):
            poll(stop)
            u = last(translated[v])
            if in_g(h.an[v] & scope) != g.an[u] & there or (
                only(v) & district
                and (g.ne[u] or (in_g(h.pa[v]), in_g(h.sib[v])) != (g.pa[u], g.sib[u]))
            ):
                break
        else:
            shared |= district
    return shared


def _by_small_sets(graph: Graph, other: Graph, stop: Stop) -> Independence | None:
    """W is not parametrizing when a set that holds the rest of W separates two of its vertices."""
    w = _lacked(graph, other, stop)
    for a, b in combinations(w, 2):
        for given in minimal_separators(graph, a, b, include=set(w) - {a, b}):
            return Independence(frozenset({a}), frozenset({b}), given)
    return None


def _by_local_markov(graph: Graph, other: Graph, stop: Stop) -> Independence | None:
    """The first of the statements that define `graph`'s model to fail in `other`, for one pair."""
    if all(edge in graph for edge in other.edges):  # fewer edges open no path
        return None
    for statement in ordered_local_markov(graph, stop=stop):
        poll(stop)
        if not is_m_separated(other, statement.a, statement.b, statement.given):
            b = in_order(statement.b & m_connected(other, statement.a, statement.given))[0]
            return Independence(statement.a, frozenset({b}), statement.given)
    return None
