"""Formulas as plain text and as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from admg.formula.tree import Equation, Formula, Potential, Probability, Product, Sum, Variable
from admg.tex import math_letter, tex_text


@dataclass(frozen=True)
class Notation:
    variable: Callable[[Variable], str]
    bar: str
    times: str
    sum: str
    potential: str
    comma: str = ", "

    def print(self, formula: Formula) -> str:
        match formula:
            case Equation(left, right):
                return f"{self.print(left)} = {self.print(right)}"
            case Sum(over, body):
                return f"{self.sum}_{{{self._list(over)}}} {self.print(body)}"
            case Product(factors):
                return self.times.join(map(self.print, factors)) or "1"
            case Potential(of, number):
                return f"{self.potential.format(number)}({self._list(of)})"
            case Probability(of, ()):
                return f"p({self._list(of)})"
            case Probability(of, given):
                return f"p({self._list(of)} {self.bar} {self._list(given)})"
        raise TypeError(formula)

    def _list(self, variables: Iterable[Variable]) -> str:
        return self.comma.join(map(self.variable, variables))


def _text_variable(variable: Variable) -> str:
    if variable.subscript == variable.vertex:
        return variable.letter + variable.subscript
    plain = re.fullmatch(r"[\w.]+" if variable.letter else r"(?!x[0-9]+$)[\w.]+", variable.vertex)
    return variable.vertex if plain else f'"{variable.vertex}"'


def latex_variable(variable: Variable) -> str:
    if not variable.letter:
        return rf"\text{{{tex_text(variable.vertex)}}}"
    letter = math_letter(variable.letter)
    return f"{letter}_{{{variable.subscript}}}" if variable.subscript else letter


TEXT = Notation(_text_variable, bar="|", times=" ", sum="Σ", potential="φ{}")
LATEX = Notation(
    latex_variable, bar=r"\mid", times=r"\, ", sum=r"\sum", potential=r"\varphi_{{{}}}"
)
WRAPPING_LATEX = replace(LATEX, times=r"\,\allowbreak ", comma=r",\penalty50 ")
