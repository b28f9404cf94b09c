"""Whether two graphs' models are the same, one within the other, or neither."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, overload

from admg.cancellation import Stop, never
from admg.discrete.families import ModelFamily, model_family
from admg.errors import AdmgError
from admg.graph import Graph
from admg.structure import comparison, equivalents
from admg.structure.comparison import Comparison
from admg.structure.equivalents import EdgeChange

if TYPE_CHECKING:
    from admg.nested.constraints import Constraint


@overload
def compare(first: Graph, second: Graph, *, stop: Stop = never) -> Comparison: ...
@overload
def compare(
    first: Graph, second: Graph, *, model: str, stop: Stop = never
) -> Comparison[Constraint]: ...
def compare(
    first: Graph, second: Graph, *, model: str = "ordinary", stop: Stop = never
) -> Comparison[Constraint]:
    """Compare the models of two graphs that have the same vertices and levels.

    Every model is compared by its independences first. Where the graphs do not settle whether one
    nested model obeys the other's Verma constraints, numbers do, and the result says so.

    >>> verma, more = parse("1 -> 2 -> 3 -> 4 <-> 2"), parse("1 -> 2 -> 3 -> 4 <-> 2; 1 -> 4")
    >>> compare(verma, more).relation, compare(verma, more, model="nested").relation
    ('equivalent', 'submodel')
    """
    only_in = _comparable(model, first, second).only_in
    found: Comparison[Constraint] = comparison.compare(first, second, stop=stop)
    if not only_in:
        return found
    (one, numerical), (other, also) = (
        (witness, False) if witness else only_in(g, h, stop)
        for witness, g, h in (
            (found.only_in_first, first, second),
            (found.only_in_second, second, first),
        )
    )
    return Comparison(one, other, numerical or also)


def is_equivalent(
    first: Graph, second: Graph, *, model: str = "ordinary", stop: Stop = never
) -> bool:
    """Say whether two graphs have the same model. For the ordinary one it takes polynomial time."""
    family = _comparable(model, first, second)
    return comparison.is_equivalent(first, second, stop=stop) and _alike(
        family, first, second, stop
    )


def equivalent_changes(
    graph: Graph, *, model: str = "ordinary", stop: Stop = never
) -> Iterator[EdgeChange]:
    """Yield each change of one edge that leaves the model as it is.

    >>> [str(change) for change in equivalent_changes(parse("a -> b <- c"))]
    ['add a ↔ b', 'change a → b to a ↔ b', 'add b ↔ c', 'change c → b to b ↔ c']
    """
    family, changes = _comparable(model, graph), equivalents.equivalent_changes(graph, stop=stop)
    if not family.only_in:
        return changes
    return (change for change in changes if _alike(family, graph, change.applied_to(graph), stop))


def _comparable(model: str, *graphs: Graph) -> ModelFamily:
    family = model_family(model)
    if not family.heads:
        raise AdmgError(f"Graphs cannot be compared by their {family.noun}s.")
    for graph in graphs:
        family.check(graph)
    return family


def _alike(family: ModelFamily, first: Graph, second: Graph, stop: Stop) -> bool:
    """Whether two graphs that have the same independences have the same further constraints."""
    only_in = family.only_in
    return not (
        only_in and (only_in(first, second, stop).broken or only_in(second, first, stop).broken)
    )
