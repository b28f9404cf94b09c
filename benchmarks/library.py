"""The library, in process."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

import admg
from benchmarks import inputs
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
