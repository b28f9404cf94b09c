"""A table of cases or of counts, before any graph is known."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from admg.discrete.data.columns import Column, clean, has_repeats, normalized
from admg.discrete.data.count_column import (
    ROWS_LOOKED_AT,
    WEIGHT,
    ColumnSample,
    Verdict,
    find_counts,
    is_crosstab,
    named_as_counts,
)
from admg.discrete.data.headers import CROSSTAB, without_labels
from admg.discrete.numerics.factors import Flags, Floats
from admg.errors import AdmgError, CountsUnclear

_UNNAMED = re.compile(r"|Unnamed: [0-9]+|rownames|row\.names")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


class Table:
    """Named columns, each cleaned when it is first used. `notes` say how a file was read.

    From a workbook, `sheets` are those that hold something, and `sheet` is the one that was read.
    """

    def __init__(
        self,
        frame: pd.DataFrame | pd.Series,
        notes: Iterable[str] = (),
        from_file: bool = False,
        *,
        sheets: Iterable[str] = (),
        sheet: str | None = None,
    ):
        if isinstance(frame, pd.Series):
            frame = frame.to_frame()
        if not isinstance(frame, pd.DataFrame):
            raise AdmgError(
                f"The data must be a DataFrame, or a table from read_table, "
                f"not a {type(frame).__name__}."
            )
        # pandas keeps the variables in the index after `groupby` and `value_counts`.
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        self.notes = tuple(notes)
        if from_file or frame.select_dtypes("category").empty:  # a category is a level, no label
            frame, remarks = without_labels(frame)
            self.notes += tuple(remarks)
        self.names = tuple(map(clean, frame.columns.tolist()))
        self.sheets, self.sheet = tuple(sheets), sheet
        self._frame, self._from_file = frame, from_file
        self._cleaned: dict[int, Column] = {}

    def __len__(self) -> int:
        return len(self._frame)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows and {len(self.names):,} columns>"

    def __getitem__(self, name: str) -> Column:
        """The column of this name, or else the one whose name differs only in case or spacing."""
        places = [i for i, known in enumerate(self.names) if known == clean(name)]
        places = places or [
            i for i, known in enumerate(self.names) if normalized(known) == normalized(name)
        ]
        if len(places) > 1:
            raise AdmgError(f'The table has {len(places)} columns called "{name}". Rename one.')
        if not places:
            shown = ", ".join(f'"{known}"' for known in self.names[:12] if known) or "none"
            more = ", …" if len(self.names) > 12 else ""
            shape = f" {CROSSTAB}" if 0 < len(self) <= 500 and is_crosstab(self._samples()) else ""
            raise AdmgError(
                f'The table has no column "{name}". Its columns are {shown}{more}.{shape}'
            )
        return self._column(places[0])

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that can be vertices."""
        return tuple(name for name in self.names if name and name not in self.unusable)

    @cached_property
    def unusable(self) -> dict[str, str]:
        """The other columns, each with the reason, which reads on from its name."""
        found, times, named = {}, Counter(self.names), named_as_counts(self.names)
        for i, name in enumerate(self.names):
            if times[name] > 1:
                found[name] = "is the name of several columns"
            elif name in (named or [self._verdict.column]):
                found[name] = "is taken to hold counts"
            elif name in self._verdict.not_vertices:
                found[name] = "may hold counts"
            elif self._holds_row_numbers(i) and (len(self) > 3 or _UNNAMED.fullmatch(name)):
                found[name] = "holds row numbers"
            elif self._from_file and _UNNAMED.fullmatch(name):
                found[name] = "has no name"
            elif not name.isprintable():
                found[name] = "has a line break or a control character in its name"
            elif objection := self._column(i).objection():
                found[name] = objection
        return {name: reason for name, reason in found.items() if name}

    @cached_property
    def count_candidates(self) -> tuple[str, ...]:
        """The columns that could hold counts, being numbers from 0 up. The likeliest is first."""
        verdict, times, named = self._verdict, Counter(self.names), named_as_counts(self.names)
        likely = {verdict.column, *verdict.doubtful, *verdict.possible}
        found = [
            c
            for c in reversed(self._samples())
            if c.name and times[c.name] == 1 and c.is_numeric and (c.numbers >= 0).all()
        ]
        found.sort(
            key=lambda c: (
                c.name not in named,
                c.name != verdict.column,
                c.name not in likely,
                not c.may_hold_counts,
                not c.is_plain_count,
                c.is_consecutive,
            )
        )
        return tuple(c.name for c in found)

    def count_column(self, vertices: Container[str], kept: Flags) -> tuple[str | None, list[str]]:
        """The column of counts where none was named, or None for cases, with notes.

        What is ambiguous is refused.
        """
        free = [name for name in self.names if name not in vertices]
        named = named_as_counts(free)
        if len(named) > 1:
            raise _unclear(named, "as each is named so")
        if named:
            name = named[0]
        else:
            verdict = find_counts(self._samples(kept), vertices) if free else Verdict()
            if verdict.doubtful:
                raise _unclear(verdict.doubtful, "or may describe a case")
            if verdict.column is None:
                hint = 'Each row is one case. If "{}" holds counts, choose it as that column.'
                return None, [hint.format(name) for name in verdict.possible[:1]]
            name = verdict.column
        others = [
            self._column(i).codes[kept]
            for i, other in enumerate(self.names)
            if other in vertices or (other != name and not self._holds_row_numbers(i))
        ]
        if (self.weights(name, kept) % 1).any():
            raise _unclear((name,), "but its values are not all whole numbers")
        if has_repeats(others):
            raise _unclear((name,), "but some rows of the other columns repeat")
        return name, []

    @property
    def weight_columns(self) -> tuple[str, ...]:
        """The columns of numbers that are named as a survey's weights are."""
        named = (i for i, name in enumerate(self.names) if WEIGHT.search(name.casefold()))
        samples = (ColumnSample(self.names[i], self._frame.iloc[:ROWS_LOOKED_AT, i]) for i in named)
        return tuple(c.name for c in samples if c.is_numeric)

    def weights(self, name: str, kept: Flags) -> Floats:
        """The counts in a column, for the rows that are kept."""
        column = self[name].rows(kept)
        numbers = column.numbers()
        for wrong, what in (
            (column.is_missing(), "has no value"),
            (~np.isfinite(numbers), "is not a plain number"),
            (numbers < 0, "is negative"),
        ):
            if wrong.any():
                row = np.flatnonzero(kept)[wrong.argmax()] + 1
                value = column.labels[column.codes[wrong.argmax()]]
                raise AdmgError(
                    f'The count in column "{name}" {what} in row {row:,} of the data: "{value}".'
                )
        dotted = [label for label in column.tally if "." in label]
        if self._from_file and dotted and all(map(_GROUPED.fullmatch, dotted)):
            raise AdmgError(
                f'The points in column "{name}" may mark thousands or decimals. '
                "Write the counts without separators."
            )
        return numbers

    @cached_property
    def _verdict(self) -> Verdict:
        """Where the counts are, before any graph is known."""
        return find_counts(self._samples(), ()) if self._frame.size else Verdict()

    def _samples(self, kept: Flags | None = None) -> list[ColumnSample]:
        rows = np.arange(len(self)) if kept is None else np.flatnonzero(kept)
        first = self._frame.take(rows[:ROWS_LOOKED_AT])
        return [
            ColumnSample(name, c) for name, (_, c) in zip(self.names, first.items(), strict=True)
        ]

    def _column(self, i: int) -> Column:
        if i not in self._cleaned:
            frame, name = self._frame, self._frame.columns[i]
            series = frame[name] if frame.columns.is_unique else frame.iloc[:, i]
            self._cleaned[i] = Column.of(self.names[i], series, self._from_file)
        return self._cleaned[i]

    def _holds_row_numbers(self, i: int) -> bool:
        column = self._column(i)
        if len(column.levels) < len(self):
            return False
        numbers = np.sort(column.numbers())
        counted = len(self) > 0 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
        return bool(counted or _UNNAMED.fullmatch(self.names[i]))


def _unclear(columns: tuple[str, ...], reason: str) -> CountsUnclear:
    shown = " or ".join(f'"{name}"' for name in columns[:5])
    return CountsUnclear(
        f"The table is ambiguous: {shown} may hold counts, {reason}. "
        "Choose the column of counts, or say that each row is one case.",
        columns,
    )
