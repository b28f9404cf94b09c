"""A user's note, in which mathematics stands between dollar signs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from html import unescape
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element

from admg_explorer.report.blocks import Tex, Text

# As in Pandoc, so that "$5 or $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$]{0,500}?[^\s\\$])\$(?!\d)")
# The commands that both the page and LaTeX, with amsmath and amssymb, can set.
_COMMANDS = re.compile(
    r"""\\( frac|sqrt|text|mathrm|mathcal|mathbb|mathbf|operatorname|hat|bar|tilde|left|right
    | log|exp|min|max|Pr|sum|prod|int|quad|[,;!\ {}|] | [lc]?dots|cdot|times|pm|infty|prime|ast|star
    | not|perp|bot|mid|nmid|in|notin|su[bp]set(eq)?|c[ua]p|bigc[ua]p|setminus|emptyset|varnothing
    | (prec|succ)(eq)?|[lgn]eq?|sim|approx|equiv|propto|forall|exists|neg|[lr]angle
    | to|gets|mapsto|iff|implies|([lL]eft|[rR]ight|[lL]eftright)arrow
    | alpha|beta|[gG]amma|[dD]elta|(var)?epsilon|zeta|eta|[tT]heta|iota|kappa|[lL]ambda|mu|nu|[xX]i
    | [pP]i|rho|[sS]igma|tau|[pP]hi|varphi|chi|[pP]si|[oO]mega|ell )""",
    re.VERBOSE,
)
_CONTAINERS = {"mrow", "msub", "msup", "msubsup", "mfrac", "msqrt", "mover"}
_SPACED = set("⊥⫫→←↔∈∉⊂⊆⊃⊇∪∩≺≻≠≥<>+⧵∖⇒⟹⟺⇔")
_DOUBLED = re.compile(r"(?<=\\perp)(\s*\\!)+\s*\\perp")  # the page has one sign for independence
_RESPELT = {"∣": "|", "∑": "Σ", "⟂": "⊥"}


@lru_cache(maxsize=64)
def note_text(note: str) -> Text:
    r"""What cannot be read as mathematics stays as it was typed.

    >>> [getattr(part, "source", part) for part in note_text(r"Is $a \perp b$ worth $5?")]
    ['Is ', 'a \\perp b', ' worth $5?']
    """
    parts = _FORMULA.split(note)
    return [
        _tex(part) if i % 2 else part.replace(r"\$", "$") for i, part in enumerate(parts) if part
    ]


def _tex(source: str) -> Tex | str:
    from latex2mathml.converter import convert_to_element

    try:
        if _is_plain(source):
            return Tex(source, _pieces(convert_to_element(_DOUBLED.sub("", source))[0]))
    except Exception:  # its errors have no class in common
        pass
    return f"${source}$"


def _is_plain(source: str) -> bool:
    """Whether it has only symbols and layout, and so can go into a LaTeX file as it is."""
    command = r"\\(?:[A-Za-z]+|.)"
    rest = re.sub(command, "", source)
    depths = list(accumulate((c == "{") - (c == "}") for c in rest)) or [0]
    return (
        all(map(_COMMANDS.fullmatch, re.findall(command, source)))
        and not re.search(r"[%#&]|\^\^", rest)
        and min(depths) == depths[-1] == 0
    )


def _pieces(elements: Iterable[Element]) -> list[Any]:
    pieces, negated = [], False
    for element in elements:
        text = unescape("".join(element.itertext()))
        if negated:
            pieces += [" ", _RESPELT.get(text, text) + "\N{COMBINING LONG SOLIDUS OVERLAY}", " "]
        elif text != "⧸":  # which is how \not arrives
            pieces += _piece(element)
        negated = text == "⧸"
    return pieces


def _piece(element: Element) -> list[Any]:
    if element.tag == "mspace":
        return [] if element.get("width", "").startswith("neg") else [" "]
    if len(element) or element.tag in _CONTAINERS:
        tag = element.tag if element.tag in _CONTAINERS else "mrow"
        return [[tag, *(["mrow", *_piece(child)] for child in element)]]
    text = unescape(element.text or "")
    sign = _RESPELT.get(text, text)
    if sign in _SPACED:
        return [" ", sign, " "]
    if text.isalpha() and len(text) == 1 and "mathvariant" not in element.attrib:
        return [["mi", text]]
    return [sign] if element.tag == "mo" and len(sign) == 1 else [["mtext", sign]]
