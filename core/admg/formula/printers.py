"""How a formula is laid out, with its brackets, and how it is spelt as plain text and as LaTeX."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from admg.formula.tree import (
    Constant,
    Equation,
    Formula,
    Fraction,
    Function,
    Power,
    Product,
    Sum,
    Variable,
)
from admg.text.tex import math_letter, tex_text

Piece = TypeVar("Piece")


class Notation(ABC, Generic[Piece]):
    """Lays a formula out as a list of pieces. A subclass says what each kind of piece is."""

    stacks_fractions = True

    def pieces(self, formula: Formula) -> list[Piece]:
        match formula:
            case Variable():
                return [self.variable(formula)]
            case Constant(text):
                return [self.constant(text)]
            case Function(of, given, index, name):
                symbol = self.name(name)
                inside = self._joined(of, ",")
                if given:
                    inside += [self.sign("|"), *self._joined(given, ",")]
                start = self.subscript(symbol, self._joined(index, ",")) if index else symbol
                return self.function(formula, [start, self.sign("("), *inside, self.sign(")")])
            case Equation(left, right, sign):
                return self._joined((left, right), sign)
            case Sum(over, body, sign):
                operator = self.subscript(self.sign(sign), self._joined(over, ","))
                return [operator, self.sign(" "), *self.pieces(body)]
            case Power(base, exponent):
                return [self.superscript(self._closed(base), self.pieces(exponent))]
            case Fraction(numerator, denominator):
                part = self.pieces if self.stacks_fractions else self._closed
                return [self.fraction(part(numerator), part(denominator))]
            case Product(factors):
                return self._product(_flattened(factors)) or [self.constant("1")]
        raise TypeError(formula)

    def _product(self, factors: list[Formula]) -> list[Piece]:
        """A sum reaches as far to the right as it can, so only the last factor may be one."""
        pieces: list[Piece] = []
        for i, factor in enumerate(factors, 1):
            open_ended = isinstance(factor, Sum) and i < len(factors)
            slashed = isinstance(factor, Fraction) and not self.stacks_fractions and factors[1:]
            pieces += self._closed(factor) if open_ended or slashed else self.pieces(factor)
            pieces.append(self.sign("×"))
        return pieces[:-1]

    def _closed(self, formula: Formula) -> list[Piece]:
        if isinstance(formula, Variable | Constant | Function):
            return self.pieces(formula)
        return [self.sign("["), *self.pieces(formula), self.sign("]")]

    def _joined(self, formulas: Iterable[Formula], sign: str) -> list[Piece]:
        between, pieces = self.sign(sign), list[Piece]()
        for formula in formulas:
            if isinstance(formula, Variable):  # as nearly all are
                pieces += between, self.variable(formula)
            else:
                pieces += between, *self.pieces(formula)
        return pieces[1:]

    def function(self, function: Function, pieces: list[Piece]) -> list[Piece]:
        return pieces

    @abstractmethod
    def variable(self, variable: Variable) -> Piece: ...
    @abstractmethod
    def constant(self, text: str) -> Piece: ...
    @abstractmethod
    def name(self, name: str) -> Piece: ...
    @abstractmethod
    def sign(self, sign: str) -> Piece: ...
    @abstractmethod
    def subscript(self, base: Piece, below: list[Piece]) -> Piece: ...
    @abstractmethod
    def superscript(self, base: list[Piece], above: list[Piece]) -> Piece: ...
    @abstractmethod
    def fraction(self, above: list[Piece], below: list[Piece]) -> Piece: ...


def _flattened(factors: Iterable[Formula]) -> list[Formula]:
    return [f for g in factors for f in (_flattened(g.factors) if isinstance(g, Product) else [g])]


class Text(Notation[str]):
    stacks_fractions = False

    def __init__(self, signs: Mapping[str, str]) -> None:
        self.signs = signs

    def print(self, formula: Formula) -> str:
        return "".join(self.pieces(formula))

    def variable(self, variable: Variable) -> str:
        if variable.subscript == variable.vertex:
            return variable.letter + variable.subscript + variable.mark
        pattern = r"[\w.]+" if variable.letter else r"(?!x[0-9]+$)[\w.]+"
        plain = re.fullmatch(pattern, variable.vertex)
        return (variable.vertex if plain else f'"{variable.vertex}"') + variable.mark

    def constant(self, text: str) -> str:
        return text

    def name(self, name: str) -> str:
        return name

    def sign(self, sign: str) -> str:
        return self.signs.get(sign, sign)

    def subscript(self, base: str, below: list[str]) -> str:
        index = "".join(below)
        return base + index if index.isdecimal() else f"{base}_{{{index}}}"

    def superscript(self, base: list[str], above: list[str]) -> str:
        return f"{''.join(base)}^{{{''.join(above)}}}"

    def fraction(self, above: list[str], below: list[str]) -> str:
        return "".join([*above, " / ", *below])


class Latex(Text):
    stacks_fractions = True

    def variable(self, variable: Variable) -> str:
        written = math_letter(variable.letter) or rf"\text{{{tex_text(variable.vertex)}}}"
        if variable.subscript:
            written += f"_{{{variable.subscript}}}"
        return written + variable.mark.replace("′", "'").replace("*", "^{*}")

    def constant(self, text: str) -> str:
        return text if re.fullmatch(r"[0-9/]+", text) else rf"\text{{{tex_text(text)}}}"

    def name(self, name: str) -> str:
        return math_letter(name) if len(name) == 1 else rf"\operatorname{{{name}}}"

    def subscript(self, base: str, below: list[str]) -> str:
        return f"{base}_{{{''.join(below)}}}"

    def superscript(self, base: list[str], above: list[str]) -> str:
        is_marked = base[-1].endswith(("'", "^{*}"))
        return super().superscript(["{", *base, "}"] if is_marked else base, above)

    def fraction(self, above: list[str], below: list[str]) -> str:
        return rf"\frac{{{''.join(above)}}}{{{''.join(below)}}}"


TEXT = Text({",": ", ", "|": " | ", "=": " = ", "≤": " ≤ ", "×": " "})
LATEX = Latex(
    {**TEXT.signs, "|": r" \mid ", "≤": r" \leq ", "×": r"\, ", "Σ": r"\sum", "Δ": r"\Delta"}
    | {"[": r"\bigl[", "]": r"\bigr]"}
)
WRAPPING_LATEX = Latex({**LATEX.signs, "×": r"\,\allowbreak ", ",": r",\penalty50 "})
