"""The nodes of a formula. Any of them can stand inside any other."""

from __future__ import annotations

from dataclasses import dataclass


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
class Variable(Formula):
    """The value of a vertex: a letter with an optional subscript, or else its name.

    `mark` follows it: a prime for a second value of the same vertex, or a star for its copy.
    """

    vertex: str
    letter: str = ""
    subscript: str = ""
    mark: str = ""


@dataclass(frozen=True, repr=False)
class Constant(Formula):
    """A number, or the name of a level."""

    text: str


@dataclass(frozen=True, repr=False)
class Function(Formula):
    """f_index(of | given), such as a potential φ, a CDF F or a copula C."""

    of: tuple[Formula, ...]
    given: tuple[Formula, ...] = ()
    index: tuple[Formula, ...] = ()
    name: str = "f"


@dataclass(frozen=True, repr=False)
class Probability(Function):
    name: str = "p"


@dataclass(frozen=True, repr=False)
class Kernel(Function):
    """A distribution that need not be a conditional one of p."""

    name: str = "q"


@dataclass(frozen=True, repr=False)
class Do(Function):
    """An intervention, which stands among what a probability is given."""

    name: str = "do"


@dataclass(frozen=True, repr=False)
class Power(Formula):
    base: Formula
    exponent: Formula


@dataclass(frozen=True, repr=False)
class Product(Formula):
    factors: tuple[Formula, ...]


@dataclass(frozen=True, repr=False)
class Fraction(Formula):
    numerator: Formula
    denominator: Formula


@dataclass(frozen=True, repr=False)
class Sum(Formula):
    """A sum over variables. With the sign Δ it has alternating signs: inclusion–exclusion."""

    over: tuple[Formula, ...]
    body: Formula
    sign: str = "Σ"


@dataclass(frozen=True, repr=False)
class Equation(Formula):
    """An equation, or an event such as x = 0 or x ≤ 1."""

    left: Formula
    right: Formula
    sign: str = "="
