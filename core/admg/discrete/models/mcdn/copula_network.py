"""Mixed cumulative distribution networks, as a model to simulate and fit."""

from __future__ import annotations

from collections.abc import Iterator

from numpy.typing import ArrayLike

from admg.cancellation import Stop, never
from admg.discrete.data.counts import Counts
from admg.discrete.models.blocks import Block
from admg.discrete.models.mcdn.copula import CopulaDistrict
from admg.discrete.models.mcdn.networks import CdfTerm, bidirected_cliques, refuse_undirected
from admg.discrete.models.mcdn.ordering import order_matters, order_notes, require_order
from admg.discrete.models.model import Model
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import braces, in_order
from admg.structure.ancestry import districts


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
        require_order(
            counts, self.graph.vertices if any_edges else order_matters(self.graph, counts)
        )

    def notes_on(self, counts: Counts) -> list[str]:
        return order_notes(self.graph, counts)

    def cdf(self, values: ArrayLike, term: CdfTerm) -> float:
        """Return F_D for a term of `inclusion_exclusion`, without its sign."""
        for block, theta in self.split(values):
            if isinstance(block, CopulaDistrict) and block.vertices == set(term.upper):
                return block.cdf(theta, term.upper, term.given)
        raise AdmgError("The term is not that of one district of this graph.")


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
