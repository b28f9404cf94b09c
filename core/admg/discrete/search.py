"""The single changes of an edge that improve a fit most."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from math import log

from admg.cancellation import Stop, never, poll
from admg.discrete.cache import BlockFit, FitCache
from admg.discrete.fitting import Progress
from admg.discrete.results import Fit
from admg.equivalents import EdgeChange, changes_between
from admg.errors import AdmgError
from admg.names import in_order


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

    Undirected edges are proposed only in a graph that has one.
    """
    model, penalty = fit.parametrization, log(fit.n)
    cache = FitCache() if cache is None else cache

    def share(found: BlockFit) -> float:
        return penalty * found.dimension - 2 * found.optimum.loglik

    shares = {
        block.key: share(found) for block, found in zip(model.blocks, fit.blocks, strict=True)
    }
    candidates = [
        change
        for pair in combinations(in_order(fit.graph.vertices), 2)
        for change in changes_between(fit.graph, *pair)
    ]
    changes, tried, skipped = [], 0, 0
    for done, change in enumerate(candidates):
        poll(stop)
        if progress:
            progress(done, len(candidates))
        try:
            blocks = list(model.blocks_of(change.applied_to(fit.graph)))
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
            changes.append(
                RankedChange(change.removed, change.added, bic=bic, improvement=fit.bic - bic)
            )
    if progress:
        progress(len(candidates), len(candidates))
    changes.sort(key=lambda change: -round(change.improvement, 4))
    return Ranking(tuple(changes[:limit]), tried, skipped)
