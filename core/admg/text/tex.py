"""Names made safe for LaTeX."""

from __future__ import annotations

from collections.abc import Iterable

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
        r"""\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu
        \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega
        \mathrm{A} \mathrm{B} \Gamma \Delta \mathrm{E} \mathrm{Z} \mathrm{H} \Theta \mathrm{I}
        \mathrm{K} \Lambda \mathrm{M} \mathrm{N} \Xi \mathrm{O} \Pi \mathrm{P} \Sigma \mathrm{T}
        \Upsilon \Phi \mathrm{X} \Psi \Omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
_MATH = _GREEK | {
    "<": "<",
    ">": ">",
    "|": "|",
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "−": "-",
    "∅": r"\emptyset",
    "↔": r"\leftrightarrow",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "⊥": r"\perp",
    "∪": r"\cup",
    "≺": r"\prec",
    "×": r"\times",
    "²": "{}^2",
    **{character: f"{{}}_{digit}" for digit, character in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_TEXT = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {'"': r"\texttt{\char34}", "`": r"\textasciigrave{}", "-": "{-}"}
    | {character: f"${command}$" for character, command in _MATH.items()}
)


def tex_text(text: str) -> str:
    r"""Return LaTeX that prints the text as it is, in text mode.

    >>> print(tex_text("R&D, 50% of α"))
    R\&D, 50\% of $\alpha$
    """
    return text.translate(_TEXT)


def engine_note(names: Iterable[str]) -> str:
    """A sentence for a LaTeX comment, if some name is beyond pdflatex's default fonts."""
    if all(ord(character) < 0x180 for name in names for character in tex_text(name)):
        return ""
    return " Some names need lualatex or xelatex, with a font that has their script."


def math_letter(letter: str) -> str:
    return _GREEK.get(letter, letter)
