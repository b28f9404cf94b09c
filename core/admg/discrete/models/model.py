"""A model as a whole: its blocks, and the distributions that their product gives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from math import prod
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from admg.cancellation import Stop, never
from admg.discrete.data.counts import Counts
from admg.discrete.data.levels import LevelNames, level_names
from admg.discrete.models.blocks import Block
from admg.discrete.models.parameters import Parameter
from admg.discrete.models.sampling import ancestral_factors, draw
from admg.discrete.numerics.factors import Factor, Floats, product, sum_product
from admg.discrete.sizes import MAX_JACOBIAN, MAX_LISTED, MAX_SIMULATED, check_size
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import Vertices, listed
from admg.structure.comparison import compare

Cell = Mapping[str, int | str] | Sequence[int | str]
"""A level for each vertex, by number or name: a mapping, or in the order of `graph.vertices`."""
ROUNDING = 1e-12


class Model(ABC):
    """A set of distributions over a graph's vertices.

    Values of the parameters are a vector in the order of `parameters`. A joint table is an array
    with an axis for each vertex, in the order of `graph.vertices`.
    """

    name: str

    def __init__(self, graph: Graph, levels: LevelNames | None = None) -> None:
        self.graph = graph
        self.levels = level_names(graph, levels or {})
        self.blocks = tuple(self.blocks_of(graph))
        for block in self.blocks:
            block.check_table()

    @staticmethod
    @abstractmethod
    def blocks_of(graph: Graph) -> Iterator[Block]: ...

    def check_contains(self, smaller: Model, stop: Stop = never) -> None:
        """Refuse, with the cause, unless each distribution of the other model is surely in this.

        Every model lies within the ordinary model of its graph, which is all that this checks. A
        model with further constraints must extend it.
        """
        if witness := compare(smaller.graph, self.graph, stop=stop).only_in_second:
            raise AdmgError(
                "The first model is no submodel of the second, as it is not within its "
                f"independences: only the second implies {witness}."
            )

    @property
    def has_further_constraints(self) -> bool:
        """Whether the `further_constraints` of its family, if that has any, bear on this graph."""
        return bool(self.graph.bidirected)

    def has_on_boundary(self, smaller: Model) -> bool:
        """Whether a submodel holds a parameter at the end of its range, which spoils χ²."""
        return False

    def check_data(self, counts: Counts, *, any_edges: bool = False) -> None:
        """Refuse counts that cannot be fitted: with these edges, or with `any_edges`."""
        return

    def notes_on(self, counts: Counts) -> list[str]:
        """What a fit should say of how this model takes the counts."""
        return []

    @property
    def size(self) -> int:
        """The number of parameters."""
        return self._offsets[-1]

    @property
    def dimension(self) -> int:
        """The rank of the Jacobian. In an MCDN, a bow can take it below `size`."""
        return sum(block.dimension for block in self.blocks)

    @property
    def cell_count(self) -> int:
        return prod(self.graph.levels.values())

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        check_size("The list of parameters", self.size, "rows", MAX_LISTED)
        groups = (group for block in self.blocks for group in block.groups)
        return tuple(p for group in groups for p in group.parameters(self.levels))

    def index(self, parameter: Parameter | str | int) -> int:
        """The place of a parameter, which is given as itself, by its label or by that place."""
        if isinstance(parameter, Integral) and 0 <= int(parameter) < self.size:
            return int(parameter)
        if str(parameter) not in self._places:
            raise AdmgError(f"The model has no parameter {parameter}.")
        return self._places[str(parameter)]

    def random(self, seed: int | None = None) -> Floats:
        """Return parameters for which every cell is positive."""
        generator = np.random.default_rng(seed)
        return np.concatenate([np.zeros(0), *(block.random(generator) for block in self.blocks)])

    def split(self, values: ArrayLike) -> list[tuple[Block, Floats]]:
        """Each block with its own parameters."""
        vector = np.asarray(values, dtype=float)
        if vector.shape != (self.size,) or not np.isfinite(vector).all():
            raise AdmgError(f"The model needs {self.size:,} finite numbers, one per parameter.")
        parts = (vector[start:end] for start, end in pairwise(self._offsets))
        return list(zip(self.blocks, parts, strict=True))

    def factors(self, values: ArrayLike) -> list[Factor]:
        """The table p_D of each block."""
        return [block.table(block.cells(theta)) for block, theta in self.split(values)]

    def joint(self, values: ArrayLike) -> Floats:
        """Return the joint table. It sums to 1 even where it has negative cells (Lemma 6.4)."""
        return product(self.factors(values), self.graph.vertices).values

    def margin(self, values: ArrayLike, vertices: Vertices) -> Floats:
        """Return the table of some vertices, in the order given, without forming the joint one."""
        keep = list(dict.fromkeys(listed(vertices)))
        return sum_product(ancestral_factors(self.blocks, self.factors(values), keep), keep)

    def table(self, values: ArrayLike) -> pd.DataFrame:
        """Return the joint table with a row for each cell, whose index holds the levels' names."""
        check_size("The joint table", self.cell_count, "cells", MAX_LISTED)
        index = pd.MultiIndex.from_product(list(self.levels.values()), names=list(self.levels))
        return pd.DataFrame({"probability": self.joint(values).ravel()}, index=index)

    def jacobian(self, values: ArrayLike) -> Floats:
        """Return ∂p/∂q, with a row for each cell of the flattened joint table.

        At a positive distribution its rank is the model's dimension (Theorem 6.5).
        """
        check_size("The Jacobian", self.cell_count * self.size, "entries", MAX_JACOBIAN)
        factors, order = self.factors(values), self.graph.vertices
        columns = []
        for i, (block, theta) in enumerate(self.split(values)):
            rows = block.table(np.arange(block.cell_count, dtype=float))
            ones = block.table(np.ones(block.cell_count))
            others = product([*factors[:i], ones, *factors[i + 1 :]], order).values
            row = np.broadcast_to(rows.spread(order), others.shape).astype(int).ravel()
            columns.append(block.jacobian(theta)[row] * others.reshape(-1, 1))
        return np.hstack([np.zeros((self.cell_count, 0)), *columns])

    def is_valid(self, values: ArrayLike) -> bool:
        """Say whether the parameters give a distribution: whether no cell is negative."""
        return all(
            block.allows(theta) and block.cells(theta).min() >= -ROUNDING
            for block, theta in self.split(values)
        )

    def simulate(self, values: ArrayLike, n: int, seed: int | None = None) -> pd.DataFrame:
        """Return n cases, as ordered categorical columns. The joint table is never formed."""
        if not isinstance(n, Integral) or n < 0:
            raise AdmgError(f"The number of cases is a whole number, 0 or more, not {n!r}.")
        check_size("The sample", n * len(self.levels), "values", MAX_SIMULATED)
        if not self.is_valid(values):
            raise AdmgError("These parameters give no distribution, so nothing can be simulated.")
        cases = draw(self.blocks, self.factors(values), n, np.random.default_rng(seed))
        return pd.DataFrame(
            {
                v: pd.Categorical.from_codes(cases[v], pd.Index(k), ordered=True)
                for v, k in self.levels.items()
            }
        )

    def state(self, cell: Cell) -> dict[str, int]:
        """A cell with each level as a number."""
        if isinstance(cell, Mapping):
            self.graph.indexed.encode(cell)
        if len(cell) != len(self.levels):
            raise AdmgError(f"A cell has one level for each of the {len(self.levels)} vertices.")
        given = cell if isinstance(cell, Mapping) else dict(zip(self.levels, cell, strict=True))
        state = {}
        for v, names in self.levels.items():
            level = given[v]
            if level not in (names if isinstance(level, str) else range(len(names))):
                raise AdmgError(f'"{v}" has no level {level!r}.')
            state[v] = names.index(level) if isinstance(level, str) else int(level)
        return state

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(block.size for block in self.blocks)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {parameter.label: i for i, parameter in enumerate(self.parameters)}
