"""Which rows of a file are its header, which are labels, and which are data."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from admg.discrete.data.columns import MISSING, are_numbers, clean
from admg.discrete.numerics.factors import Flags
from admg.errors import AdmgError
from admg.text.spreadsheet import text_in

SAMPLE = 200
"""The rows among which a header is sought."""
CROSSTAB = (
    "It looks like a crosstab, with the levels of a variable across the top. Give a column for "
    "each variable and one of counts, as R's as.data.frame and pandas' stack make."
)
_Rows = Sequence[Sequence[str]]


def find_header(rows: _Rows, tabs: bool = False) -> tuple[int, list[str], list[str]]:
    """The first row that is about as full as the data: its place, its names, and notes."""
    refuse_ftable(rows)
    filled = {i: sum(1 for cell in row if cell.strip()) for i, row in enumerate(rows)}
    filled = {i: n for i, n in filled.items() if n and not _is_comment(rows, i)}
    if len(filled) < 2:
        raise AdmgError("The table needs a row of names, and at least one row of data.")
    usual = sorted(filled.values())[len(filled) * 3 // 4]
    full = [
        i for i, n in filled.items() if n + (not rows[i][0].strip()) >= usual or n > usual * 0.7
    ]
    full = [i for i in full if filled[i] >= min(2, usual) or not rows[i][0].strip()] or [*filled]
    at = full[1] if len(full) > 2 and _is_title(rows, *full[:2]) else full[0]
    names = rows[at]
    above = max((i for i in filled if i < at), default=None)
    if above is not None and not _holds_names(rows, at):
        data = [rows[i] for i in full if i >= at]
        if shorter := _short_header(rows[above], data, tabs):
            at, names = above, shorter
    header = [clean(text_in(cell)) for cell in names]
    if (data := [rows[i] for i in full if i > at]) and _lacks_corner(header, data):
        header.insert(0, "")
    skipped = sum(1 for row in rows[:at] if any(map(str.strip, row)))
    lines = "line above the header was" if skipped == 1 else "lines above the header were"
    return at, header, [f"{skipped} {lines} left out."] if skipped else []


def _short_header(row: Sequence[str], data: _Rows, tabs: bool) -> Sequence[str]:
    """The names in a row with fewer fields than the data, or none if it is a title."""
    if not tabs:
        return row if _lacks_corner(row, data) else ()
    words = next(csv.reader([" ".join(" ".join(row).split())], delimiter=" "))
    if len(words) == len(data[0]):
        return words
    for names in (row, words):
        if _lacks_corner(names, data):
            return names
    if all(any(cell in other[j : j + 1] for other in data[1:]) for j, cell in enumerate(data[0])):
        raise AdmgError(
            f"The rows have {len(data[0])} fields parted by tabs, but the header has "
            f"{len(words)} parted by spaces. Put tabs between its names."
        )
    return ()


def _holds_names(rows: _Rows, at: int) -> bool:
    """Whether the row's cells are words that never recur."""
    names = {cell.strip() for cell in rows[at]} - {""}
    below = {cell.strip() for row in rows[at + 1 :] for cell in row}
    return all(any(map(str.isalpha, name)) for name in names) and not names & below


def _is_title(rows: _Rows, first: int, second: int) -> bool:
    """Whether the first full row stands apart, above one of names."""
    apart = second > first + 1 and any(map(str.strip, rows[second + 1]))
    return apart and _holds_names(rows, second)


def _is_comment(rows: _Rows, at: int) -> bool:
    """Whether the row is in an opening run of remarks that start with `# `."""
    return all(above and above[0].startswith("# ") for above in rows[: at + 1])


def _lacks_corner(header: Sequence[str], data: _Rows) -> bool:
    """R writes row names with no field for them in the header."""
    longer = all(len(row) == len(header) + 1 and row[-1].strip() for row in data)
    return longer and len({row[0] for row in data}) == len(data)


