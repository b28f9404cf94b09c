"""A table of cases or of counts, before any graph is known."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from admg.discrete.columns import Column, clean, gist
from admg.discrete.factors import Flags, Floats, Ints
from admg.errors import AdmgError

COUNT_NAMES = frozenset({"count", "freq"})
_UNNAMED = re.compile(r"|Unnamed: [0-9]+|rownames|row\.names")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


class Table:
    """Named columns, each cleaned when it is first used. `notes` say how a file was read."""

    def __init__(self, frame: pd.DataFrame, notes: Iterable[str] = (), from_file: bool = False):
        if not isinstance(frame, pd.DataFrame):
            raise AdmgError(
                f"The data must be a DataFrame, or a table from read_table, "
                f"not a {type(frame).__name__}."
            )
        # pandas keeps the variables in the index after `groupby` and `value_counts`.
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        self.names = tuple(map(clean, frame.columns.tolist()))
        self.notes = tuple(notes)
        self._frame, self._from_file = frame, from_file
        self._cleaned: dict[int, Column] = {}

    def __len__(self) -> int:
        return len(self._frame)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows and {len(self.names):,} columns>"

    def __getitem__(self, name: str) -> Column:
        """The column of this name, or else the one whose name differs only in case or spacing."""
        places = [i for i, known in enumerate(self.names) if known == clean(name)]
        places = places or [i for i, known in enumerate(self.names) if gist(known) == gist(name)]
        if len(places) > 1:
            raise AdmgError(f'The table has {len(places)} columns called "{name}". Rename one.')
        if not places:
            shown = ", ".join(f'"{known}"' for known in self.names[:12] if known) or "none"
            more = ", …" if len(self.names) > 12 else ""
            raise AdmgError(f'The table has no column "{name}". Its columns are {shown}{more}.')
        return self._column(places[0])

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that can be vertices."""
        return tuple(name for name in self.names if name and name not in self.unusable)

    @cached_property
    def unusable(self) -> dict[str, str]:
        """The other columns, each with the reason, which reads on from its name."""
        found, times = {}, Counter(self.names)
        for i, name in enumerate(self.names):
            if times[name] > 1:
                found[name] = "is the name of several columns"
            elif name.casefold() in COUNT_NAMES:
                found[name] = "is taken to hold counts"
            elif self._numbers_rows(i) and (len(self) > 3 or _UNNAMED.fullmatch(name)):
                found[name] = "holds row numbers"
            elif not name.isprintable():
                found[name] = "has a line break or a control character in its name"
            elif objection := self._column(i).objection():
                found[name] = objection
        return {name: reason for name, reason in found.items() if name}

    def count_column(self, vertices: Container[str], kept: Flags) -> str | None:
        """The column that holds counts, where none was named. What is ambiguous is refused."""
        free = [i for i, name in enumerate(self.names) if name not in vertices]
        found = [i for i in free if self.names[i].casefold() in COUNT_NAMES]
        if not found:
            return None
        name = self.names[found[0]]
        if len(found) > 1:
            raise AdmgError(
                f'Both "{name}" and "{self.names[found[1]]}" could hold the counts. Say which does.'
            )
        aside = {*found, *(i for i in free if self._numbers_rows(i))}
        others = [self._column(i) for i in range(len(self.names)) if i not in aside]
        cells = cell_numbers([column.codes[kept] for column in others])
        if (self.weights(name, kept) % 1).any():
            reason = "its values are not all whole numbers"
        elif len(pd.unique(cells)) < len(cells):
            reason = "some rows of the other columns repeat"
        else:
            return name
        raise AdmgError(
            f'The table is ambiguous: "{name}" is named like a column of counts, but {reason}. '
            "If it holds counts, name it as such (--counts). If each row is one case, rename it."
        )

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

    def _column(self, i: int) -> Column:
        if i not in self._cleaned:
            frame, name = self._frame, self._frame.columns[i]
            series = frame[name] if frame.columns.is_unique else frame.iloc[:, i]
            self._cleaned[i] = Column.of(self.names[i], series, keep_order=not self._from_file)
        return self._cleaned[i]

    def _numbers_rows(self, i: int) -> bool:
        column = self._column(i)
        if len(column.levels) < len(self):
            return False
        numbers = np.sort(column.numbers())
        counted = len(self) > 0 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
        return bool(counted or _UNNAMED.fullmatch(self.names[i]))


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
