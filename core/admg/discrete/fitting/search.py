"""The single changes of an edge that improve a fit most."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from math import fsum, log

from admg.cancellation import Progress, Stop, never, poll
from admg.discrete.fitting.cache import FitCache
from admg.discrete.fitting.results import Fit
from admg.discrete.models.blocks import Block
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import in_order
from admg.structure.equivalents import EdgeChange, changes_between


@dataclass(frozen=True, kw_only=True)
class RankedChange(EdgeChange):
    """A change of one edge, with the BIC after it, and by how much that is lower."""

    bic: float
    improvement: float


@dataclass(frozen=True)
class Ranking:
    """The changes that lower BIC, best first. `skipped` of those `tried` were too large to fit."""

    changes: tuple[RankedChange, ...]
    tried: int
    skipped: int


def rank_edge_changes(
    fit: Fit,
    limit: int | None = 10,
    *,
    stop: Stop = never,
    progress: Progress | None = None,
    cache: FitCache | None = None,
) -> Ranking:
    """Try every single change of an edge, refitting only the districts that it affects.

    Each change's improvement is first bounded in closed form, and it is fitted only if it could
    make the list. Undirected edges are proposed only in a graph that has one. An MCDN needs the
    order of every vertex's levels here, as any vertex may gain a bidirected edge.
    """
    fit.parametrization.check_data(fit.counts, any_edges=True)
    scores = _Scores(fit, FitCache() if cache is None else cache, stop)
    candidates = [
        change
        for pair in combinations(in_order(fit.graph.vertices), 2)
        for change in changes_between(fit.graph, *pair)
    ]

    def report(done: int) -> None:
        poll(stop)
        if progress:
            progress(done, 2 * len(candidates))

    bounds, tried, skipped = {}, 0, 0
    for done, change in enumerate(candidates):
        report(done)
        try:
            graph = change.applied_to(fit.graph)
        except AdmgError:  # a cycle, or an arrowhead at an undirected edge
            continue
        tried += 1
        try:
            bounds[change] = scores.improvement(graph, change, scores.least_bic)
        except AdmgError:
            skipped += 1

    rounding = max(1e-4, 1e-10 * fit.n)  # by which an equivalent model may differ
    gains: dict[EdgeChange, float] = {}
    for done, change in enumerate(sorted(bounds, key=lambda c: -bounds[c]), len(candidates)):
        report(done)
        to_beat = sorted(gains.values())[-limit] if limit and len(gains) >= limit else 0
        if bounds[change] < to_beat - rounding:
            break
        try:
            gain = scores.improvement(change.applied_to(fit.graph), change, scores.bic)
        except AdmgError:
            skipped += 1
        else:
            if gain > rounding:
                gains[change] = gain
    report(2 * len(candidates))
    best = sorted((c for c in candidates if c in gains), key=lambda c: -round(gains[c], 4))
    changes = (
        RankedChange(c.removed, c.added, bic=fit.bic - gains[c], improvement=gains[c])
        for c in best[:limit]
    )
    return Ranking(tuple(changes), tried, skipped)


class _Scores:
    """BIC is a sum over blocks, so a change is scored by the blocks that it replaces."""

    def __init__(self, fit: Fit, cache: FitCache, stop: Stop) -> None:
        self.fit, self.cache, self.stop = fit, cache, stop
        self._current = {
            block.vertices: (block.key, self._bic(found.dimension, found.optimum.loglik))
            for block, found in zip(fit.parametrization.blocks, fit.blocks, strict=True)
        }
        self._conditional_loglik = functools.cache(fit.counts.conditional_loglik)

    def improvement(
        self, graph: Graph, change: EdgeChange, score: Callable[[Block], float]
    ) -> float:
        """How much lower BIC is for the changed graph, where `score` gives that of a new block."""
        ends = {v for edge in (change.removed, change.added) if edge for v in edge.ends}
        gone, new = dict(self._current), []
        for block in self.fit.parametrization.blocks_of(graph):
            # Away from the edge, a change can alter only the ancestry among a block's members.
            if block.vertices.isdisjoint(ends) and (
                len(block.vertices) == 1 or block.key == gone[block.vertices][0]
            ):
                del gone[block.vertices]
            else:
                new.append(block)
        return fsum(bic for _, bic in gone.values()) - fsum(map(score, new))

    def bic(self, block: Block) -> float:
        found, _ = self.cache.fit(block, self.fit.counts, self.stop)
        return self._bic(found.dimension, found.optimum.loglik)

    def least_bic(self, block: Block) -> float:
        """No fit beats the one in which each of the block's conditional distributions is free."""
        logliks = (self._conditional_loglik(v, given) for v, given in block.conditionals())
        return self._bic(block.dimension, fsum(logliks))

    def _bic(self, dimension: int, loglik: float) -> float:
        return log(self.fit.n) * dimension - 2 * loglik
