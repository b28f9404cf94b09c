"""Practice: an endless series of exercises on small random graphs, the same for the same seed."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations
from random import Random
from typing import TypeVar

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.exercises.answers import topic_named
from admg_explorer.lenses.exercises.exercise import Exercise, Form
from admg_explorer.lenses.exercises.options import ASK, NUMBER, SERIES, TOPIC
from admg_explorer.lenses.exercises.table import TOPICS
from admg_explorer.state.query import LENS, Query

# From which exercise on the graphs have so many vertices, and how often the obvious guess fails.
_LEVELS = ((19, 7, 0.8), (11, 6, 0.75), (5, 5, 0.65), (1, 4, 0.5))
_TRIES = 300
Item = TypeVar("Item")


def practice(series: str, topic: str, number: int) -> tuple[Graph, Query]:
    """One exercise of a series, counted from 1. With no topic, the kinds take turns."""
    name = topic or _in_turn(series, number)
    kind, random = topic_named(name), Random(f"{series} {topic} {number}")
    _, size, chance = next(level for level in _LEVELS if level[0] <= max(1, number))
    is_trap, says_yes = random.random() < chance, random.random() < 0.5
    start = Query({LENS: "exercise", ASK: name}).changed(
        {SERIES: series, TOPIC: topic, NUMBER: number}
    )

    def misses(exercise: Exercise) -> tuple[bool, ...]:
        return (
            exercise.is_dull,
            exercise.form is Form.YES_OR_NO and exercise.solution != says_yes,
            bool(exercise.objection(exercise.guess)) != is_trap,
        )

    found: list[tuple[tuple[bool, ...], Graph, Query]] = []
    while not found or (any(found[-1][0]) and len(found) < _TRIES):
        graph = _random_graph(random, min(size, kind.most_vertices))
        names = _shuffled(random, list(graph.vertices))
        sizes = {
            s: least + _below(random, most - least + 1) for s, (least, most) in kind.sizes.items()
        }
        query = start.choosing({s: [names.pop() for _ in names[:n]] for s, n in sizes.items()})
        with suppress(AdmgError):
            found.append((misses(kind.pose(graph, query)), graph, query))
    return min(found, key=lambda each: each[0])[1:]


def _in_turn(series: str, number: int) -> str:
    names = [name for name, topic in TOPICS.items() if topic.is_mixed_in]
    rounds, place = divmod(number - 1, len(names))
    return (_shuffled(Random(f"{series} {rounds}"), names) if rounds else names)[place]


def _random_graph(random: Random, size: int) -> Graph:
    """A connected one, with few enough edges to be read at a glance."""
    names = [str(i + 1) for i in range(size)]
    while True:
        pairs = _shuffled(random, list(combinations(names, 2)))[
            : size + _below(random, 2) - 1 + size // 5
        ]
        split = 1 + _below(random, len(pairs) - 1)
        bow = int(random.random() < 0.15)  # one pair then has both edges
        if len(admg.districts(Graph(names, bidirected=pairs))) == 1:
            return Graph(names, pairs[:split], pairs[split - bow :])


# Of Python's random numbers, only `random()` is promised to stay the same in every version.
def _below(random: Random, n: int) -> int:
    return int(random.random() * n)


def _shuffled(random: Random, items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda _: random.random())
