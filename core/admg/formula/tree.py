"""The nodes of a formula."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Variable:
    """The value of a vertex: a letter with an optional subscript, or else its name."""

    vertex: str
    letter: str = ""
    subscript: str = ""


class Formula:
    """Any node. `str` gives it as plain text, and a notebook typesets it."""

    def latex(self) -> str:
        """Return the formula for LaTeX's math mode. It needs `amsmath`."""
        from admg.formula.printers import LATEX

        return LATEX.print(self)

    def __str__(self) -> str:
        from admg.formula.printers import TEXT

        return TEXT.print(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"


@dataclass(frozen=True, repr=False)
class Probability(Formula):
    """p(x_H | x_T)."""

    of: tuple[Variable, ...]
    given: tuple[Variable, ...] = ()


@dataclass(frozen=True, repr=False)
class Potential(Formula):
    """φ_i(x_C): some positive function, of a clique of a summary graph's undirected part."""

    of: tuple[Variable, ...]
    number: int


@dataclass(frozen=True, repr=False)
class Product(Formula):
    factors: tuple[Formula, ...]


@dataclass(frozen=True, repr=False)
class Sum(Formula):
    over: tuple[Variable, ...]
    body: Formula


@dataclass(frozen=True, repr=False)
class Equation(Formula):
    left: Formula
    right: Formula
