"""What all models share: a distribution is a product of blocks, each with its own parameters."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from admg.bitsets import members, only, up_to
from admg.cancellation import Stop, never
from admg.discrete.models.parameters import ParameterGroup
from admg.discrete.numerics.factors import Factor, Flags, Floats
from admg.discrete.numerics.matrices import Matrix, gram, inverse_diagonal, scale_rows
from admg.discrete.numerics.newton import Optimum, log_likelihood
from admg.discrete.sizes import MAX_CELLS, MAX_DISTRICT, MAX_JACOBIAN, MAX_UNKNOWNS, check_size
from admg.graph import Graph
from admg.names import braces, in_order

ADVICE = "Remove some of its edges, or merge some levels."
NEGLIGIBLE = 1e-4
"""A probability that would not give this many cases in the whole sample counts as 0."""


class Block(ABC):
    """A district D, or a connected piece of the undirected part, with its factor p_D.

    p_D is a table over `scope`, which is D with its parents. It sums to 1 over D for each state of
    the other parents, though in general it is not the distribution of D given them. Tables and
    counts are passed flat. Making a block is cheap: what is large is built on first use.
    """

    noun = "district"

    def __init__(self, graph: Graph, inside: int) -> None:
        self.graph, self.inside = graph, inside
        self.vertices = graph.indexed.decode(inside)

    @cached_property
    def scope(self) -> tuple[str, ...]:
        g = self.graph.indexed
        return tuple(in_order(g.decode(self.inside | g.parents(self.inside))))

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.graph.levels[v] for v in self.scope)

    @property
    def cell_count(self) -> int:
        return prod(self.shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.graph, self.inside)

    def __str__(self) -> str:
        return f"{self.noun} {braces(self.vertices)}"

    def check(self, amount: int, unit: str, limit: int) -> None:
        if amount > limit:
            check_size(f"The {self}", amount, unit, limit, ADVICE)

    def check_table(self) -> None:
        self.check(len(self.vertices), "vertices", MAX_DISTRICT)
        self.check(self.cell_count, "cells with its parents", MAX_CELLS)

    def check_derivatives(self, rows: int) -> None:
        self.check(self.size, "parameters", MAX_UNKNOWNS)
        self.check(rows * self.size, "entries in its Jacobian", MAX_JACOBIAN)

    @cached_property
    def key(self) -> Hashable:
        """All of the graph that the block's model depends on.

        The edges at D are not enough, as a path outside D can make one member another's ancestor.
        That is all that the rest of an(D) can do: heads, tails and [C] follow from these sets.
        """
        g = self.graph.indexed
        relations = frozenset(
            (g.names[v], *map(g.decode, (g.pa[v], g.sib[v], g.ne[v], g.an[v] & self.inside)))
            for v in members(self.inside)
        )
        return type(self).__name__, self.scope, self.shape, relations

    @cached_property
    def groups(self) -> tuple[ParameterGroup, ...]:
        self.check_table()
        return self._groups()

    @cached_property
    def offsets(self) -> list[int]:
        """Where each group starts among the block's parameters, and where the last one ends."""
        return [0, *accumulate(group.size for group in self.groups)]

    @property
    def size(self) -> int:
        return self.offsets[-1]

    @property
    def dimension(self) -> int:
        """The rank of the Jacobian at almost every point."""
        return self.size

    def table(self, flat: Floats) -> Factor:
        return Factor(self.scope, flat.reshape(self.shape))

    def over_tails(self, counts: Floats) -> Floats:
        """For each parameter, the number of cases in the state of its tail."""
        table = self.table(counts)
        margins = {tail: table.margin(tail) for tail in {f.tail for f in self.groups}}
        return np.concatenate(
            [np.repeat(margins[f.tail], f.size // margins[f.tail].size) for f in self.groups]
        )

    def estimable(self, theta: Floats, counts: Floats) -> Flags:
        """Which parameters the counts determine."""
        return self.over_tails(counts) > 0

    def allows(self, theta: Floats) -> bool:
        """Whether the parameters keep to any bounds besides that no cell be negative."""
        return True

    def extreme(self, theta: Floats, n: float) -> Flags:
        """Which parameters are at an end of their range, for a sample of this size."""
        probability = [group.symbol in "qQF" for group in self.groups]
        near = np.minimum(theta, 1 - theta) * n < NEGLIGIBLE
        flags: Flags = np.repeat(probability, np.diff(self.offsets)) & near
        return flags

    def saturated_loglik(self, counts: Floats) -> float:
        """The log-likelihood where D may have any distribution given its other parents."""
        totals = self.table(counts).margin([v for v in self.scope if v not in self.vertices])
        return log_likelihood(counts, counts) - log_likelihood(totals, totals)

    def conditionals(self) -> Iterator[tuple[str, frozenset[str]]]:
        """Each vertex with its Markov blanket among those before it.

        p_D is the product of these conditional distributions, by the ordered local Markov property.
        """
        g = self.graph.indexed
        for v in members(self.inside):
            yield g.names[v], g.decode(g.blanket(only(v), up_to(v)))

    def variances(self, theta: Floats, expected: Floats) -> Floats:
        """The variance of each estimate, given the expected counts."""
        return self.inverse_information(self.slopes(theta), theta, expected)

    def proportion_variances(self, theta: Floats, expected: Floats) -> Floats:
        """As `variances`, where each estimate is a ratio of counts."""
        variances: Floats = theta * (1 - theta) / np.maximum(self.over_tails(expected), 1e-300)
        return variances

    def inverse_information(self, jacobian: Matrix, theta: Floats, expected: Floats) -> Floats:
        """The diagonal of the inverse of the expected information."""
        return inverse_diagonal(self.information(jacobian, theta, expected))

    def information(self, jacobian: Matrix, theta: Floats, expected: Floats) -> Matrix:
        """The expected information. The Jacobian is overwritten."""
        p = np.maximum(self.cells(theta), 1e-100)
        # A cell at 0 holds infinite information, which would drown the digits of the rest.
        scores = scale_rows(jacobian, np.sqrt(expected / p / np.maximum(p, 1e-9)))
        return gram(scores)

    def slopes(self, theta: Floats) -> Matrix:
        """The Jacobian, in the form that is quickest to work with."""
        return self.jacobian(theta)

    def _sorted(self, groups: Iterable[ParameterGroup]) -> tuple[ParameterGroup, ...]:
        """In an order that does not depend on the rest of the graph, so that fits can be reused."""
        place = {v: i for i, v in enumerate(self.scope)}
        return tuple(sorted(groups, key=lambda f: (len(f.head), [place[v] for v in f.head])))

    @abstractmethod
    def _groups(self) -> tuple[ParameterGroup, ...]: ...

    @abstractmethod
    def cells(self, theta: Floats) -> Floats:
        """p_D."""

    @abstractmethod
    def jacobian(self, theta: Floats) -> Floats:
        """∂p_D/∂θ, with a row for each cell."""

    @abstractmethod
    def random(self, generator: np.random.Generator) -> Floats:
        """Parameters for which every cell is positive."""

    @abstractmethod
    def check_fit(self) -> None:
        """Refuse a block that is too large to fit."""

    @abstractmethod
    def maximize(self, counts: Floats, stop: Stop) -> Optimum:
        """The maximum-likelihood estimate."""

    def read_off(self, weights: Floats) -> Floats:
        """The parameters of a distribution in the model, from its margin over the scope."""
        return self.maximize(weights / weights.sum(), never).theta
