"""The nested model. Both sides are timed by the processor's clock."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import isnan
from time import process_time

import admg
from admg.nested.intrinsic import ending_at
from benchmarks import admgs2
from benchmarks.fitting import CASES, counted
from benchmarks.timing import Row, milliseconds
from tests import shapes

cpu = partial(milliseconds, clock=process_time)


def listing() -> Iterator[Row]:
    yield ["Recursive heads and tails, ms", "Heads", "admg", "ADMGs2", "Ratio"]
    for n in (11, 12, 13):
        for bidirected in (0.7, 1.3):
            g = shapes.sparse(n, bidirected=bidirected)
            name, ours = f"Random, {n}, with {len(g.bidirected)} ↔", cpu(partial(_listed, g))
            theirs = None
            if admgs2.installed():
                seconds, _, count = admgs2.heads(g, "nested")
                assert isnan(seconds) or count == admg.parameter_count(g, model="nested")
                theirs = None if isnan(seconds) else 1000 * seconds
            yield [name, len(_listed(g)), ours, theirs, theirs and theirs / ours]


def counting() -> Iterator[Row]:
    yield ["Nested parameters, ms", "Heads", "Count", "By listing", "Ratio", "Ordinary count"]
    graphs = {
        f"Random, {n}, with {len(g.directed)} → and {len(g.bidirected)} ↔": g
        for n, *density in [
            (20, 1.3, 1.3),
            (30, 1.3, 0.9),
            (40, 4, 1),
            (60, 1.3, 0.8),
            (100, 10, 1),
        ]
        for g in [shapes.sparse(n, 1, *density)]
    }
    graphs["Bidirected grid, 4 × 4"] = shapes.bidirected_grid(4)
    graphs["Complete bidirected, 40"] = shapes.complete_bidirected(40)
    for name, g in graphs.items():
        count = partial(admg.parameter_count, g, model="nested")
        heads, ours, listed = admg.head_count(g, model="nested"), cpu(count), None
        if heads < 200_000:
            assert count() == _count_by_listing(g)
            listed = cpu(partial(_count_by_listing, g))
        ordinary = cpu(partial(admg.parameter_count, g))
        yield [name, f"{heads:,}", ours, listed, listed and listed / ours, ordinary]


def fits() -> Iterator[Row]:
    yield [
        "Nested fit, ms",
        "Parameters",
        "Of a frame",
        "Of counts",
        "ADMGs2",
        "Ratio",
        "Shortfall",
    ]
    verma = admg.parse("a -> b -> c -> d <-> b")
    graphs = {"Verma": verma, "Verma, 3 levels": verma.with_levels(dict.fromkeys("abcd", 3))}
    for n in (5, 6, 7, 8, 10):
        drawn = (shapes.sparse(n, seed, bidirected=0.7) for seed in range(1000))
        graphs[f"Random, {n}"] = next(g for g in drawn if any(admg.verma_constraints(g)))
    for name, g in graphs.items():
        model = admg.parametrize(g, model="nested")
        frame = counted(model.simulate(model.random(1), CASES, seed=1))
        counts, fit = admg.tabulate(g, frame, "count"), partial(admg.fit, g, model="nested")
        ours = [cpu(partial(fit, frame, "count")), cpu(partial(fit, counts))]
        theirs: Row = [None] * 3
        if admgs2.installed():
            seconds, loglik = admgs2.fit(g, frame, "nested")
            theirs = [1000 * seconds, 1000 * seconds / ours[1], fit(counts).loglik - loglik]
        yield [name, model.size, *ours, *theirs]


def _listed(g: admg.Graph) -> list[object]:
    return list(admg.heads_and_tails(g, model="nested"))


def _count_by_listing(graph: admg.Graph) -> int:
    """For binary variables, with no names in the way."""
    g = graph.indexed
    sets = (s for v in range(len(g.names)) for s, _ in ending_at(g, v))
    return sum(1 << g.parents(s).bit_count() for s in sets)
