"""The table in which an effect is reported: a row for each state of its variables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import prod

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from admg.discrete.data.counts import CountsChoice, Data, merged_rows, tabulate
from admg.discrete.data.levels import LevelNames
from admg.discrete.models.nested.evaluation import margin_evaluator
from admg.discrete.numerics.factors import Factor, Floats
from admg.discrete.sizes import MAX_LISTED, check_size
from admg.errors import AdmgError
from admg.formula.tree import Formula
from admg.graph import Graph
from admg.names import braces, in_order, random_variable


class Rows:
    """The counts, and the states of some sets of variables, of which the last changes fastest."""

    def __init__(
        self,
        graph: Graph,
        data: Data,
        counts: CountsChoice,
        levels: LevelNames | None,
        sets: Iterable[Iterable[str]],
    ) -> None:
        self.counts = tabulate(graph, data, counts, levels)
        self.graph = self.counts.with_levels(graph)
        self.scope = tuple(v for s in sets for v in in_order(s))
        self.shape = tuple(self.graph.levels[v] for v in self.scope)
        check_size("The table of the effect", prod(self.shape), "rows", MAX_LISTED)
        self._labels = {v: _as_given(data, v, self.counts.levels[v]) for v in self.scope}

    def frame(
        self, columns: Mapping[str, ArrayLike], scope: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """The states of `scope`, by default of all the variables, beside some flat columns."""
        scope = self.scope if scope is None else scope
        if taken := [v for v in scope if v in columns]:
            raise AdmgError(f'The result has a column "{taken[0]}" of its own: rename that vertex.')
        states = pd.MultiIndex.from_product([self._labels[v] for v in scope], names=list(scope))
        frame = states.to_frame(index=False)
        for name, values in columns.items():
            frame[name] = np.ravel(values)
        return frame

    def spread(self, table: Factor) -> Floats:
        """A table of some of the variables, as one of them all."""
        return np.broadcast_to(table.spread(self.scope), self.shape)

    def evaluated(
        self, formula: Formula, free: frozenset[str], at: Mapping[str, object]
    ) -> pd.DataFrame:
        state = self._state(free, at)
        table = margin_evaluator(self.counts.levels, self.counts.margin)(formula)
        values = table.values[tuple(state.get(v, slice(None)) for v in table.scope)]
        left = Factor(tuple(v for v in table.scope if v not in state), values)
        frame = self.frame({"probability": self.spread(left)})
        frame.attrs["at"] = {v: self.counts.levels[v][i] for v, i in state.items()}
        return frame

    def _state(self, free: frozenset[str], at: Mapping[str, object]) -> dict[str, int]:
        """The levels that were chosen, and the commonest state of the other free variables."""
        if strange := set(at) - free:
            raise AdmgError(f"The formula leaves {braces(free)} free, and not {braces(strange)}.")
        state = {}
        if rest := in_order(free.difference(at)):
            codes, cases = merged_rows({v: self.counts.codes[v] for v in rest}, self.counts.weights)
            state = {v: int(codes[v][cases.argmax()]) for v in rest}
        for v, level in at.items():
            if str(level) not in self.counts.levels[v]:
                raise AdmgError(f'"{v}" has no level {level!r}.')
            state[v] = self.counts.levels[v].index(str(level))
        return state


def state_text(state: Mapping[str, str]) -> str:
    return ", ".join(f"{random_variable(v)} = {level}" for v, level in state.items())


def _as_given(data: Data, vertex: str, levels: tuple[str, ...]) -> list[object]:
    """The levels as a DataFrame holds them, so that the result can be merged with it."""
    if isinstance(data, pd.DataFrame) and list(data.columns).count(vertex) == 1:
        values = {str(value): value for value in data[vertex].unique()}
        if values.keys() >= set(levels):
            return [values[level] for level in levels]
    return list(levels)
