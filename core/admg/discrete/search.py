"""The single changes of an edge that improve a fit most."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import log

from admg.cancellation import Stop, never, poll
from admg.discrete.cache import BlockFit, FitCache
from admg.discrete.fitting import Progress
from admg.discrete.results import Fit
from admg.edges import Edge, Kind
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import in_order


@dataclass(frozen=True)
class EdgeChange:
    """An edge that is added, removed, or replaced by another between the same vertices."""

    removed: Edge | None
    added: Edge | None
    bic: float
    improvement: float
    """How much lower BIC is after the change."""

    def apply(self, graph: Graph) -> Graph:
        return _changed(graph, self.removed, self.added)

    def __str__(self) -> str:
        if self.removed and self.added:
            return f"replace {self.removed} by {self.added}"
        return f"remove {self.removed}" if self.removed else f"add {self.added}"


@dataclass(frozen=True)
class Ranking:
    """The changes that lower BIC, best first. `skipped` of those `tried` were too large to fit."""

    changes: tuple[EdgeChange, ...]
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

    Undirected edges are proposed only in a graph that has one.
    """
    model, penalty = fit.parametrization, log(fit.n)
    cache = FitCache() if cache is None else cache

    def share(found: BlockFit) -> float:
        return penalty * found.dimension - 2 * found.optimum.loglik

    shares = {
        block.key: share(found) for block, found in zip(model.blocks, fit.blocks, strict=True)
    }
    candidates = list(_candidates(fit.graph))
    changes, tried, skipped = [], 0, 0
    for done, (removed, added) in enumerate(candidates):
        poll(stop)
        if progress:
            progress(done, len(candidates))
        try:
            blocks = list(model.blocks_of(_changed(fit.graph, removed, added)))
        except AdmgError:  # a cycle, or an arrowhead at an undirected edge
            continue
        tried += 1
        try:
            for block in blocks:
                if block.key not in shares:
                    shares[block.key] = share(cache.fit(block, fit.counts, stop)[0])
        except AdmgError:
            skipped += 1
            continue
        bic = sum(shares[block.key] for block in blocks)
        if fit.bic - bic > max(1e-4, 1e-10 * fit.n):  # an equivalent model differs by rounding
            changes.append(EdgeChange(removed, added, bic, fit.bic - bic))
    if progress:
        progress(len(candidates), len(candidates))
    changes.sort(key=lambda change: -round(change.improvement, 4))
    return Ranking(tuple(changes[:limit]), tried, skipped)


def _candidates(graph: Graph) -> Iterator[tuple[Edge | None, Edge | None]]:
    kinds = {Kind.DIRECTED, Kind.BIDIRECTED, *(edge.kind for edge in graph.edges)}
    for a, b in combinations(in_order(graph.vertices), 2):
        present = graph.edges_between(a, b)
        possible = [*(Edge.of(a, k, b) for k in Kind if k in kinds), Edge(b, Kind.DIRECTED, a)]
        absent = [edge for edge in possible if edge not in present]
        yield from ((removed, None) for removed in present)
        yield from ((removed, added) for removed in (None, *present) for added in absent)


def _changed(graph: Graph, removed: Edge | None, added: Edge | None) -> Graph:
    edges = [edge for edge in (*graph.edges, added) if edge and edge != removed]
    return Graph(graph.vertices, edges=edges, levels=graph.levels)
