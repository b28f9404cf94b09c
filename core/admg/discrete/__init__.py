"""Discrete distributions: parameters, data and fitting.

Each name is imported when it is first used, as most need NumPy, SciPy and pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from admg.discrete.cache import FitCache as FitCache
    from admg.discrete.cdfs import joint_from_cdfs as joint_from_cdfs
    from admg.discrete.chi_square import ChiSquareTest as ChiSquareTest
    from admg.discrete.constraints import extra_constraints as extra_constraints
    from admg.discrete.counts import Counts as Counts
    from admg.discrete.counts import tabulate as tabulate
    from admg.discrete.fitting import fit as fit
    from admg.discrete.mcdn import CopulaNetwork as CopulaNetwork
    from admg.discrete.networks import CdfFactor as CdfFactor
    from admg.discrete.networks import CdfTerm as CdfTerm
    from admg.discrete.networks import bidirected_cliques as bidirected_cliques
    from admg.discrete.networks import copula_factors as copula_factors
    from admg.discrete.networks import copula_parameter_count as copula_parameter_count
    from admg.discrete.networks import inclusion_exclusion as inclusion_exclusion
    from admg.discrete.networks import product_factors as product_factors
    from admg.discrete.networks import with_copies as with_copies
    from admg.discrete.parameters import Parameter as Parameter
    from admg.discrete.parametrization import Parametrization as Parametrization
    from admg.discrete.reading import read_table as read_table
    from admg.discrete.results import Fit as Fit
    from admg.discrete.search import RankedChange as RankedChange
    from admg.discrete.search import Ranking as Ranking
    from admg.discrete.search import rank_edge_changes as rank_edge_changes
    from admg.discrete.significance import deviance_test as deviance_test
    from admg.discrete.significance import independence_gap as independence_gap
    from admg.discrete.significance import independence_test as independence_test
    from admg.discrete.significance import likelihood_ratio_test as likelihood_ratio_test
    from admg.discrete.tables import Table as Table

_MODULES = {
    "cache": ["FitCache"],
    "cdfs": ["joint_from_cdfs"],
    "chi_square": ["ChiSquareTest"],
    "constraints": ["extra_constraints"],
    "counts": ["Counts", "tabulate"],
    "fitting": ["fit"],
    "mcdn": ["CopulaNetwork"],
    "networks": [
        "CdfFactor",
        "CdfTerm",
        "bidirected_cliques",
        "copula_factors",
        "copula_parameter_count",
        "inclusion_exclusion",
        "product_factors",
        "with_copies",
    ],
    "parameters": ["Parameter"],
    "parametrization": ["Parametrization"],
    "reading": ["read_table"],
    "results": ["Fit"],
    "search": ["RankedChange", "Ranking", "rank_edge_changes"],
    "significance": [
        "deviance_test",
        "independence_gap",
        "independence_test",
        "likelihood_ratio_test",
    ],
    "tables": ["Table"],
}
HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:  # so that a type checker still refuses a name that is misspelt

    def __getattr__(name: str) -> object:
        if name not in HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{HOMES[name]}"), name)
