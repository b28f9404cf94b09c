"""Jobs on a graph alone. This loads nothing heavy, so a new worker starts on them at once."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

import admg
from admg import EdgeChange, Graph
from admg.cancellation import Stop
from admg.counting import CountCache

_MOST_DISTRICTS = 64


class Counted(NamedTuple):
    parameters: int
    heads: int
    districts: CountCache


def count(graph: Graph, *, stop: Stop, known: CountCache | None = None) -> Counted:
    """`known` has the districts of the last graph. They come back with this one's added."""
    known = {} if known is None else known
    parameters = admg.parameter_count(graph, stop=stop, cache=known)
    heads = admg.head_count(graph, stop=stop, cache=known)
    return Counted(parameters, heads, dict(list(known.items())[-_MOST_DISTRICTS:]))


def equivalent_changes(graph: Graph, most: int, *, stop: Stop) -> list[EdgeChange]:
    return list(islice(admg.equivalent_changes(graph, stop=stop), most))
