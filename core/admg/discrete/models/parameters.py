"""The names of parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from admg.discrete.data.levels import LevelNames
from admg.names import random_variable


@dataclass(frozen=True)
class Parameter:
    """One parameter. Levels are numbered from 0, and the label has their names.

    `symbol` is "q" for P(X_head = head_levels | X_tail = tail_levels), "Q" for the like in a
    kernel of the nested model, "λ" for a log-linear term of the undirected part, "F" for a
    conditional CDF and "θ" for the copula of a clique.
    """

    symbol: str
    head: tuple[str, ...]
    head_levels: tuple[int, ...]
    tail: tuple[str, ...]
    tail_levels: tuple[int, ...]
    label: str

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True)
class ParameterGroup:
    """The parameters of one head: an array with the tail's axes, and then the head's."""

    symbol: str
    head: tuple[str, ...]
    tail: tuple[str, ...]
    shape: tuple[int, ...]

    @classmethod
    def of(
        cls, symbol: str, head: Sequence[str], tail: Sequence[str], levels: Mapping[str, int]
    ) -> ParameterGroup:
        """One parameter for each state of the tail, and of the head without its last levels."""
        shape = (*(levels[v] for v in tail), *(levels[v] - 1 for v in head))
        return cls(symbol, tuple(head), tuple(tail), shape)

    @property
    def size(self) -> int:
        return prod(self.shape)

    def parameter(self, state: Sequence[int], names: LevelNames) -> Parameter:
        given, own = tuple(state[: len(self.tail)]), tuple(state[len(self.tail) :])
        relation = "≤" if self.symbol == "F" else "="
        text = (
            _assignments(self.head, relation, own, names)
            if own
            else ", ".join(map(random_variable, self.head))
        )
        if given:
            text += " | " + _assignments(self.tail, "=", given, names)
        letter = "P" if self.symbol in "qF" else self.symbol
        return Parameter(self.symbol, self.head, own, self.tail, given, f"{letter}({text})")

    def parameters(self, names: LevelNames) -> Iterator[Parameter]:
        return (self.parameter(state, names) for state in product(*map(range, self.shape)))


def _assignments(
    vertices: Sequence[str], relation: str, state: Sequence[int], names: LevelNames
) -> str:
    return ", ".join(
        f"{random_variable(v)} {relation} {names[v][x]}"
        for v, x in zip(vertices, state, strict=True)
    )
