"""One column of data: its distinct values, what is missing, and whether it can be a variable."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from admg.discrete.numerics.factors import Flags, Floats, Ints
from admg.names import in_order
from admg.text.spreadsheet import text_in

MISSING = frozenset(
    {"", "?", ".", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}
    | {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
)
"""With a spreadsheet's errors. `None` and `N` are not here: they are common names of levels."""
MAX_NUMERIC_LEVELS = 20
MAX_FRACTIONAL_LEVELS = 10
MAX_TEXT_LEVELS = 100

# Three zeros may be a thousand, written the continental way.
_WHOLE = re.compile(r"([+-]?[0-9]+)[.,](0|00|0{4,})")


def clean(value: object) -> str:
    """A name or a value as text, in the one spelling under which it is matched.

    >>> [clean(value) for value in (" yes ", 1.0, "2.0", True)]
    ['yes', '1', '2', 'True']
    """
    text = unicodedata.normalize("NFC", str(value)).strip()
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def normalized(text: str) -> str:
    """Text without differences of case, spacing or final punctuation.

    >>> normalized("Not  sure.")
    'not sure'
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".,;")


@dataclass(frozen=True, eq=False)
class Column:
    """`labels` are the distinct values, in order, and `codes` says which one each row has.

    The order is `chosen` if somebody gave it, and did not just leave the labels sorted.
    """

    name: str
    labels: tuple[str, ...] = field(repr=False)
    codes: NDArray[np.int32] = field(repr=False)
    chosen: bool = False

    @classmethod
    def of(cls, name: str, series: pd.Series, from_file: bool = False) -> Column:
        """A categorical series keeps its order, unless it is a file's text. All else is sorted."""
        categorical = isinstance(series.dtype, pd.CategoricalDtype)
        if categorical:
            codes, values = series.array.codes, series.array.categories
        else:
            try:
                codes, values = pd.factorize(series)
            except TypeError:  # lists, or other things with no hash
                codes, values = pd.factorize(series.astype(str))
        cells = map(text_in, values.tolist()) if from_file else values.tolist()
        texts = [*map(clean, cells), ""]  # pandas gives a missing value the code −1
        labels = list(dict.fromkeys(texts))
        keeps_order, chosen = categorical and not from_file, False
        if len(labels) <= 10_000:
            if keeps_order:
                alphabetical = values.is_monotonic_increasing or texts[:-1] == in_order(texts[:-1])
                chosen = bool(series.array.ordered or not alphabetical)
            if not keeps_order or (not chosen and are_numbers(labels)):
                labels = _sorted(labels)
        place = {label: i for i, label in enumerate(labels)}
        codes = np.array([place[t] for t in texts], np.int32)[codes]
        return cls(name, tuple(labels), codes, chosen)

    def rows(self, kept: Flags) -> Column:
        return Column(self.name, self.labels, self.codes[kept], self.chosen)

    def is_missing(self, declared: Sequence[str] = ()) -> Flags:
        """For each row. A declared level is never missing, whatever its name."""
        flags = np.array([label in MISSING and label not in declared for label in self.labels])
        return flags[self.codes]

    @cached_property
    def tally(self) -> dict[str, int]:
        """The labels that some row has, each with its number of rows."""
        found = np.bincount(self.codes, minlength=len(self.labels)).tolist()
        return {label: n for label, n in zip(self.labels, found, strict=True) if n}

    @property
    def levels(self) -> tuple[str, ...]:
        return tuple(label for label in self.tally if label not in MISSING)

    def numbers(self) -> Floats:
        """For each row, with NaN for what is not a number."""
        return np.array([as_number(label) for label in self.labels])[self.codes]

    def objection(self) -> str | None:
        """Why the column cannot be a variable unless its levels are declared."""
        levels, k = self.levels, len(self.levels)
        if k < 2:
            return "is constant" if k else "is empty"
        numbers = [x for x in map(_decimal, levels[:1000]) if isfinite(x)]
        if len(numbers) > 0.8 * min(k, 1000):
            few = min(MAX_FRACTIONAL_LEVELS, max(3, len(self.codes) // 2))
            if k > (few if any(x % 1 for x in numbers) else MAX_NUMERIC_LEVELS):
                return f"looks continuous, with {k:,} different numbers"
        if k > MAX_TEXT_LEVELS or k == len(self.codes) > MAX_NUMERIC_LEVELS:
            return f"looks like names or free text, with {k:,} different values"
        # Genotypes such as AA and Aa do differ in case alone. Words do not.
        words = [w for w in map(normalized, levels) if len(w) > 2 or w == "no"]
        if len(set(words)) < len(words):
            return "has values that differ only in case, spacing or a final stop"
        if twice := [x for x, times in Counter(numbers).items() if times > 1]:
            first, second, *_ = (label for label in levels if _decimal(label) == twice[0])
            return f'has one number written as both "{first}" and "{second}"'
        return None

    def stray(self) -> str | None:
        """A level that looks like a typo: just one row has it, and the others are common."""
        rarest, *others = sorted(self.tally, key=self.tally.__getitem__)
        alone = self.tally[rarest] == 1 and len(others) > 1 and self.tally[others[0]] > 2
        return rarest if alone else None


def as_number(label: str) -> float:
    """A label as a number, or NaN."""
    try:
        return float(label.replace("−", "-")) if "_" not in label else np.nan
    except ValueError:
        return np.nan


def _decimal(label: str) -> float:
    """A level as a number, with a decimal point or comma. In a count, a comma may be thousands."""
    return as_number(label.replace(",", "."))


def are_numbers(labels: Iterable[str]) -> bool:
    """Whether all labels that are not missing are numbers."""
    return not any(np.isnan(_decimal(label)) for label in labels if label not in MISSING)


def _sorted(labels: list[str]) -> list[str]:
    if not are_numbers(labels):
        return in_order(labels)
    return sorted(labels, key=lambda x: (np.inf if x in MISSING else _decimal(x), x))


def cell_numbers(codes: Sequence[NDArray[np.integer]]) -> Ints:
    """A number for each row, which rises with its levels and is the same only for equal rows."""
    numbers, bound = np.zeros(len(codes[0]), np.intp), 1
    for column in codes:
        k = int(column.max(initial=0)) + 1
        if bound * k >= 2**62:
            numbers, bound = pd.factorize(numbers, sort=True)[0], len(numbers)
        numbers *= k
        numbers += column
        bound *= k
    return numbers


def has_repeats(codes: Sequence[NDArray[np.integer]]) -> bool:
    """Whether two rows are alike in all these columns."""
    return len(pd.unique(cell_numbers(codes))) < len(codes[0])
