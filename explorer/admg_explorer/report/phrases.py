"""How sentences, sets and numbers are written on the page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

import admg
from admg import Independence
from admg.formula.symbols import Symbols
from admg.formula.tree import Constant, Equation, Formula, Function
from admg_explorer.report.blocks import Paragraph, Span

if TYPE_CHECKING:
    from admg import Parameter

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_IN_A_CELL = 14


def text(template: str, *values: object) -> list[Span | Formula | str]:
    """Fill each {} of a template, in which *W* is mathematics and [heads|head] a glossary term.

    Only the template is read for these, so the values, which hold users' names, stay plain text.
    """
    spans: list[Span | Formula | str] = []
    given = iter(values)
    for piece in filter(None, re.split(r"(\{\}|\*\w+\*|\[[^\]|]+\|[^\]]*\])", template)):
        if piece == "{}":
            value = next(given)
            spans.append(value if isinstance(value, Span | Formula) else str(value))
        elif piece[0] == piece[-1] == "*":
            spans.append(Span(piece[1:-1], "math"))
        elif match := re.fullmatch(r"\[(.+)\|(.*)\]", piece):
            spans.append(Span(match[1], "term", term=match[2] or match[1].lower()))
        else:
            spans.append(piece)
    return spans


def say(style: str, template: str, *values: object) -> Paragraph:
    return Paragraph(style, text(template, *values))


def brief(vertices: Iterable[str], most: int = 12) -> str:
    """A set in braces, cut short where it would swamp the panel."""
    names = admg.in_order(vertices)
    if len(names) <= most + 1:
        return admg.braces(names)
    return "{" + ", ".join(names[:most]) + f", and {len(names) - most} more}}"


def shortened(items: Sequence[str], most: int) -> str:
    """The first few items, with an ellipsis if there are more."""
    return ", ".join([*items[:most], "…"] if len(items) > most else items)


def number(n: int) -> str:
    """Exact, with thousands separators. `str` would refuse an int of over 4,300 digits."""
    return f"{Decimal(n):,}"


def decimal(value: float | None, digits: int = 2) -> str:
    return "–" if value is None or value != value else f"{value:z,.{digits}f}".replace("-", "−")


def scientific(value: Decimal | float) -> str:
    digits, power = f"{value:.2e}".split("e")
    return f"{digits}×10".replace("-", "−") + str(int(power)).translate(_SUPERSCRIPTS)


def probability(value: float) -> str:
    """In a large table, every cell's would round to 0."""
    return scientific(value) if 0 < abs(value) < 0.001 else decimal(value, 4)


def counted(n: int, noun: str) -> str:
    return f"{number(n)} {noun}{'' if n == 1 else 's'}"


def statement_text(statement: Independence) -> str:
    a, b, c = (brief(s, 8)[1:-1] for s in (statement.a, statement.b, statement.given))
    return f"{a} ⊥ {b} | {c}" if statement.given else f"{a} ⊥ {b}"


class Events:
    """Writes states of vertices and parameters as formulas, in the factorization's notation."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self.names, self.symbols = names, Symbols(names)

    def of(self, state: Mapping[str, int], sign: str = "=", mark: str = "") -> tuple[Formula, ...]:
        shown = self.symbols.of(state)[:_MOST_IN_A_CELL]
        events = (
            Equation(replace(v, mark=mark), Constant(self.names[v.vertex][state[v.vertex]]), sign)
            for v in shown
        )
        return (*events, Constant("…")) if len(state) > len(shown) else tuple(events)

    def listed(self, state: Mapping[str, int]) -> list[Formula | str]:
        return [part for event in self.of(state) for part in (", ", event)][1:]

    def parameter(self, parameter: Parameter) -> Formula:
        if not parameter.head_levels:
            return Function(self.symbols.of(parameter.head), name=parameter.symbol)
        head = dict(zip(parameter.head, parameter.head_levels, strict=True))
        tail = dict(zip(parameter.tail, parameter.tail_levels, strict=True))
        name = {"q": "p", "F": "p", "Q": "q"}.get(parameter.symbol, parameter.symbol)
        sign = "≤" if parameter.symbol == "F" else "="
        return Function(self.of(head, sign), self.of(tail), name=name)
