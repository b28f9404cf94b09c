"""Mixed cumulative distribution networks, as a model to simulate and fit."""

from __future__ import annotations

from collections.abc import Iterator

from numpy.typing import ArrayLike

from admg.bitsets import components
from admg.discrete.blocks import Block
from admg.discrete.copula import CopulaDistrict
from admg.discrete.model import Model
from admg.discrete.networks import CdfTerm, refuse_undirected
from admg.errors import AdmgError
from admg.graph import Graph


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
        return (CopulaDistrict(graph, d) for d in components(g.sib, g.everything))

    @property
    def dimension(self) -> int:
        """The rank of the Jacobian, which a bow can take below the number of parameters."""
        return sum(block.dimension for block in self.blocks)

    def cdf(self, values: ArrayLike, term: CdfTerm) -> float:
        """Return F_D for a term of `inclusion_exclusion`, without its sign."""
        for block, theta in self.split(values):
            if isinstance(block, CopulaDistrict) and block.vertices == set(term.upper):
                return block.cdf(theta, term.upper, term.given)
        raise AdmgError("The term is not that of one district of this graph.")
