"""Reading lavaan's model syntax, in which `y ~ x` is x → y and `y ~~ x` is x ↔ y."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import product
from math import comb

from admg.edges import Edge, Kind
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import filled_lines, line_of
from admg.formats.parsing.messages import at_line
from admg.formats.r.syntax import Term, Terms, parts_of, shown, split, statements_in
from admg.limits import MAX_EDGES, MAX_VERTICES

_KINDS = {"~": Kind.DIRECTED, "~~": Kind.BIDIRECTED, "=~": Kind.DIRECTED, "<~": Kind.DIRECTED}
_LATENT = ("=~", "<~")
_SCALES = ("|", "~*~")
_CONSTRAINTS = (":=", "==", "<", ">", "<=", ">=")
_START = re.compile(r"^[^\n~+]*+(?:~|\+)|^[^\S\n]*+(?:level|group|block|class) *+:", re.MULTILINE)
_COMMENT = re.compile(r"[#!].*+")
_NUMBER = re.compile(r"[\d.]++(?:e[-+]?\d++)?")
_ZERO = re.compile(r"0*+\.?0*+")

_Paths = dict[Edge, tuple[int, bool]]
"""The line of each path, and whether it is fixed at 0."""


def read(text: str, builder: Builder) -> None:
    text = _COMMENT.sub("", text)
    if not (start := _START.search(text)):
        raise at_line(1, 'a lavaan model has formulas, such as "y ~ x + z".')
    builder.skip(filled_lines(text[: start.start()]))
    model = "\n" * (line_of(text, start.start()) - 1) + text[start.start() :]
    paths: _Paths = {}
    indicators: set[str] = set()
    for formula in _formulas(model):
        builder.line = line = formula[0].line
        operator = _operator(formula, builder)
        if operator in _CONSTRAINTS:
            builder.note("Constraints and defined parameters were left out", shown(formula))
            continue
        before, after = split(formula, [operator])
        left = _variables(before, builder)
        right = [] if operator in _SCALES else _variables(after, builder)
        if not left:
            raise builder.refusal(f"{shown(formula)} needs a name on its left.")
        builder.hidden.update(name for name, _ in left if operator in _LATENT)
        indicators.update(name for name, _ in right if operator == "=~")
        builder.spend(len(left) * len(right), MAX_EDGES + MAX_VERTICES, "paths")
        for (a, _), (b, is_zero) in product(left, right):
            if a != b or operator != "~~":  # which is a variance
                source, target = (a, b) if operator == "=~" else (b, a)
                path = Edge.of(source, _KINDS[operator], target)
                first, was_zero = paths.get(path, (line, False))
                paths[path] = first, is_zero or was_zero
    for path, (builder.line, is_zero) in paths.items():
        if is_zero:
            builder.note("Paths that are fixed at 0 were left out", str(path))
        else:
            builder.edge(path.source, path.kind.arrowheads, path.target)
    _note_unwritten(paths, indicators, builder)


def _formulas(model: str) -> list[list[Term]]:
    """Unlike in R, a line also goes on if the next one starts with `+`."""
    formulas: list[list[Term]] = []
    for statement in statements_in(model):
        if formulas and statement[0].is_sign("+"):
            formulas[-1] += statement
        else:
            formulas.append([*statement])
    return formulas


def _operator(formula: Terms, builder: Builder) -> str:
    operators = [term.text for term in formula if term.is_sign(*_KINDS, *_SCALES, *_CONSTRAINTS)]
    if len(operators) == 1:
        return operators[0]
    if not operators and len(formula) > 1 and formula[1].is_sign(":"):
        raise builder.refusal(f"{shown(formula)} starts one of several models. Give one at a time.")
    raise builder.refusal(f'{shown(formula)} is not one formula of lavaan, such as "y ~ x + z".')


def _variables(side: Terms, builder: Builder) -> list[tuple[str, bool]]:
    """The names of a sum, each with whether a modifier fixes its path at 0."""
    found = []
    for summand in split(side, "+"):
        *modifiers, last = split(split(summand, "?")[-1], "*")  # before "?" is a starting value
        names = [_name(factor, summand, builder) for factor in split(last, ":")]
        if any(sum(not term.is_sign("-") for term in terms) != 1 for terms in modifiers):
            raise builder.refusal(f'{shown(summand)} is not a name with a modifier, as "a*x" is.')
        if len(names) > 1:
            builder.note("Each variable of an interaction was read as a cause", shown(last))
        is_zero = any(map(_is_zero, modifiers))
        found += [(builder.vertex(name), is_zero) for name in names if name not in ("0", "1")]
    return found


def _name(terms: Terms, summand: Terms, builder: Builder) -> str:
    """A variable, or the 1 or 0 of an intercept."""
    match terms:
        case [Term("name", name)] if name in ("0", "1") or not _NUMBER.fullmatch(name):
            return name
    raise builder.refusal(f'{shown(summand)} is not a name. Join names with "+".')


def _is_zero(modifier: Terms) -> bool:
    match modifier:
        case [Term("name", number)] | [Term("sign", "-"), Term("name", number)]:
            return bool(_ZERO.fullmatch(number))
        case [Term("call", "c") | Term("bracket", "(") as values]:  # one for each group
            return all(map(_is_zero, parts_of(values)))
    return False


def _note_unwritten(paths: _Paths, indicators: set[str], builder: Builder) -> None:
    """`sem` and `cfa` free the covariances within each of three sets of variables."""
    causes = {a for a, kind, _ in paths if kind is Kind.DIRECTED}
    effects = {b for _, kind, b in paths if kind is Kind.DIRECTED}
    sets: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for v in builder.vertices:
        if v in causes and v not in effects:
            sets["factors" if v in builder.hidden else "covariates"][v] = None
        elif v in effects and v not in indicators and (v not in causes or v in builder.hidden):
            sets["outcomes"][v] = None
    for members in sets.values():
        written = sum(a in members and b in members and kind.symmetric for a, kind, b in paths)
        if written < comb(len(members), 2):
            builder.note(
                'Only the "~~" that are written were read, though sem() and cfa() may add more for',
                *members,
            )
