"""Mixed cumulative distribution networks, as a model to simulate and fit."""

from __future__ import annotations

from collections.abc import Iterator

from numpy.typing import ArrayLike

from admg.cancellation import Stop, never
from admg.discrete.data.columns import are_numbers
from admg.discrete.data.counts import Counts
from admg.discrete.models.blocks import Block
from admg.discrete.models.mcdn.copula import CopulaDistrict
from admg.discrete.models.mcdn.networks import CdfTerm, bidirected_cliques, refuse_undirected
from admg.discrete.models.model import Model
from admg.errors import AdmgError, OrderNeeded
from admg.graph import BINARY, Graph
from admg.names import braces, in_order
from admg.structure.ancestry import districts, siblings

_SHOWN = 10


class CopulaNetwork(Model):
    """The copula form of an MCDN: a submodel of `Parametrization`, in which levels are ordered.

    >>> [p.label for p in CopulaNetwork(parse("a <-> b")).parameters]
    ['P(a ≤ 0)', 'P(b ≤ 0)', 'θ(a, b)']
    """

    name = "mcdn"

    @staticmethod
    def blocks_of(graph: Graph) -> Iterator[Block]:
        refuse_undirected(graph)
        g = graph.indexed
        return (CopulaDistrict(graph, d) for d in g.districts(g.everything))

    def check_contains(self, smaller: Model, stop: Stop = never) -> None:
        super().check_contains(smaller, stop)
        # The MCDN of a DAG is its ordinary model.
        if self.graph.bidirected and (cause := _outside_copulas(smaller, self)):
            raise AdmgError(f"The first model may be no submodel of the second, an MCDN: {cause}.")

    def has_on_boundary(self, smaller: Model) -> bool:
        """It has θ = 0 for a clique of three or more, where θ is at least 0."""
        added = set(bidirected_cliques(self.graph)) - set(bidirected_cliques(smaller.graph))
        return any(len(clique) > 2 for clique in added)

    def check_data(self, counts: Counts, *, any_edges: bool = False) -> None:
        """Refuse three or more text levels in no given order, where the order matters."""
        vertices = self.graph.vertices if any_edges else self._order_matters(counts)
        unordered = in_order(counts.unordered.intersection(vertices))
        if levels := {v: counts.levels[v] for v in unordered if len(counts.levels[v]) > BINARY}:
            shown = _listed([f'"{v}" ({", ".join(names[:_SHOWN])})' for v, names in levels.items()])
            raise OrderNeeded(
                f"An MCDN depends on the order of levels, and none was given for {shown}. "
                "Put the levels in order, from the lowest to the highest.",
                levels,
            )

    def notes_on(self, counts: Counts) -> list[str]:
        """Say which order was used, for the text levels whose order changes the model."""
        text = [v for v in self._order_matters(counts) if not are_numbers(counts.levels[v])]
        orders = [f'{" < ".join(counts.levels[v])} for "{v}"' for v in text]
        note = f"The MCDN depends on the order of levels, which was {_listed(orders)}."
        if counts.unordered.intersection(text):
            note += " Where none was given it is alphabetical, and the reverse may fit otherwise."
        return [note] if text else []

    def cdf(self, values: ArrayLike, term: CdfTerm) -> float:
        """Return F_D for a term of `inclusion_exclusion`, without its sign."""
        for block, theta in self.split(values):
            if isinstance(block, CopulaDistrict) and block.vertices == set(term.upper):
                return block.cdf(theta, term.upper, term.given)
        raise AdmgError("The term is not that of one district of this graph.")

    def _order_matters(self, counts: Counts) -> list[str]:
        """The vertices for which another order of the levels gives another MCDN.

        A vertex with no bidirected edge has any distribution given its parents. With one such edge
        and two levels, reversing them just changes the sign of θ.
        """
        graph = self.graph
        least = {v: 2 if len(names) == BINARY else 1 for v, names in counts.levels.items()}
        return [v for v in in_order(graph.vertices) if len(siblings(graph, v)) >= least[v]]


def _outside_copulas(smaller: Model, larger: Model) -> str:
    """Why some district of an MCDN may not be able to give the smaller model's factor, or nothing.

    It can where the smaller model has the same copulas with fewer parents. It can also where that
    has no ↔ in the district, as with each θ at 0 the copulas multiply to ∏ F_v. It is not enough
    to set just some θ to 0, as the other cliques keep their exponents 1 / d_v. The arrows must
    agree, so that both models factorize in one order.
    """
    first, second = smaller.graph, larger.graph
    for edge in first.edges:
        if edge not in second and edge.ends not in first.bidirected:
            return f"only the first has {edge.pretty}"
    for district in districts(second):
        own = {pair for pair in first.bidirected if district.intersection(pair)}
        if len(district) == 1 or not own:
            continue
        if not isinstance(smaller, CopulaNetwork):
            return f"the first does not keep to a copula in the district {braces(district)}"
        if own != set(second.subgraph(district).bidirected):
            return (
                f"their ↔ edges differ in the district {braces(district)}, "
                "and each edge changes the copulas of the cliques beside it"
            )
        for v in in_order(district):
            if smaller.levels[v] != larger.levels[v]:
                return f'the levels of "{v}" are in another order'
    return ""


def _listed(items: list[str]) -> str:
    more = f"; and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return "; ".join(items[:_SHOWN]) + more
