"""A seeded drawing to time. `tests/shapes.py` has the other graphs."""

from __future__ import annotations

import math
from itertools import combinations
from random import Random

import admg


def drawn(n: int, seed: int = 1) -> admg.Diagram:
    """A graph as a person might draw it: on a jittered grid, with edges between near vertices."""
    random, columns = Random(seed), math.ceil(math.sqrt(1.6 * n))
    at = {
        f"v{i}": complex(
            150 * (i % columns) + random.randint(-25, 25),
            150 * (i // columns) + random.randint(-25, 25),
        )
        for i in range(n)
    }
    near = [(a, b) for a, b in combinations(at, 2) if abs(at[a] - at[b]) < 340]
    directed, bidirected = (
        random.sample(near, min(len(near) // 2, round(k * n))) for k in (1.3, 0.4)
    )
    return admg.Diagram(admg.Graph(at, directed, bidirected), at)
