"""A district in the nested model: Evans and Richardson (2019)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from admg.bitsets import members, only
from admg.discrete.models.blocks import NEGLIGIBLE
from admg.discrete.models.ordinary.mobius import MobiusDistrict
from admg.discrete.numerics.factors import Factor, Flags, Floats
from admg.discrete.numerics.matrices import determined
from admg.nested.head_tail import RECURSIVE_HEADS
from admg.nested.intrinsic import closed
from admg.nested.kernels import Kernels

RANK_WORK = 10**9
"""The most cells × parameters² for which the Jacobian decides what is estimable."""


class NestedDistrict(MobiusDistrict):
    """The parameters are q_S(y_H | x_T), for each intrinsic set S with its head and tail."""

    system = RECURSIVE_HEADS

    def estimable(self, theta: Floats, counts: Floats) -> Flags:
        """A kernel mixes conditionals of p, so it is not enough that its tail was observed."""
        seen = super().estimable(theta, counts)
        known = (counts > 0) | (self.cells(theta) * counts.sum() < NEGLIGIBLE)
        if known.all() or self._terms * self.size**2 > RANK_WORK:
            return seen
        return seen & determined(self.jacobian(theta)[known])

    def _margins(self, table: Factor) -> Iterator[Floats]:
        """Outside the model a kernel depends on more than its tail, so the rest is averaged out."""
        g = self.graph.indexed
        axis = {g.number[v]: i for i, v in enumerate(self.scope)}
        scope = g.encode(self.scope)

        def summed(values: Floats, over: int) -> Floats:
            return np.asarray(values.sum(tuple(axis[v] for v in members(over)), keepdims=True))

        @cache
        def conditional(v: int, given: int) -> Floats:
            margin = summed(table.values, scope & ~given & ~only(v))
            # The floor keeps a product of up to 20 of these above 0.
            return np.maximum(margin / summed(margin, only(v)), 1e-15)

        kernels = Kernels(g, conditional, summed)
        for f in self.groups:
            if f.symbol == "q":
                yield table.margin(f.tail + f.head)
                continue
            head = g.encode(f.head)
            (q,) = kernels.of(closed(g, head)).values()
            weighted = kernels.given_the_rest(q, head) * summed(table.values, head)
            yield Factor(self.scope, weighted).margin(f.tail + f.head)
