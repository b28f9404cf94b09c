"""Whether one model lies within another, as a likelihood-ratio test needs."""

from __future__ import annotations

from admg.ancestry import districts
from admg.cancellation import Stop
from admg.comparison import compare
from admg.discrete.mcdn import CopulaNetwork
from admg.discrete.model import Model
from admg.discrete.networks import bidirected_cliques
from admg.errors import AdmgError
from admg.names import braces, in_order


def check_nested(smaller: Model, larger: Model, stop: Stop) -> None:
    """Refuse, with the cause, unless each distribution of the first model is surely in the second.

    Every model lies in the complete model of its graph, and the MCDN of a DAG is that model.
    """
    if witness := compare(smaller.graph, larger.graph, stop=stop).only_in_second:
        raise AdmgError(
            "The first model is no submodel of the second, as it is not within its independences: "
            f"only the second implies {witness}."
        )
    has_copulas = isinstance(larger, CopulaNetwork) and larger.graph.bidirected
    if has_copulas and (cause := _outside_copulas(smaller, larger)):
        raise AdmgError(f"The first model may be no submodel of the second, an MCDN: {cause}.")


def on_boundary(smaller: Model, larger: Model) -> bool:
    """Whether the smaller model has θ = 0 for a clique of three or more, where θ is at least 0."""
    if not isinstance(larger, CopulaNetwork):
        return False
    added = set(bidirected_cliques(larger.graph)) - set(bidirected_cliques(smaller.graph))
    return any(len(clique) > 2 for clique in added)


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
