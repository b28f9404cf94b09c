"""Heads, their tails, their order and their parameters.

The ordinary ones are those of Evans and Richardson (2014), section 4. With `model="nested"` they
are the recursive heads of Evans and Richardson (2019).
"""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import TYPE_CHECKING, cast

from admg.cancellation import Stop, never
from admg.discrete.families import head_system, model_family
from admg.graph import Graph
from admg.head_sums import CountCache
from admg.names import Vertices

if TYPE_CHECKING:
    from admg.discrete.data.levels import LevelNames
    from admg.discrete.models.ordinary.parametrization import Parametrization


def is_head(graph: Graph, vertices: Vertices, *, model: str = "ordinary") -> bool:
    """Say whether a set is barren and lies in one district of its own ancestors.

    Evans and Richardson (2014), Definition 4.2. A recursive head is instead the members of an
    intrinsic set that have no child in it.

    >>> g = parse("1 -> 2 -> 3 -> 4 <-> 2")
    >>> is_head(g, {"2", "4"}), is_head(g, {"2", "4"}, model="nested")
    (False, True)
    """
    g = graph.indexed
    return head_system(graph, model).objection(g, g.encode(vertices)) is None


def tail(graph: Graph, head: Vertices, *, model: str = "ordinary") -> frozenset[str]:
    """Return the tail of a head: its Markov blanket within its own ancestors.

    Evans and Richardson (2014), Definition 4.4. That of a recursive head is the parents of its
    intrinsic set.

    >>> g = parse("1 -> 2 -> 3 -> 4 <-> 2")
    >>> sorted(tail(g, "4")), sorted(tail(g, "4", model="nested"))
    (['1', '2', '3'], ['3'])
    """
    g, system = graph.indexed, head_system(graph, model)
    return g.decode(system.tail(g, system.encode_head(g, head)))


def heads(
    graph: Graph,
    *,
    containing: Vertices = (),
    within: Vertices | None = None,
    model: str = "ordinary",
    stop: Stop = never,
) -> Iterator[frozenset[str]]:
    """Yield every head that contains the one set and lies within the other.

    There can be 2^n − 1 heads, but the time from one to the next is polynomial. The exception is
    the search for recursive heads `containing` a set, which `stop` can end.

    >>> ["".join(sorted(h)) for h in heads(parse("1 -> 2 -> 4 <-> 3 <-> 2"))]
    ['1', '2', '3', '23', '4', '34']
    """
    g, system = graph.indexed, head_system(graph, model)
    wanted, allowed = g.encode(containing), g.encode_or_all(within) & ~g.undirected_part
    return map(g.decode, () if wanted & ~allowed else system.heads(g, wanted, allowed, stop))


def heads_and_tails(
    graph: Graph, *, model: str = "ordinary"
) -> Iterator[tuple[frozenset[str], frozenset[str]]]:
    """Yield every head with its tail, in the order of `heads`. It is quicker than asking `tail`."""
    g = graph.indexed
    pairs = head_system(graph, model).heads_and_tails(g, g.everything & ~g.undirected_part)
    return ((g.decode(h), g.decode(t)) for h, t in pairs)


def precedes(graph: Graph, first: Vertices, second: Vertices, *, model: str = "ordinary") -> bool:
    """Say whether H₁ ≺ H₂: the heads differ, and H₁ lies within the ancestors of H₂.

    Evans and Richardson (2014), Definition 4.7. Recursive heads are ordered by the inclusion of
    their intrinsic sets.
    """
    g, system = graph.indexed, head_system(graph, model)
    return system.precedes(g, system.encode_head(g, first), system.encode_head(g, second))


def head_count(
    graph: Graph, *, model: str = "ordinary", stop: Stop = never, cache: CountCache | None = None
) -> int:
    """Return the number of heads, without listing them.

    >>> head_count(parse("1 -> 2 -> 4 <-> 3 <-> 2"))
    6
    """
    return head_system(graph, model).head_count(graph, stop=stop, cache=cache)


def head_parameter_count(graph: Graph, head: Vertices, *, model: str = "ordinary") -> int:
    """Return one head's share of the parameters: ∏(k − 1) over the head times ∏k over its tail."""
    g, system = graph.indexed, head_system(graph, model)
    h = system.encode_head(g, head)
    in_head = prod(graph.levels[name] - 1 for name in g.decode(h))
    return in_head * prod(graph.levels[name] for name in g.decode(system.tail(g, h)))


def parametrize(
    graph: Graph, levels: LevelNames | None = None, *, model: str = "ordinary"
) -> Parametrization:
    """Return the model with a parameter for each state of a head and its tail.

    >>> parametrize(parse("1 -> 2 -> 3 -> 4 <-> 2"), model="nested").size
    11
    """
    head_system(graph, model)
    return cast("Parametrization", model_family(model).parametrize(graph, levels))
