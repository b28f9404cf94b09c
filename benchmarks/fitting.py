"""Fitting, in process. ADMGs2 is timed beside it where R has that package."""

from __future__ import annotations

import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import admg
from admg.discrete import copula_factors
from benchmarks import admgs2
from benchmarks.timing import Row, milliseconds
from tests import shapes

CASES = 5_000


def against_admgs2() -> Iterator[Row]:
    yield ["Fit, ms", "Parameters", "admg", "With errors", "ADMGs2", "Ratio", "Its shortfall"]
    graphs = {f"Bidirected chain, {n}": _chain(n) for n in (4, 6, 8, 10)}
    graphs["Random, 8"] = shapes.sparse(8, seed=2, directed=1.8, bidirected=0.8)
    for name, g in graphs.items():
        yield [name, *beside_admgs2(g, counted(_cases(g)))]


def beside_admgs2(g: admg.Graph, frame: pd.DataFrame) -> Row:
    """Neither side computes standard errors in the times that are compared."""
    work = partial(admg.fit, g, frame, counts="count")
    fit, ours, whole = work(), milliseconds(work), milliseconds(lambda: work().estimates)
    if not admgs2.installed():
        return [fit.parameter_count, ours, whole, None, None, None]
    seconds, loglik = admgs2.fit(g, frame, "ordinary")
    theirs = 1000 * seconds
    return [fit.parameter_count, ours, whole, theirs, theirs / ours, fit.loglik - loglik]


def at_scale() -> Iterator[Row]:
    yield ["Large fits", "Parameters", "Fit, ms", "Peak MB", "Refit after an edit, ms"]
    graphs = {f"Bidirected chain, {n}": _chain(n) for n in (12, 14)}
    graphs["Bidirected grid, 3 × 3"] = shapes.bidirected_grid(3)
    graphs["Random, 50"] = shapes.sparse(50, bidirected=0.25)
    for name, g in graphs.items():
        counts, kept = admg.tabulate(g, _cases(g)), admg.FitCache()
        tracemalloc.start()
        fit = admg.fit(g, counts, cache=kept)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        edited = admg.Graph(g.vertices, edges=g.edges[1:])
        refit = milliseconds(partial(admg.fit, edited, counts, cache=kept), budget=1e-9)
        yield [name, fit.parameter_count, milliseconds(partial(admg.fit, g, counts)), peak, refit]
    ranking = milliseconds(partial(admg.rank_edge_changes, fit), budget=1e-9)
    yield [f"{name}: ranking every edge change", None, ranking, None, None]


def loading() -> Iterator[Row]:
    yield ["A million rows of 10 variables, ms", "pandas.read_csv", "Read and fit"]
    g = _chain(10)
    for name, levels in {"Numbers": ("0", "1"), "Words": ("no", "yes")}.items():
        model = admg.Parametrization(g, dict.fromkeys(g.vertices, levels))
        with TemporaryDirectory() as folder:
            path = Path(folder, "cases.csv")
            model.simulate(model.random(1), 10**6, seed=1).to_csv(path, index=False)
            theirs = milliseconds(partial(pd.read_csv, path))
            yield [name, theirs, milliseconds(partial(_read_and_fit, g, path))]


def other_models() -> Iterator[Row]:
    yield ["MCDNs and summary graphs, ms", "Parameters", "Factors", "Simulate 100,000", "Fit"]
    networks = {
        "MCDN, Figure 3(a)": admg.parse("2->1 5->3 4->2 1<->3 2<->3 3<->4 4<->5"),
        "MCDN, chain of 10": _chain(10),
        "MCDN, random, 50": shapes.sparse(50, bidirected=0.25),
    }
    grid = shapes.bidirected_grid(4)
    summaries = {
        "Undirected grid, 4 × 4": admg.Graph(undirected=grid.bidirected),
        "Undirected cycle of 4, above a chain of 6": admg.Graph(
            directed=[("a", "v0"), ("c", "v5")],
            bidirected=_chain(6).bidirected,
            undirected=pairwise("abcda"),
        ),
    }
    models = [
        *((name, admg.CopulaNetwork(g)) for name, g in networks.items()),
        *((name, admg.Parametrization(g)) for name, g in summaries.items()),
    ]
    for name, model in models:
        g, simulate = model.graph, partial(model.simulate, model.random(1), seed=1)
        factors = milliseconds(partial(copula_factors, g)) if name in networks else None
        fit = partial(admg.fit, g, simulate(CASES), model=model.name)
        yield [name, model.size, factors, milliseconds(partial(simulate, 10**5)), milliseconds(fit)]


def _chain(n: int) -> admg.Graph:
    return admg.Graph(bidirected=pairwise(f"v{i}" for i in range(n)))


def _cases(g: admg.Graph) -> pd.DataFrame:
    model = admg.Parametrization(g)
    return model.simulate(model.random(1), CASES, seed=1)


def counted(cases: pd.DataFrame) -> pd.DataFrame:
    return cases.astype(int).value_counts().reset_index()


def _read_and_fit(g: admg.Graph, path: Path) -> admg.Fit:
    return admg.fit(g, admg.read_table(path))
