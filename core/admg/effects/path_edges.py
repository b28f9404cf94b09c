"""The edges of the causal paths and of the open biasing paths, found without listing any path.

An open path may cross an(Z) in any way, as long as it meets Z in colliders. Outside an(Z) it has
no collider, so it can only run down to its ends. It is therefore two disjoint routes from one top,
to X and to Y, and by Menger's theorem these exist when no single vertex lies on every route.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from admg.bitsets import members, only, reach
from admg.edges import Edge, Kind
from admg.effects.question import Question, ask
from admg.graph import Graph
from admg.names import Vertices


@dataclass(frozen=True)
class EffectEdges:
    """The edges of the causal paths, of those that Z leaves open, and of the open biasing paths.

    A causal path is directed from X to Y, and meets X only at its start. A biasing path is any
    other that meets X and Y only at its ends. An edge in `open_causal` is in `biasing` too only
    for a biasing path that does not start with a causal edge.
    """

    causal: frozenset[Edge]
    open_causal: frozenset[Edge]
    biasing: frozenset[Edge]


def effect_edges(graph: Graph, x: Vertices, y: Vertices, z: Vertices = ()) -> EffectEdges:
    """Return the edges that carry the effect of X on Y, and those that bias it given Z.

    >>> found = effect_edges(parse("u -> x -> y <- u <- v"), "x", "y")
    >>> sorted(map(str, found.causal)), sorted(map(str, found.biasing))
    (['x -> y'], ['u -> x', 'u -> y'])
    """
    question, (adjusted,) = ask(graph, x, y, Z=z)
    g = question.g
    causal, open_causal = _causal(question, 0), _causal(question, adjusted)
    relevant = g.decode(g.ancestors(question.x | question.y | adjusted))
    edges = [edge for edge in graph.edges if relevant.issuperset(edge.ends)]
    first = set(g.arrows(question.x, question.carriers))
    biasing = set(_on_open_paths(question, adjusted, (e for e in edges if e not in first)))
    if g.ancestors(adjusted) & question.carriers:  # only then can a path turn off a causal one
        biasing |= set(_on_open_paths(question, adjusted, edges)) - open_causal
    return EffectEdges(causal, open_causal, frozenset(biasing))


def _causal(question: Question, z: int) -> frozenset[Edge]:
    g, x = question.g, question.x
    on_paths = reach(g.ch, x, reach(g.pa, question.y, ~x & ~z))
    return frozenset(g.arrows(on_paths, on_paths & ~x))


def _on_open_paths(question: Question, z: int, edges: Iterable[Edge]) -> Iterator[Edge]:
    g, ends = question.g, question.x | question.y
    core = g.ancestors(z) & ~ends
    steps, usable = [0] * len(g.names), []
    for edge in edges:
        a, b, directed = g.number[edge.source], g.number[edge.target], edge.kind is Kind.DIRECTED
        if directed and only(a) & z:
            continue
        one_way = directed and not only(a) & (core | ends)
        usable.append((edge, a, b, one_way))
        if one_way or only(a) & core:
            steps[a] |= only(b)
        if only(b) & core:
            steps[b] |= only(a)
    passed = _always_passed(question, steps)
    tops = sum(only(v) for v, s in passed.items() if s == only(v))
    on_top = set()
    for edge, a, b, one_way in usable:
        if not one_way and a in passed and b in passed and not passed[a] & passed[b]:
            on_top.add(edge)
            tops |= only(a) | only(b)
    below = reach(steps, tops, g.everything)
    yield from on_top
    yield from (e for e, a, b, one_way in usable if one_way and only(a) & below and b in passed)


def _always_passed(question: Question, steps: list[int]) -> dict[int, int]:
    """For each vertex with a route to X or Y, what lies on all such routes.

    X and Y each count as one more vertex, numbered after the others.
    """
    n, before = len(steps), defaultdict(list)
    for a, targets in enumerate(steps):
        for b in members(targets):
            before[b].append(a)
    sides = (question.x, only(n)), (question.y, only(n + 1))
    passed = {v: only(v) | side for s, side in sides for v in members(s)}
    waiting = deque(passed)
    while waiting:
        b = waiting.popleft()
        for a in before[b]:
            if (fewer := passed.get(a, -1) & (passed[b] | only(a))) != passed.get(a):
                passed[a] = fewer
                waiting.append(a)
    return passed
