"""Formulas as the page draws them: nested lists that `panels/math.js` turns into MathML.

A piece is a sign, such as "(", or an element as [tag, …children], or a factor, which is a dict.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from admg.formula.printers import Notation
from admg.formula.tree import Equation, Formula, Function, Power, Variable


class _MathMl(Notation[Any]):
    def function(self, function: Function, pieces: list[Any]) -> list[Any]:
        """A function of variables is kept whole on a line, and lights them on the canvas."""
        head, tail = list(_vertices(function.of)), list(_vertices(function.given))
        role = "head" if function.name in "pq" else "clique"
        return [{"factor": pieces, "head": head, "tail": tail, "role": role}]

    def variable(self, variable: Variable) -> Any:
        piece: Any = ["mi", variable.letter] if variable.letter else ["mtext", variable.vertex]
        if below := variable.subscript:
            piece = ["msub", piece, ["mn" if below.isdecimal() else "mi", below]]
        return ["mrow", piece, variable.mark] if variable.mark else piece

    def constant(self, text: str) -> Any:
        return ["mtext", text]

    def name(self, name: str) -> Any:
        return ["mi" if len(name) == 1 else "mtext", name]

    def sign(self, sign: str) -> Any:
        return sign

    def subscript(self, base: Any, below: list[Any]) -> Any:
        return ["msub", base, ["mrow", *below]]

    def superscript(self, base: list[Any], above: list[Any]) -> Any:
        return ["msup", ["mrow", *base], ["mrow", *above]]

    def fraction(self, above: list[Any], below: list[Any]) -> Any:
        return ["mfrac", ["mrow", *above], ["mrow", *below]]


def _vertices(arguments: Iterable[Formula]) -> Iterator[str]:
    for argument in arguments:
        match argument:
            case Variable(vertex):
                yield vertex
            case Function(of):
                yield from _vertices(of)
            case Equation(inner) | Power(inner):
                yield from _vertices([inner])


typeset = _MathMl().pieces
