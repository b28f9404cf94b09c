"""Maximum likelihood. The likelihood is a product over districts, so each is fitted alone."""

from __future__ import annotations

from collections.abc import Callable

from admg.cancellation import Stop, never, poll
from admg.discrete.cache import FitCache
from admg.discrete.counts import CountsChoice, Data, tabulate
from admg.discrete.mcdn import CopulaNetwork
from admg.discrete.model import Model
from admg.discrete.ordering import order_matters, order_notes, require_order
from admg.discrete.parameters import LevelNames
from admg.discrete.parametrization import Parametrization
from admg.discrete.results import Fit
from admg.errors import AdmgError
from admg.graph import Graph

MODELS: dict[str, type[Model]] = {model.name: model for model in (Parametrization, CopulaNetwork)}

Progress = Callable[[int, int], object]
"""Called with the number of pieces of work that are done, and the number in all."""


class NetworkFit(Fit):
    """The fit of an MCDN, whose notes also give the order of levels."""

    @property
    def notes(self) -> tuple[str, ...]:
        return (*super().notes, *order_notes(self.graph, self.counts))


def fit(
    graph: Graph,
    data: Data,
    counts: CountsChoice = None,
    model: str = "complete",
    *,
    levels: LevelNames | None = None,
    stop: Stop = never,
    progress: Progress | None = None,
    cache: FitCache | None = None,
) -> Fit:
    """Fit a graph's model to a DataFrame, a table from `read_table`, or counts from `tabulate`.

    `counts` and `levels` are as in `tabulate`. `model` is "complete", for every distribution that
    obeys the m-separations, or "mcdn", for the mixed cumulative distribution network. That raises
    `OrderNeeded` if it depends on the order of three or more text levels, and nobody gave one.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "count": [30, 10, 10, 30]})
    >>> result = fit(parse("dag { a b }"), frame, counts="count")
    >>> round(result.deviance, 2), result.df
    (20.93, 1)
    """
    if model not in MODELS:
        raise AdmgError(f"There is no model {model!r}. Choose from: {', '.join(MODELS)}.")
    table = tabulate(graph, data, counts, levels)
    family = MODELS[model](table.with_levels(graph), table.levels)
    if is_network := isinstance(family, CopulaNetwork):
        require_order(table, order_matters(graph, table))
    for block in family.blocks:
        poll(stop)
        block.check_fit()
    cache = FitCache() if cache is None else cache
    fits, refitted = [], []
    for done, block in enumerate(family.blocks):
        poll(stop)
        if progress:
            progress(done, len(family.blocks))
        found, fresh = cache.fit(block, table, stop)
        fits.append(found)
        if fresh:
            refitted.append(block.vertices)
    if progress:
        progress(len(fits), len(fits))
    return (NetworkFit if is_network else Fit)(family, table, tuple(fits), tuple(refitted))
