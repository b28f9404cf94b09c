"""Fits of single blocks, kept so that an edit refits only what it affects."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import LRUCache

from admg.cancellation import Stop
from admg.discrete.data.counts import Counts
from admg.discrete.models.blocks import Block
from admg.discrete.numerics.newton import Optimum


@dataclass(frozen=True)
class BlockFit:
    optimum: Optimum
    dimension: int


class FitCache:
    """Fits of districts, by their edges, the ancestry among their members, and their counts.

    One cache can serve any graphs, models and data. It is changed in place, so a worker process
    must send it back. It keeps about `capacity` numbers, and forgets what was used longest ago.
    """

    def __init__(self, capacity: int = 200_000) -> None:
        self._fits: LRUCache[Hashable, BlockFit] = LRUCache(capacity, _weight)

    def __len__(self) -> int:
        return len(self._fits)

    def fit(self, block: Block, counts: Counts, stop: Stop) -> tuple[BlockFit, bool]:
        """The fit of a block, and whether it had to be computed."""
        block.check_table()
        margin = counts.margin(block.scope).ravel()
        key = block.key, hashlib.sha256(margin.tobytes()).digest()
        if key in self._fits:
            return self._fits[key], False
        block.check_fit()
        found = BlockFit(block.maximize(margin, stop), block.dimension)
        if _weight(found) <= self._fits.maxsize:
            self._fits[key] = found
        return found, True


def _weight(fit: BlockFit) -> int:
    """The parameters, and an allowance for the key."""
    return len(fit.optimum.theta) + 50
