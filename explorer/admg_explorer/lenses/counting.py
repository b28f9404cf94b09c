"""The jobs that size up a model."""

from __future__ import annotations

from typing import NamedTuple

import admg
from admg import Graph
from admg.ordinary.counting import CountCache
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext

_MOST_DISTRICTS = 64
_MOST_AT_ONCE = 16  # vertices. Past that, an edit is drawn before the other model is counted.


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


def nested_saving(context: LensContext) -> int:
    """How many parameters fewer the nested model has than the ordinary one, once that is known."""
    graph = context.graph
    if context.refusal("nested") or all(admg.is_barren(graph, d) for d in admg.districts(graph)):
        return 0
    ordinary = context.jobs.get(count, graph, "ordinary").value
    nested = ordinary and context.jobs.get(_nested_count, graph).value
    return ordinary.parameters - nested if ordinary and nested else 0


@job("Counting parameters", quick=lambda graph: len(graph.vertices) <= _MOST_AT_ONCE)
def _nested_count(task: Task, graph: Graph) -> int:
    return admg.parameter_count(graph, model="nested", stop=task.stop)
