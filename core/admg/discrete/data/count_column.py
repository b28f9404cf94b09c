"""Whether a table's rows are cases or counts, and which column holds the counts.

Cases repeat, and the rows of a table of counts do not. So a column of numbers holds counts if no
two rows are alike in the other variables, although cases would be.
"""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import comb, prod

import numpy as np
import pandas as pd

from admg.discrete.data.columns import (
    MISSING,
    as_number,
    cell_numbers,
    clean,
    has_repeats,
    normalized,
)
from admg.discrete.numerics.factors import Floats

ROWS_LOOKED_AT = 5_000
_VALUES_LOOKED_AT = 100
FEW_ROWS = 30
MANY_VARIABLES = 50
FULL = 0.75
"""The share of the cells that distinct cases rarely fill."""
MANY_PAIRS = 7
"""Where cases would give this many pairs of equal rows, they give none once in e⁷ ≈ 1,000 times."""
COUNT_NAMES = frozenset({"count", "freq", "_freq", "_freq_"})
_FITTED = ("observed", "expected", "residual")  # the columns of our own export of a fit
WEIGHT = re.compile(r"weight|wgt|^wt|wt$|^pw$")
_NEVER_IGNORED = frozenset({"n", "counts"})
_USUAL = re.compile(r"n|counts|frequency|size|observed|0|unnamed: [1-9][0-9]*")
_SHARE = re.compile(r"%|percent|pct|^prop|^prob|share|rate$")
_NOT_COUNTS = re.compile(r"|unnamed: 0.*|row\.?names|index|(.*[ _.])?id|age|year|income")
_NUMERAL = re.compile(r"[0-9][0-9 .,'’%]*")


class Evidence(IntEnum):
    """How strongly the rows suggest that a column holds counts."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    CLEAR = 3


@dataclass(frozen=True)
class Verdict:
    """The `column` of counts, or else `doubtful` ones to ask about. With neither, rows are cases.

    The `possible` columns only get a note. Those in `not_vertices` are not offered as variables.
    """

    column: str | None = None
    doubtful: tuple[str, ...] = ()
    possible: tuple[str, ...] = ()
    not_vertices: tuple[str, ...] = ()


class ColumnSample:
    """The first rows of a column. Columns that group the rows alike have the same `codes`."""

    def __init__(self, name: str, series: pd.Series) -> None:
        self.name, self.word = name, normalized(name)
        try:
            self.codes, self.values = pd.factorize(series, use_na_sentinel=False)
        except TypeError:  # lists, or other things with no hash
            self.codes, self.values = pd.factorize(series.astype(str), use_na_sentinel=False)

    @cached_property
    def _labels(self) -> list[str]:
        labels = map(clean, self.values[:_VALUES_LOOKED_AT].dropna().tolist())
        return [label for label in labels if label not in MISSING]

    @cached_property
    def numbers(self) -> Floats:
        """Its first distinct values that are not missing, with NaN for text."""
        return np.array([as_number(label) for label in self._labels], float)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most values are numbers from 0 up, however written. One typo must not matter."""
        written = [bool(_NUMERAL.fullmatch(normalized(label))) for label in self._labels]
        return 2 * int(((self.numbers >= 0) | np.array(written, bool)).sum()) > len(written)

    @cached_property
    def is_text(self) -> bool:
        return not self.is_numeric and bool(np.isnan(self.numbers).any())

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and all(x >= 0 and x.is_integer() for x in self.numbers.tolist())

    @cached_property
    def is_consecutive(self) -> bool:
        """Whether the values run 0, 1, 2, … or 1, 2, 3, …, as codes and row numbers do."""
        ordered = np.sort(self.numbers)
        return bool(self.is_whole and ordered[0] <= 1 and (np.diff(ordered) == 1).all())

    @property
    def has_missing(self) -> bool:
        return len(self._labels) < len(self.values[:_VALUES_LOOKED_AT])

    @property
    def is_mostly_one(self) -> bool:
        """Whether the commonest value is 1, as among the counts of a sparse table."""
        return clean(self.values[int(np.bincount(self.codes).argmax())]) == "1"

    @property
    def is_variable(self) -> bool:
        """Whether its values recur as levels do, unlike those of names or measurements."""
        k, rows = len(self.values), len(self.codes)
        return k <= (rows + 1) // 2 or (k < rows and (self.is_consecutive or self.is_text))

    @property
    def may_hold_counts(self) -> bool:
        """Whether it is numeric, and holds neither 0 and 1 alone, nor row numbers, nor ages."""
        if _NOT_COUNTS.fullmatch(self.word) or not self.is_numeric:
            return False
        is_row_numbers = self.is_consecutive and len(self.values) == len(self.codes) > 8
        return not is_row_numbers and not set(self.numbers.tolist()) <= {0, 1}

    @property
    def is_plain_count(self) -> bool:
        """Whether it holds whole numbers, and is not named as weights or shares are."""
        return self.is_whole and not WEIGHT.search(self.word) and not _SHARE.search(self.word)


def named_as_counts(names: Sequence[str]) -> tuple[str, ...]:
    """The columns that hold counts by their names alone, or else make the table ambiguous."""
    fitted = _FITTED[:1] if set(_FITTED) <= set(names) else ()
    return tuple(name for name in names if name.casefold() in COUNT_NAMES) or fitted


