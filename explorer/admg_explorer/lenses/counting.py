"""The jobs that size up a model."""

from __future__ import annotations

from typing import NamedTuple

import admg
from admg import Graph
from admg.ordinary.counting import CountCache
from admg_explorer.jobs.job import Task, job

_MOST_DISTRICTS = 64


class Count(NamedTuple):
    parameters: int
    heads: int | None


def _count_cache() -> CountCache:
    return {}


@job("Counting parameters", quick=True, cache=_count_cache)
def count(task: Task, graph: Graph, model: str) -> Count:
    for key in list(task.cache)[:-_MOST_DISTRICTS]:
        del task.cache[key]
    parameters = admg.parameter_count(graph, model=model, stop=task.stop, cache=task.cache)
    heads = admg.MODELS[model].head_count
    return Count(parameters, heads(graph, stop=task.stop, cache=task.cache) if heads else None)


@job("Finding the dimension", quick=lambda graph, model: admg.saturated_count(graph) < 64)
def dimension(task: Task, graph: Graph, model: str) -> int:
    """For a model that need not be identifiable."""
    return admg.MODELS[model].parametrize(graph).dimension
