"""Maximum likelihood. The likelihood is a product over districts, so each is fitted alone."""

from __future__ import annotations

from admg.cancellation import Progress, Stop, ignore_progress, never, poll
from admg.discrete.data.counts import CountsChoice, Data, tabulate
from admg.discrete.data.levels import LevelNames
from admg.discrete.families import model_family
from admg.discrete.fitting.cache import FitCache
from admg.discrete.fitting.results import Fit
from admg.graph import Graph


def fit(
    graph: Graph,
    data: Data,
    counts: CountsChoice = None,
    model: str = "ordinary",
    *,
    levels: LevelNames | None = None,
    stop: Stop = never,
    progress: Progress | None = None,
    cache: FitCache | None = None,
) -> Fit:
    """Fit a graph's model to a DataFrame, a table from `read_table`, or counts from `tabulate`.

    `counts` and `levels` are as in `tabulate`. `model` is "ordinary", for every distribution that
    obeys the m-separations, "nested", for those that obey the Verma constraints too, or "mcdn",
    for the mixed cumulative distribution network. That raises `OrderNeeded` if it depends on the
    order of three or more text levels, and nobody gave one.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "count": [30, 10, 10, 30]})
    >>> result = fit(parse("dag { a b }"), frame, counts="count")
    >>> round(result.deviance, 2), result.df
    (20.93, 1)
    """
    family = model_family(model)
    table = tabulate(graph, data, counts, levels)
    parametrization = family.parametrize(table.with_levels(graph), table.levels)
    parametrization.check_data(table)
    for block in parametrization.blocks:
        poll(stop)
        block.check_fit()
    cache = FitCache() if cache is None else cache
    fits, refitted, progress = [], [], progress or ignore_progress
    for done, block in enumerate(parametrization.blocks):
        poll(stop)
        progress(done, len(parametrization.blocks))
        found, fresh = cache.fit(block, table, stop)
        fits.append(found)
        if fresh:
            refitted.append(block.vertices)
    progress(len(fits), len(fits))
    return Fit(parametrization, table, tuple(fits), tuple(refitted))
