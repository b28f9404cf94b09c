"""The ordinary model's parametrization: Evans and Richardson (2014), sections 5 to 7."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from admg.discrete.models.blocks import Block
from admg.discrete.models.model import ROUNDING, Cell, Model
from admg.discrete.models.ordinary.loglinear import UndirectedPart
from admg.discrete.models.ordinary.mobius import MobiusDistrict
from admg.discrete.models.parameters import Parameter
from admg.discrete.numerics.factors import Factor, Floats
from admg.errors import AdmgError
from admg.graph import Graph
from admg.head_system import HeadSystem
from admg.names import Vertices
from admg.ordinary.head_tail import ORDINARY_HEADS

Name = Parameter | str | int


@dataclass(frozen=True)
class Failure:
    """A negative cell of a district's factor. `cell` has the district and its parents."""

    district: frozenset[str]
    cell: dict[str, int]
    value: float


@dataclass(frozen=True)
class Term:
    """One term of Theorem 5.1: a sign, a set C, and a parameter for each head of [C].

    `value` is the product of those parameters, with the sign.
    """

    sign: int
    subset: frozenset[str]
    parameters: tuple[Parameter, ...]
    value: float


@dataclass(frozen=True, eq=False)
class Region:
    """For each value `x` of one parameter, the valid interval of another; NaN where it is empty."""

    x: Floats
    low: Floats
    high: Floats


