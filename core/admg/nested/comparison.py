"""Whether one nested model lies within another, given that it has the other's independences.

No graphical test is known. What the graphs leave open is tried on random distributions: a Verma
constraint is a polynomial equation, so it holds in all of a model or almost nowhere in it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from admg.cancellation import Stop, poll
from admg.errors import CycleError
from admg.graph import Graph
from admg.nested.arid import maximal_arid_graph
from admg.nested.constraints import VermaConstraint, verma_constraints
from admg.structure.ancestry import districts

FirstBroken = Callable[
    [Graph, frozenset[str], Iterator[VermaConstraint], Stop], VermaConstraint | None
]
"""The first of some constraints, all within a set, that fails in a graph's nested model."""


class Verdict(NamedTuple):
    broken: VermaConstraint | None
    numerical: bool


def only_in(graph: Graph, other: Graph, stop: Stop, first_broken: FirstBroken) -> Verdict:
    """A Verma constraint of one graph that fails in the other's model, if there is one."""
    verdict = Verdict(None, numerical=False)
    for scope, constraints in unsettled(graph, other, stop):
        verdict = Verdict(first_broken(other, scope, constraints, stop), numerical=True)
        if verdict.broken:
            break
    return verdict


def unsettled(
    graph: Graph, other: Graph | None, stop: Stop
) -> Iterator[tuple[frozenset[str], Iterator[VermaConstraint]]]:
    """Each district with its parents, and its constraints, unless `other` is sure to obey them."""
    g, doubtful = graph.indexed, set(graph.vertices)
    if other is not None and (doubtful := _beyond(graph, other)):
        arid = maximal_arid_graph(graph, stop=stop), maximal_arid_graph(other, stop=stop)
        # An arid graph can only split districts.
        beyond = _beyond(*arid)
        doubtful = {v for d in districts(graph) if d & doubtful and d & beyond for v in d}
    for district in districts(graph):
        poll(stop)
        constraints = verma_constraints(graph, ending_in=district & doubtful, stop=stop)
        if first := next(constraints, None):
            yield district | g.decode(g.parents(g.encode(district))), chain([first], constraints)


def _beyond(graph: Graph, other: Graph) -> set[str]:
    """The vertices at which `other` has an arrowhead that `graph` lacks.

    In a district that has none, the factor of `other` is that of a subgraph, and so obeys more. But
    the two factors are the same function of p only if one order is topological for both graphs.
    """
    try:
        Graph(graph.vertices, graph.directed + other.directed)
    except CycleError:
        return set(graph.vertices)
    return {v for e in other.edges if e not in graph for v in e.ends if e.has_arrowhead_at(v)}
