"""Jobs that are not plain library functions. Workers import this, so it loads nothing heavy."""

from __future__ import annotations

from itertools import islice

import admg
from admg import EdgeChange, Graph
from admg.cancellation import Stop

MOST_CHANGES = 200


def count(graph: Graph, *, stop: Stop) -> tuple[int, int]:
    """The numbers of parameters and of heads."""
    return admg.parameter_count(graph, stop=stop), admg.head_count(graph, stop=stop)


def equivalent_changes(graph: Graph, *, stop: Stop) -> list[EdgeChange]:
    return list(islice(admg.equivalent_changes(graph, stop=stop), MOST_CHANGES + 1))
