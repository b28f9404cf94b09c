"""Discrete distributions: parameters, data and fitting.

Each name is imported when it is first used, as most need NumPy, SciPy and pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from admg.discrete.cache import FitCache as FitCache
    from admg.discrete.counts import Counts as Counts
    from admg.discrete.counts import tabulate as tabulate
    from admg.discrete.fitting import fit as fit
    from admg.discrete.parameters import Parameter as Parameter
    from admg.discrete.parametrization import Parametrization as Parametrization
    from admg.discrete.reading import read_table as read_table
    from admg.discrete.results import Fit as Fit
    from admg.discrete.search import EdgeChange as EdgeChange
    from admg.discrete.search import Ranking as Ranking
    from admg.discrete.search import rank_edge_changes as rank_edge_changes
    from admg.discrete.significance import ChiSquareTest as ChiSquareTest
    from admg.discrete.significance import independence_gap as independence_gap
    from admg.discrete.significance import independence_test as independence_test
    from admg.discrete.significance import likelihood_ratio_test as likelihood_ratio_test
    from admg.discrete.tables import Table as Table

_MODULES = {
    "cache": ["FitCache"],
    "counts": ["Counts", "tabulate"],
    "fitting": ["fit"],
    "parameters": ["Parameter"],
    "parametrization": ["Parametrization"],
    "reading": ["read_table"],
    "results": ["Fit"],
    "search": ["EdgeChange", "Ranking", "rank_edge_changes"],
    "significance": [
        "ChiSquareTest",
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
