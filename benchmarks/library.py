"""The library and the command."""

from __future__ import annotations

import subprocess
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import admg
from admg.drawing.layers import layered
from admg.drawing.routing import routes
from benchmarks import inputs
from benchmarks.rig import SCRIPTS
from benchmarks.timing import Row, milliseconds


def counts() -> Iterator[Row]:
    yield ["Heads, ms", "Heads", "Parameter count", "First 100 heads", "[V]"]
    graphs = {
        "Complete bidirected, 40": inputs.complete_bidirected(40),
        "Bidirected grid, 6 × 6": inputs.bidirected_grid(6),
        **{f"Random, {n}": inputs.sparse(n, bidirected=0.9) for n in (15, 30, 50)},
    }
    for name, g in graphs.items():
        work = (admg.parameter_count, lambda g: list(islice(admg.heads(g), 100)), admg.partition)
        yield [name, f"{admg.head_count(g):,}", *(milliseconds(partial(w, g)) for w in work)]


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
            file.write_text(admg.dumps(inputs.drawn(int(file.stem))), "utf-8")
        for words in ("analyze {}", "convert {} --to dot", "compare {} {}"):
            calls = (
                [SCRIPTS / "admg", *(file if w == "{}" else w for w in words.split())]
                for file in files
            )
            runs = (
                partial(subprocess.run, call, capture_output=True, check=True) for call in calls
            )
            yield [f"`{words.split()[0]}`", *(milliseconds(run, 1) for run in runs)]