class Parametrization(Model):
    """All the distributions that obey a graph's m-separations, by their parameters q.

    >>> model = Parametrization(parse("a <-> b"))
    >>> [p.label for p in model.parameters]
    ['P(a = 0)', 'P(b = 0)', 'P(a = 0, b = 0)']
    >>> model.joint([0.5, 0.75, 0.25]).tolist()
    [[0.25, 0.25], [0.5, 0.0]]
    >>> model.interval([0.5, 0.75, 0.25], "P(a = 0, b = 0)")
    (0.25, 0.5)
    """

    name = "ordinary"
    system: HeadSystem = ORDINARY_HEADS

    @staticmethod
    def blocks_of(graph: Graph) -> Iterator[Block]:
        g = graph.indexed
        yield from (UndirectedPart(graph, u) for u in g.pieces(g.everything))
        yield from (MobiusDistrict(graph, d) for d in g.districts(g.everything))

    def uniform(self) -> Floats:
        """Return the parameters of the uniform distribution."""
        return np.concatenate(
            [np.zeros(0), *(block.read_off(np.ones(block.cell_count)) for block in self.blocks)]
        )

    def from_joint(self, joint: ArrayLike) -> Floats:
        """Return the parameters of a joint table. They give it back if it lies in the model."""
        table = joint_factor(self.graph, joint)
        if table.values.min() < -ROUNDING or not table.values.sum() > 0:
            raise AdmgError("A joint table needs cells that are not negative, and not all 0.")
        margins = ((b, np.maximum(table.margin(b.scope), 0).ravel()) for b in self.blocks)
        return np.concatenate([np.zeros(0), *(block.read_off(m) for block, m in margins)])

    def failures(self, q: ArrayLike) -> Iterator[Failure]:
        """Yield the cells that make the parameters invalid, district by district."""
        for block, factor in zip(self.blocks, self.factors(q), strict=True):
            for state in np.argwhere(factor.values < -ROUNDING).tolist():
                cell = dict(zip(block.scope, state, strict=True))
                yield Failure(block.vertices, cell, float(factor.values[tuple(state)]))

    def interval(self, q: ArrayLike, parameter: Name) -> tuple[float, float] | None:
        """Return the values of one parameter that are valid with all the others as they are.

        Each cell is linear in it, so the ends are exact (Theorem 6.2). None means that no value is.
        """
        i = self.index(parameter)
        if not self._valid_elsewhere(q, i):
            return None
        if not isinstance(self.blocks[self._owner(i)], MobiusDistrict):
            return -np.inf, np.inf
        return _where_positive(*(self._cells_with(q, i, {i: end}) for end in (0.0, 1.0)))

    def region(self, q: ArrayLike, first: Name, second: Name, points: int = 201) -> Region:
        """Return the valid region of two parameters, as exact slices along the first."""
        i, j = self.index(first), self.index(second)
        if i == j or not all(
            isinstance(self.blocks[self._owner(k)], MobiusDistrict) for k in (i, j)
        ):
            raise AdmgError("A region needs two different parameters, both probabilities.")
        if not self._valid_elsewhere(q, i, j):
            return Region(np.linspace(0, 1, points), *np.full((2, points), np.nan))
        # corners[s, t] holds the cells where the parameters are s and t. They are bilinear.
        corners = np.array(
            [
                [
                    np.concatenate([self._cells_with(q, k, {i: s, j: t}) for k in (i, j)])
                    for t in (0.0, 1.0)
                ]
                for s in (0.0, 1.0)
            ]
        )
        x, span = np.linspace(0, 1, points), (0.0, 1.0)
        # The region can be far narrower than the grid, so close in on it and look again.
        here = float(np.clip(np.asarray(q, dtype=float)[i], 0, 1))
        for _ in range(3):
            x = np.linspace(*span, points)
            slices = [_where_positive(*((1 - s) * corners[0] + s * corners[1])) for s in x]
            found = [s for s, ends in zip(x, slices, strict=True) if ends] or [here]
            gap = (span[1] - span[0]) / max(points - 1, 1)
            span = max(0.0, min(found) - gap), min(1.0, max(found) + gap)
        low, high = np.array([ends or (np.nan, np.nan) for ends in slices]).T
        return Region(x, low, high)

    def term_count(self, cell: Cell, within: Vertices | None = None) -> int:
        """Return how many terms `terms` yields."""
        return prod(map(len, self._choices(self.state(cell), within).values()))

    def terms(self, q: ArrayLike, cell: Cell, within: Vertices | None = None) -> Iterator[Term]:
        """Yield the terms of Theorem 5.1 for a cell, whose values add up to its probability.

        With `within` a district, they add up to that district's factor instead. The undirected
        part of a summary graph is a factor of its own, outside the sum.

        >>> model = Parametrization(parse("a <-> b"))
        >>> for term in model.terms([0.5, 0.75, 0.25], {"a": 0, "b": 1}):
        ...     print(term.value, *term.parameters)
        0.5 P(a = 0)
        -0.25 P(a = 0, b = 0)
        """
        g, x = self.graph.indexed, self.state(cell)
        choices = self._choices(x, within)
        groups = {
            frozenset(group.head): (group, theta[start : start + group.size])
            for block, theta in self.split(q)
            for group, start in zip(block.groups, block.offsets, strict=False)
        }
        for choice in product(*reversed(choices.values())):
            y = {v: k for v, k in zip(reversed(choices), choice, strict=True) if k is not None}
            sign = -1 if sum(x[v] != y[v] for v in y) % 2 else 1
            value, parameters = float(sign), []
            for head in self.system.partition(g, g.encode(y)):
                group, values = groups[g.decode(head)]
                state = [x[v] for v in group.tail] + [y[v] for v in group.head]
                value *= float(values.reshape(group.shape)[tuple(state)])
                parameters.append(group.parameter(state, self.levels))
            yield Term(sign, frozenset(y), tuple(parameters), value)

    def _choices(self, x: dict[str, int], within: Vertices | None) -> dict[str, list[int | None]]:
        """A vertex at its last level is left out of C, or is in it at one of its other levels."""
        g = self.graph.indexed
        wanted = g.decode(g.encode_or_all(within))
        districts = [b.vertices for b in self.blocks if isinstance(b, MobiusDistrict)]
        if any(d & wanted and not d <= wanted for d in districts):
            raise AdmgError("The terms are those of whole districts, not of part of one.")
        wanted &= frozenset().union(*districts)
        return {
            v: [x[v]] if x[v] < k - 1 else [None, *range(k - 1)]
            for v, k in self.graph.levels.items()
            if v in wanted
        }

    def _owner(self, i: int) -> int:
        return bisect_right(self._offsets, i) - 1

    def _valid_elsewhere(self, q: ArrayLike, *places: int) -> bool:
        """Whether no cell is negative in the blocks that hold none of these parameters."""
        own = [self.blocks[self._owner(i)].vertices for i in places]
        return all(failure.district in own for failure in self.failures(q))

    def _cells_with(self, q: ArrayLike, i: int, changes: dict[int, float]) -> Floats:
        """The cells of the block that holds parameter i, after some changes."""
        changed = np.concatenate([theta for _, theta in self.split(q)])
        changed[list(changes)] = list(changes.values())
        block, theta = self.split(changed)[self._owner(i)]
        return block.cells(theta)


def joint_factor(graph: Graph, joint: ArrayLike) -> Factor:
    """Name the axes of a joint table, which may also be given flat."""
    values, shape = np.asarray(joint, dtype=float), tuple(graph.levels.values())
    if values.shape not in (shape, (prod(shape),)):
        raise AdmgError(f"A joint table of this graph has the shape {shape}, not {values.shape}.")
    return Factor(graph.vertices, values.reshape(shape))


def _where_positive(at_0: Floats, at_1: Floats) -> tuple[float, float] | None:
    """The part of [0, 1] where lines with these values at its ends are all at least 0."""
    slope = at_1 - at_0
    rising, falling = slope > ROUNDING, slope < -ROUNDING
    low = float((-at_0[rising] / slope[rising]).max(initial=0.0)) + 0.0
    high = float((-at_0[falling] / slope[falling]).min(initial=1.0))
    if low > high + ROUNDING or (at_0[~rising & ~falling] < -ROUNDING).any():
        return None
    return min(low, high), high
