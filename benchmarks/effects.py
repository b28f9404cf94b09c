"""Causal effects, beside dagitty's library and y0, and how often their intervals cover."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

import admg
from admg import Graph
from benchmarks import dagitty
from benchmarks.timing import Row, milliseconds
from tests import shapes

Pair = tuple[str, str]
RUNS = 1_500
_SIZES = (30, 100, 300, 1000)
_SETS = "GraphAnalyzer.listMsasTotalEffect(graph, [], [], 100).length"
_INSTRUMENTS = "GraphAnalyzer.conditionalInstruments(graph).map(([z]) => z.id).sort()"
_COVERED = {
    "Back door": "z -> x -> y <- z",
    "Front door": "x -> m -> y <-> x",
    "Napkin": "w -> z -> x -> y <-> w <-> x",
    "Verma": "w -> z -> x -> y <-> z",
}


def adjustment() -> Iterator[Row]:
    yield ["Vertices, ms", "First 100 adjustment sets", "dagitty", "All instruments", "dagitty"]
    for n in _SIZES:
        graph = _graph(n)
        pairs = sorted(_pairs(graph, 100), key=lambda pair: -_set_count(graph, pair))[:5]
        row: list[object] = [n]
        for ours, theirs, asked in (
            (_set_count, _SETS, pairs),
            (_instrument_names, _INSTRUMENTS, pairs[:2]),
        ):
            total, found = dagitty.run(theirs, graph, asked) or (None, [])
            for pair, answer in zip(asked, found, strict=False):
                if theirs == _INSTRUMENTS:  # dagitty also lists some descendants of mediators
                    answer = sorted(set(answer) - admg.forbidden_vertices(graph, *pair))
                assert answer == ours(graph, pair)
            row.append(mean(milliseconds(partial(ours, graph, pair), 0.1) for pair in asked))
            row.append(total and total / len(asked))
        yield row


def identification() -> Iterator[Row]:
    yield ["Vertices", "Verdict", "Questions", "With the formula or hedge, ms", "y0", "Least ratio"]
    for n in _SIZES:
        graph, kinds = _graph(n), dict[str, list[Pair]]()
        for pair in _pairs(graph, 20_000):
            kinds.setdefault(admg.identify(graph, *pair).verdict, []).append(pair)
        for verdict, every in sorted(kinds.items()):
            pairs = every[:5]
            peer = _y0(graph, pairs)
            ours = [milliseconds(partial(_identified, graph, pair), 0.1) for pair in pairs]
            figures: list[float | None] = [None, None]
            if peer:
                assert [yes for yes, _ in peer] == [_identified(graph, pair) for pair in pairs]
                theirs = [time for _, time in peer]
                figures = [mean(theirs), min(b / a for a, b in zip(ours, theirs, strict=True))]
            yield [n, verdict, len(pairs), mean(ours), *figures]


def at_scale() -> Iterator[Row]:
    yield ["Variables in a chain, 10,000 cases", "Estimate of the first on the last, ms"]
    for n in (10, 50, 100):
        names = [f"v{i}" for i in range(n)]
        graph = Graph(names, pairwise(names), zip(names[::4], names[2::4], strict=False))
        model = admg.parametrize(graph, model="nested")
        cases = model.simulate(model.random(1), 10_000, seed=1)
        yield [n, milliseconds(partial(admg.causal_effect, graph, cases, names[0], names[-1]))]


def coverage() -> Iterator[Row]:
    yield ["95% intervals that cover, %", "Cases", "p(y = 1) at x = 0", "At x = 1", "RD", "RR"]
    for name, text in _COVERED.items():
        graph = admg.parse(text)
        model = admg.parametrize(graph, model="nested")
        joint = model.joint(model.random(1))
        cells = np.array(list(np.ndindex(joint.shape)), np.int16).T
        codes = dict(zip(graph.vertices, cells, strict=True))
        counts = partial(admg.Counts, dict.fromkeys(graph.vertices, ("0", "1")), codes)
        exact = admg.identify(graph, "x", "y").evaluate(counts(joint.ravel()))
        before, after = exact.probability[1::2]
        truth = np.array([before, after, after - before, after / before])
        for n in (500, 5_000):
            covered = np.zeros(len(truth))
            for table in np.random.default_rng(n).multinomial(n, joint.ravel(), RUNS):
                found = admg.estimate_effect(graph, counts(table.astype(float)), "x", "y")
                assert found.contrasts is not None
                low, high = (
                    np.append(found.table[end][1::2], found.contrasts[end])
                    for end in ("ci_low", "ci_high")
                )
                covered += (low <= truth) & (truth <= high)  # a missing interval does not cover
            yield [name, f"{n:,}", *(100 * covered / RUNS).tolist()]


def _graph(n: int) -> Graph:
    return shapes.sparse(n, directed=2.0, bidirected=0.6)


def _pairs(graph: Graph, count: int) -> list[Pair]:
    """Seeded pairs of a vertex and one of its descendants."""
    below = ((x, admg.in_order(admg.descendants(graph, x) - {x})) for x in graph.vertices)
    pairs = [(x, y) for x, ys in below for y in ys]
    return Random(0).sample(pairs, min(count, len(pairs)))


def _set_count(graph: Graph, pair: Pair) -> int:
    return len(list(islice(admg.adjustment_sets(graph, *pair), 100)))


def _instrument_names(graph: Graph, pair: Pair) -> list[str]:
    return sorted(found.vertex for found in admg.instruments(graph, *pair))


def _identified(graph: Graph, pair: Pair) -> bool:
    return admg.identify(graph, *pair).formula is not None


def _y0(graph: Graph, pairs: list[Pair]) -> list[tuple[bool, float]]:
    """Its verdict and its ms for each pair, where `Y0_PYTHON` names a Python that has it."""
    if not (python := os.environ.get("Y0_PYTHON")):
        return []
    asked = json.dumps([graph.vertices, graph.directed, graph.bidirected, pairs])
    command, root = [python, "-m", "benchmarks.y0_identify"], Path(__file__).parents[1]
    return list(json.loads(subprocess.check_output(command, input=asked, text=True, cwd=root)))
