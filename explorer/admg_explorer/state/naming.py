"""Names for new vertices."""

from __future__ import annotations

import re
import string
from itertools import count

from admg import Graph


def next_name(graph: Graph) -> str:
    """1, 2, 3, …, or the next in the series that the graph uses: X4 after X3, d after c."""
    for name in reversed(graph.vertices):
        if match := re.fullmatch(r"([^0-9]{0,8})([0-9]{1,9})", name):
            prefix, digits = match.groups()
            series = re.compile(re.escape(prefix) + "([0-9]{1,9})")
            numbers = [int(m[1]) for v in graph.vertices if (m := series.fullmatch(v))]
            if 2 * len(numbers) >= len(graph.vertices) or not prefix:
                width = len(digits) if digits.startswith("0") else 1
                return next(
                    n
                    for i in count(max(numbers) + 1)
                    if (n := f"{prefix}{i:0{width}}") not in graph
                )
    for alphabet in (string.ascii_lowercase, string.ascii_uppercase):
        if graph.vertices and set(graph.vertices) < set(alphabet):
            after = alphabet.index(max(graph.vertices)) + 1
            return next(c for c in alphabet[after:] + alphabet[after::-1] if c not in graph)
    return next(n for i in count(1) if (n := str(i)) not in graph)
