# The public names. `__init__.py` reads this list, and imports each name on first use.

from . import discrete as discrete, formats as formats
from .cancellation import Cancelled as Cancelled, after as after
from .diagram import Diagram as Diagram
from .discrete.data.counts import (
    Counts as Counts,
    check_selected as check_selected,
    tabulate as tabulate,
)
from .discrete.data.reading import read_table as read_table
from .discrete.data.tables import Table as Table
from .discrete.families import (
    MODELS as MODELS,
    factorization as factorization,
    model_family as model_family,
    parameter_count as parameter_count,
)
from .discrete.fitting.cache import FitCache as FitCache
from .discrete.fitting.estimation import fit as fit
from .discrete.fitting.results import Fit as Fit
from .discrete.fitting.search import (
    RankedChange as RankedChange,
    Ranking as Ranking,
    rank_edge_changes as rank_edge_changes,
)
from .discrete.fitting.testing.chi_square import ChiSquareTest as ChiSquareTest
from .discrete.fitting.testing.significance import (
    deviance_test as deviance_test,
    independence_gap as independence_gap,
    independence_test as independence_test,
    likelihood_ratio_test as likelihood_ratio_test,
)
from .discrete.models.mcdn.cdfs import joint_from_cdfs as joint_from_cdfs
from .discrete.models.mcdn.constraints import extra_constraints as extra_constraints
from .discrete.models.mcdn.copula_network import CopulaNetwork as CopulaNetwork
from .discrete.models.mcdn.networks import (
    CdfFactor as CdfFactor,
    CdfTerm as CdfTerm,
    bidirected_cliques as bidirected_cliques,
    copula_factors as copula_factors,
    copula_parameter_count as copula_parameter_count,
    inclusion_exclusion as inclusion_exclusion,
    product_factors as product_factors,
    with_copies as with_copies,
)
from .discrete.models.nested.evaluation import (
    constraint_gap as constraint_gap,
    evaluate as evaluate,
)
from .discrete.models.nested.parametrization import NestedParametrization as NestedParametrization
from .discrete.models.ordinary.parametrization import Parametrization as Parametrization
from .discrete.models.parameters import Parameter as Parameter
from .edges import Edge as Edge, Kind as Kind, Path as Path
from .effects.adjustment import (
    Flaw as Flaw,
    adjustment_flaw as adjustment_flaw,
    adjustment_obstacle as adjustment_obstacle,
    adjustment_sets as adjustment_sets,
    forbidden_vertices as forbidden_vertices,
    is_adjustment_set as is_adjustment_set,
    optimal_adjustment_set as optimal_adjustment_set,
)
from .effects.bounds import Bounds as Bounds, effect_bounds as effect_bounds
from .effects.estimation import (
    EffectEstimate as EffectEstimate,
    causal_effect as causal_effect,
    estimate_effect as estimate_effect,
)
from .effects.hedges import Hedge as Hedge
from .effects.identification import (
    DistrictKernel as DistrictKernel,
    Identification as Identification,
    identify as identify,
)
from .effects.instrumental import (
    Instrument as Instrument,
    instrument_choices as instrument_choices,
    instruments as instruments,
    is_instrument as is_instrument,
)
from .effects.path_edges import EffectEdges as EffectEdges, effect_edges as effect_edges
from .errors import (
    AdmgError as AdmgError,
    CountsUnclear as CountsUnclear,
    CycleError as CycleError,
    OrderNeeded as OrderNeeded,
)
from .formats import (
    ReadingWarning as ReadingWarning,
    dumps as dumps,
    parse as parse,
    parse_diagram as parse_diagram,
    read as read,
    read_diagram as read_diagram,
)
from .formats.interop import (
    from_frame as from_frame,
    from_networkx as from_networkx,
    to_frame as to_frame,
    to_networkx as to_networkx,
)
from .graph import Graph as Graph
from .markov.comparison import (
    compare as compare,
    equivalent_changes as equivalent_changes,
    is_equivalent as is_equivalent,
)
from .markov.head_tail import (
    head_count as head_count,
    head_parameter_count as head_parameter_count,
    heads as heads,
    heads_and_tails as heads_and_tails,
    is_head as is_head,
    parametrize as parametrize,
    precedes as precedes,
    tail as tail,
)
from .markov.partitioning import (
    PartitionStep as PartitionStep,
    margin as margin,
    partition as partition,
    partition_steps as partition_steps,
    phi as phi,
    psi as psi,
)
from .names import braces as braces, in_order as in_order
from .nested.arid import maximal_arid_graph as maximal_arid_graph
from .nested.constraints import (
    VermaConstraint as VermaConstraint,
    nested_constraints as nested_constraints,
    verma_constraints as verma_constraints,
)
from .nested.fixing import (
    ConditionalGraph as ConditionalGraph,
    FixingStep as FixingStep,
    Obstacle as Obstacle,
    fix as fix,
)
from .nested.intrinsic import (
    closure as closure,
    fixing_sequence as fixing_sequence,
    intrinsic_sets as intrinsic_sets,
    is_intrinsic as is_intrinsic,
    is_reachable as is_reachable,
    reachable_sets as reachable_sets,
    recursive_head as recursive_head,
)
from .nested.kernels import kernel as kernel
from .ordinary.counting import saturated_count as saturated_count
from .ordinary.head_tail import precedes_star as precedes_star
from .ordinary.undirected import cliques as cliques
from .structure.ancestry import (
    ancestors as ancestors,
    anterior as anterior,
    barren as barren,
    blocks as blocks,
    children as children,
    descendants as descendants,
    directed_path as directed_path,
    district as district,
    districts as districts,
    is_ancestral as is_ancestral,
    is_barren as is_barren,
    markov_blanket as markov_blanket,
    parents as parents,
    siblings as siblings,
    topological_order as topological_order,
    undirected_part as undirected_part,
)
from .structure.comparison import (
    Comparison as Comparison,
)
from .structure.equivalents import (
    EdgeChange as EdgeChange,
    maximal_ancestral_graph as maximal_ancestral_graph,
)
from .structure.independence import (
    Independence as Independence,
    ordered_local_markov as ordered_local_markov,
    pairwise_independences as pairwise_independences,
)
from .structure.projection import latent_projection as latent_projection, path_behind as path_behind
from .structure.selection import condition_on as condition_on
from .structure.separation import (
    blockers as blockers,
    connecting_path as connecting_path,
    is_m_separated as is_m_separated,
    m_connected as m_connected,
    paths as paths,
)
from .structure.separators import (
    augmented_edges as augmented_edges,
    inducing_path as inducing_path,
    minimal_separators as minimal_separators,
    smallest_separator as smallest_separator,
)
