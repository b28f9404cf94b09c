"""The library and the command."""

from __future__ import annotations

import subprocess
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import isnan
from pathlib import Path
from tempfile import TemporaryDirectory

import admg
from admg.layout.layers import layered
from admg.layout.routing import routes
from benchmarks import admgs2, inputs
from benchmarks.timing import Row, milliseconds
from tests import shapes
from tests.rig import SCRIPTS


def counts() -> Iterator[Row]:
    yield [
        "Heads, ms",
        "Heads",
        "Count",
        "List",
        "ADMGs2: list and count",
        "[V]",
        "ADMGs2: [V], given the list",
    ]
    graphs = {
        "Random, 15": shapes.sparse(15, bidirected=0.9),
        "Random, 20": shapes.sparse(20, bidirected=0.7),
        "Random, 30": shapes.sparse(30, bidirected=0.7),
        "Bidirected chain, 20": admg.Graph(bidirected=pairwise(f"v{i}" for i in range(20))),
        "Bidirected grid, 6 × 6": shapes.bidirected_grid(6),
        "Complete bidirected, 40": shapes.complete_bidirected(40),
    }
    for name, g in graphs.items():
        yield [name, *beside_admgs2(g)]


def beside_admgs2(g: admg.Graph) -> Row:
    heads = admg.head_count(g)
    listed = theirs = partitioned = None
    if heads < 100_000:
        listed = milliseconds(lambda: [admg.tail(g, head) for head in admg.heads(g)])
    if listed and admgs2.installed():
        *seconds, count = admgs2.heads(g, "ordinary")
        assert isnan(seconds[0]) or count == admg.parameter_count(g)
        theirs, partitioned = (None if isnan(s) else 1000 * s for s in seconds)
    ours = [milliseconds(partial(work, g)) for work in (admg.parameter_count, admg.partition)]
    return [f"{heads:,}", ours[0], listed, theirs, ours[1], partitioned]


def growth() -> Iterator[Row]:
    yield ["Growth", "200 vertices, ms", "2,000 vertices, ms", "Time ×", "Memory ×"]
    small, large = (_jobs(n) for n in (200, 2000))
    for name in small:
        times = [milliseconds(jobs[name]) for jobs in (small, large)]
        yield [name, *times, times[1] / times[0], _peak(large[name]) / _peak(small[name])]


def _jobs(n: int) -> dict[str, Callable[[], object]]:
    diagram = inputs.drawn(n)
    graph, text = diagram.graph, admg.dumps(diagram)
    return {
        "Reading": lambda: admg.parse(text),
        "Layout": lambda: layered(graph),
        "Routing edges": lambda: routes(diagram),
        "[V]": lambda: admg.partition(graph),
        "Projection": lambda: admg.latent_projection(graph, graph.vertices[::4]),
        "Export as dagitty text": lambda: admg.dumps(diagram),
        "Export as TikZ": lambda: admg.dumps(diagram, "tikz"),
    }


def _peak(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def commands() -> Iterator[Row]:
    yield ["Whole commands, ms", "5 vertices", "200", "2,000"]
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{n}.dag") for n in (5, 200, 2000)]
        for file in files:
            diagram = inputs.drawn(int(file.stem))
            file.write_text(admg.dumps(diagram), "utf-8")
            edited = admg.Graph(diagram.graph.vertices, edges=diagram.graph.edges[1:])
            file.with_suffix(".edited").write_text(admg.dumps(edited), "utf-8")
        for words in ("analyze {}", "convert {} --to dot", "compare {} {edited}"):
            calls = (
                [
                    SCRIPTS / "admg",
                    *(w.format(file, edited=file.with_suffix(".edited")) for w in words.split()),
                ]
                for file in files
            )
            runs = (
                partial(subprocess.run, call, capture_output=True, check=True) for call in calls
            )
            yield [f"`{words.split()[0]}`", *(milliseconds(run, 1) for run in runs)]
