"""How each vertex is written in a formula."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from admg.formula.tree import Variable
from admg.names import in_order, remembered

_NUMBER = re.compile(r"[0-9]+")
_LETTER = re.compile(r"([A-Za-zΑ-Ωα-ω])(?:([0-9]*)|_([A-Za-z0-9]{1,3}))")


class Symbols:
    """Writes 3 as x₃, both `X_1` and `X1` as X₁, and a longer name as itself.

    Where two names would look alike, such as `1` and `x1`, all but the number stay as typed.
    """

    def __init__(self, vertices: Iterable[str]) -> None:
        chosen = {vertex: _symbol(vertex) for vertex in vertices}
        uses = Counter((symbol.letter, symbol.subscript) for symbol in chosen.values())
        self._symbols = {
            vertex: symbol
            if uses[symbol.letter, symbol.subscript] == 1 or _NUMBER.fullmatch(vertex)
            else Variable(vertex)
            for vertex, symbol in chosen.items()
        }

    def __getitem__(self, vertex: str) -> Variable:
        return self._symbols[vertex]

    def of(self, vertices: Iterable[str]) -> tuple[Variable, ...]:
        """The variables of a set, in the order of their names."""
        return tuple(self._symbols[vertex] for vertex in in_order(vertices))


@lru_cache(maxsize=4)
def symbols_of(vertices: tuple[str, ...]) -> Symbols:
    """A short formula in a large graph would spend most of its time on the others' symbols."""
    return Symbols(vertices)


@remembered
def _symbol(vertex: str) -> Variable:
    if _NUMBER.fullmatch(vertex):
        return Variable(vertex, "x", vertex)
    if match := _LETTER.fullmatch(vertex):
        return Variable(vertex, match[1], match[2] or match[3] or "")
    return Variable(vertex)
