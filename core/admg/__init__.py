"""Acyclic directed mixed graphs, after Evans and Richardson (2014).

>>> g = parse("1 -> 2 -> 4; 2 <-> 3 <-> 4")
>>> print(factorization(g))
p(x1, x2, x3, x4) = p(x3, x4 | x1, x2) p(x2 | x1) p(x1)
>>> parameter_count(g)
12
"""

from typing import TYPE_CHECKING

from admg import discrete
from admg.ancestry import (
    ancestors,
    anterior,
    barren,
    children,
    descendants,
    directed_path,
    district,
    districts,
    is_ancestral,
    is_barren,
    markov_blanket,
    parents,
    siblings,
    topological_order,
    undirected_part,
)
from admg.cancellation import Cancelled, after
from admg.comparison import Comparison, compare, is_equivalent
from admg.counting import head_count, head_parameter_count, parameter_count, saturated_count
from admg.diagram import Diagram
from admg.edges import Edge, Kind, Path
from admg.equivalents import EdgeChange, equivalent_changes, maximal_ancestral_graph
from admg.errors import AdmgError, CountsUnclear, CycleError, OrderNeeded
from admg.factorizing import factorization, margin
from admg.formats import ReadingWarning, dumps, parse, parse_diagram, read, read_diagram
from admg.graph import Graph
from admg.head_tail import heads, is_head, precedes, precedes_star, tail
from admg.independence import Independence, ordered_local_markov, pairwise_independences
from admg.interop import from_frame, from_networkx, to_frame, to_networkx
from admg.names import braces, in_order
from admg.partitioning import PartitionStep, partition, partition_steps, phi, psi
from admg.projection import latent_projection, path_behind
from admg.selection import condition_on
from admg.separation import blockers, connecting_path, is_m_separated, m_connected, paths
from admg.separators import augmented_edges, inducing_path, minimal_separators, smallest_separator
from admg.undirected import cliques

__all__ = [
    "AdmgError",
    "Cancelled",
    "Comparison",
    "CountsUnclear",
    "CycleError",
    "Diagram",
    "Edge",
    "EdgeChange",
    "Graph",
    "Independence",
    "Kind",
    "OrderNeeded",
    "PartitionStep",
    "Path",
    "ReadingWarning",
    "after",
    "ancestors",
    "anterior",
    "augmented_edges",
    "barren",
    "blockers",
    "braces",
    "children",
    "cliques",
    "compare",
    "condition_on",
    "connecting_path",
    "descendants",
    "directed_path",
    "district",
    "districts",
    "dumps",
    "equivalent_changes",
    "factorization",
    "from_frame",
    "from_networkx",
    "head_count",
    "head_parameter_count",
    "heads",
    "in_order",
    "inducing_path",
    "is_ancestral",
    "is_barren",
    "is_equivalent",
    "is_head",
    "is_m_separated",
    "latent_projection",
    "m_connected",
    "margin",
    "markov_blanket",
    "maximal_ancestral_graph",
    "minimal_separators",
    "ordered_local_markov",
    "pairwise_independences",
    "parameter_count",
    "parents",
    "parse",
    "parse_diagram",
    "partition",
    "partition_steps",
    "path_behind",
    "paths",
    "phi",
    "precedes",
    "precedes_star",
    "psi",
    "read",
    "read_diagram",
    "saturated_count",
    "siblings",
    "smallest_separator",
    "tail",
    "to_frame",
    "to_networkx",
    "topological_order",
    "undirected_part",
]

# Parameters, data and fitting need NumPy, SciPy and pandas, so they are imported on first use.
if TYPE_CHECKING:
    from admg.discrete import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name not in discrete.HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(discrete, name)