def refuse_ftable(rows: _Rows) -> None:
    """R's ftable has an indented row of levels, then one of names with none above the counts."""
    rows = [row for row in rows if any(map(str.strip, row))]
    cells = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    for at in range(1, min(6, len(rows) - 1)):
        levels = not rows[at - 1][0].strip() and len(cells[at - 1]) > 2
        names = len(cells[at]) <= len(cells[at + 1]) - 2 and _holds_names(rows, at)
        if levels and names and all("".join(row[-2:]).isdigit() for row in cells[at + 1 :]):
            raise AdmgError(f"The table has no row that names all its columns. {CROSSTAB}")


def rows_under(header: list[str], body: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The named columns, without empty rows or repeats of the header, and notes."""
    # Each distinct value is then held once, which also keeps a table small on its way to a worker.
    body = pd.DataFrame({j: _as_categorical(column) for j, (_, column) in enumerate(body.items())})
    empty, again = _rows_equal_to(body, [""] * len(header)), _rows_equal_to(body, header)
    notes = []
    # Files that were joined end to end repeat their header. Names such as 1 and 2 are also values.
    if again.any() and any(map(str.isalpha, "".join(header))) and len(header) > 1:
        notes.append("Rows that repeat the header were left out.")
        empty |= again
    if empty.all():
        raise AdmgError("The table has a header, but no rows of data.")
    body = body[~empty] if empty.any() else body
    # A column with no name may hold the counts, so it needs one by which it can be chosen.
    names = [
        f"Unnamed: {i}" if i and not name and any(body[i].cat.categories) else name
        for i, name in enumerate(header)
    ]
    return body.set_axis(names, axis=1), notes


def _as_categorical(column: pd.Series) -> pd.api.extensions.ExtensionArray:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Categorical(column)
    codes, values = pd.factorize(column)
    return pd.Categorical.from_codes(codes, values)


def _rows_equal_to(body: pd.DataFrame, texts: Sequence[str]) -> Flags:
    found = np.ones(len(body), bool)
    for (_, column), text in zip(body.items(), texts, strict=True):
        same = [value.strip() == text for value in column.cat.categories.tolist()]
        found &= np.array([*same, not text])[column.cat.codes.to_numpy()]
        if not found.any():
            break
    return found


def without_labels(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Leave out the one or two rows of labels that a survey has under its header."""
    top = [
        {j: text for j, cell in enumerate(row) if pd.notna(cell) is True and (text := clean(cell))}
        for row in zip(*(list(column.array[:2]) for _, column in frame.items()), strict=True)
    ]
    for k in range(min(len(top), len(frame) - 1), 0, -1):
        # Qualtrics marks its last row of labels. Two rows that are alike are cases.
        marked = any(text[:1] == "{" and "ImportId" in text[:12] for text in top[k - 1].values())
        differ = k == 1 or top[0] != top[1]
        if marked or (differ and all(_are_labels(row, frame, k) for row in top[:k])):
            rows = "The row under the header was" if k == 1 else "2 rows under the header were"
            example = next(iter(top[0].values()), "")[:60]
            return frame.iloc[k:], [f'{rows} left out as labels, such as "{example}".']
    return frame, []


def _are_labels(texts: dict[int, str], frame: pd.DataFrame, k: int) -> bool:
    """Whether these cells are a row of labels: words that do not recur from row k on.

    It takes two signs. A question mark is one, and so is a column of numbers or recurring values.
    """
    words, signs = {}, 0
    for j, text in texts.items():
        tally = Counter(map(clean, frame.iloc[k:SAMPLE, j].dropna().array))
        if text not in tally and not are_numbers([text]):
            words[j] = text
            times = [n for value, n in tally.items() if value not in MISSING]
            signs += len(times) > 1 and (are_numbers(tally) or times.count(1) <= sum(times) / 10)
    questions = sum(text.endswith("?") for text in words.values())
    # A column that was added later may be filled down through the row of questions.
    if signs + questions < 2 or len(texts) - len(words) >= max(1, questions):
        return False
    return not any(
        text in map(clean, frame.iloc[k:, j].astype(str).unique()) for j, text in words.items()
    )