def find_counts(columns: Sequence[ColumnSample], vertices: Container[str]) -> Verdict:
    """Say which column holds the counts, for a graph's vertices or, with none, for any graph."""
    graph = [c for c in columns if c.name in vertices]
    free = [c for c in columns if c.name not in vertices]
    # A crosstab's "0" stands beside a "1".
    crosstab = any(c.name == "1" for c in columns)
    usual = [c for c in free if _USUAL.fullmatch(c.word) and not (c.name == "0" and crosstab)]
    found = _candidates(graph, free, usual)
    best, last = max(found.values(), default=Evidence.NONE), columns[-1]

    def is_suspect(c: ColumnSample) -> bool:
        if c not in usual:
            return found[c] == best >= Evidence.LIKELY
        telling = c is last or len(c.codes) <= FEW_ROWS
        least = Evidence.POSSIBLE if telling else Evidence.LIKELY
        return c.word in _NEVER_IGNORED or found[c] >= least

    suspects = [c for c in found if is_suspect(c)]
    if not suspects:
        suspects = [c for c in found if _is_stacked(c, graph)]
    suspects.sort(key=lambda c: (c not in usual, not c.is_plain_count))
    alone = len(suspects) == 1 and best == Evidence.CLEAR
    not_vertices = tuple(c.name for c in suspects if alone or c in usual or not c.is_consecutive)

    plain = [c for c in suspects if c.is_plain_count and found[c] >= Evidence.LIKELY]
    if len(choice := [c for c in plain if c in usual] or plain) == 1:
        (c,) = choice
        signs = (c in usual, found[c] == Evidence.CLEAR, not c.is_consecutive)
        if sum(signs) >= 2 and not c.has_missing:
            return Verdict(c.name, not_vertices=not_vertices)
    sparse = found.get(last) and (len(found) == 1 or last.is_mostly_one)
    possible = tuple(c.name for c in found if c in usual or (sparse and c is last))
    return Verdict(None, tuple(c.name for c in suspects), possible, not_vertices)


def _candidates(
    graph: list[ColumnSample], free: list[ColumnSample], usual: list[ColumnSample]
) -> dict[ColumnSample, Evidence]:
    """The columns that could be counts, each with the evidence that it is."""
    variables = [c for c in free if c.is_variable]
    # Among so many variables no rows would be alike, so only a name can point to counts.
    numeric = [c for c in (usual if len(variables) > MANY_VARIABLES else free) if c.may_hold_counts]
    found = {}
    for c in numeric:
        others = [v for v in variables if v is not c]
        if not graph and not others:  # the counts of one variable, each level in one row
            others = [v for v in free[:1] if v is not c]
        found[c] = _evidence(c, graph, others)
    return found


def _evidence(
    counts: ColumnSample, graph: list[ColumnSample], others: list[ColumnSample]
) -> Evidence:
    """How surprising it would be, for rows of cases, that none repeats in the other columns."""
    # A column that groups the rows as another does, like `percent` beside `n`, adds nothing.
    seen = {c.codes.tobytes() for c in graph}
    if counts.is_variable:
        seen.add(counts.codes.tobytes())
    others = list({k: c for c in others if (k := c.codes.tobytes()) not in seen}.values())
    rows = len(counts.codes)
    # The first columns may make a full grid, whatever remarks and figures follow them.
    grid = list(graph)
    for c in others:
        if _cells(grid) < rows:
            grid.append(c)
    discrete = [c for c in others if c.is_text or all(map(float.is_integer, c.numbers.tolist()))]
    full = grid if rows >= FULL * _cells(grid) else []
    for key in (graph, full, graph + discrete, graph + others):
        if key and not has_repeats([c.codes for c in key]):
            break
    else:
        return Evidence.NONE
    if graph and not _repeats_without(key, graph):  # a subject and a visit, say, identify each case
        return Evidence.POSSIBLE
    filled = rows / _cells(key)
    # The pairs of rows that would be alike, were they cases with these margins.
    alike = comb(rows, 2) * prod(float(((np.bincount(c.codes) / rows) ** 2).sum()) for c in key)
    if filled >= FULL or (alike >= MANY_PAIRS and all(_repeats_without(key, [c]) for c in graph)):
        return Evidence.CLEAR
    # So few cases, with no two in one cell, would not be worth fitting.
    few = rows <= FEW_ROWS and (key is graph or not graph)
    if filled >= 0.5 or alike >= (0.2 if few else 2):
        return Evidence.LIKELY
    return Evidence.POSSIBLE


def _is_stacked(counts: ColumnSample, graph: list[ColumnSample]) -> bool:
    """Whether every cell has equally many rows, as in counts from which a variable was deleted."""
    if len(graph) < 2 or counts.is_consecutive or not counts.is_plain_count:
        return False
    times = np.unique(cell_numbers([c.codes for c in graph]), return_counts=True)[1]
    return len(times) == _cells(graph) and bool(times.min() == times.max())


def _cells(key: list[ColumnSample]) -> int:
    return prod(len(c.values) for c in key)


def _repeats_without(key: list[ColumnSample], without: list[ColumnSample]) -> bool:
    """Whether two rows are alike once some columns of the key are left out."""
    rest = [c.codes for c in key if c not in without]
    return not rest or has_repeats(rest)


def is_crosstab(columns: Sequence[ColumnSample]) -> bool:
    """Whether rows that differ in their first columns end in two or more columns of counts."""
    k = len(columns)
    while k > 1 and columns[k - 1].is_whole and not _NOT_COUNTS.fullmatch(columns[k - 1].word):
        k -= 1
    counts = [c for c in columns[k:] if c.may_hold_counts and not c.is_consecutive]
    return len(counts) > 1 and not has_repeats([c.codes for c in columns[:k]])
