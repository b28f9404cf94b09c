"""The count table of a graph's variables."""

from __future__ import annotations

import hashlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from admg.discrete.data.columns import Column, are_numbers, cell_numbers, clean, normalized
from admg.discrete.data.levels import LevelNames, declared_names
from admg.discrete.data.tables import Table
from admg.discrete.numerics.factors import Flags, Floats
from admg.discrete.numerics.newton import log_likelihood
from admg.discrete.sizes import MAX_CELLS, check_size
from admg.errors import AdmgError
from admg.graph import BINARY, Graph
from admg.limits import MAX_LEVELS
from admg.names import braces, in_order

TOTALS = frozenset({"total", "totals", "subtotal", "grand total", "sum"})
Codes = Mapping[str, NDArray[np.int16]]


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """The cells that were observed: a column of `codes` for each variable, and their `weights`.

    `dropped` is the number of rows left out for missing values. `column` held the counts, or is
    None where each row was a case. The `unordered` variables have levels that are text, in an order
    that nobody gave. Nothing here depends on edges, so it outlasts edits to them.
    """

    levels: Mapping[str, tuple[str, ...]]
    codes: Codes
    weights: Floats
    dropped: int = 0
    column: str | None = None
    notes: tuple[str, ...] = ()
    unordered: frozenset[str] = frozenset()

    @cached_property
    def n(self) -> float:
        """The number of cases: an int, unless some counts are fractions."""
        total = float(self.weights.sum())
        return total if (self.weights % 1).any() else int(total)

    @cached_property
    def identity(self) -> str:
        """A digest that is equal for the same cases of the same variables, in any order."""
        names = in_order(self.levels)
        ranks = [np.argsort(np.argsort(self.levels[v]))[self.codes[v]] for v in names]
        order = np.argsort(cell_numbers(ranks))
        digest = hashlib.sha256(repr([(v, sorted(self.levels[v])) for v in names]).encode())
        for values in (*ranks, self.weights):
            digest.update(values[order].tobytes())
        return digest.hexdigest()

    @cached_property
    def saturated_loglik(self) -> float:
        return log_likelihood(self.weights, self.weights / self.n)

    def margin(self, vertices: Sequence[str]) -> Floats:
        """The counts of some variables, with an axis for each."""
        shape = [len(self.levels[v]) for v in vertices]
        check_size(f"The table of {len(shape)} variables", prod(shape), "cells", MAX_CELLS)
        cells = np.ravel_multi_index([self.codes[v] for v in vertices], shape)
        return np.bincount(cells, self.weights, prod(shape)).astype(float).reshape(shape)

    def conditional_loglik(self, vertex: str, given: Iterable[str]) -> float:
        """Σ n log p(vertex | given), where p is a ratio of counts."""
        table = self.margin([vertex, *in_order(given)]).reshape(len(self.levels[vertex]), -1)
        totals = table.sum(axis=0)
        return log_likelihood(table, table) - log_likelihood(totals, totals)

    def with_levels(self, graph: Graph) -> Graph:
        """Return the graph with the numbers of levels that the data has."""
        if odd := set(graph.vertices) ^ set(self.levels):
            raise AdmgError(f"The counts and the graph do not share the variables {braces(odd)}.")
        declared_names(graph, self.levels)
        return graph.with_levels({v: len(names) for v, names in self.levels.items()})

    def __repr__(self) -> str:
        return f"<Counts of {self.n:,} cases of {len(self.levels)} variables>"


Data = pd.DataFrame | pd.Series | Table | Counts
CountsChoice = str | Literal[False] | None
"""The name of the column of counts; False if each row is one case; None to have it found."""


def tabulate(
    graph: Graph, data: Data, counts: CountsChoice = None, levels: LevelNames | None = None
) -> Counts:
    """Count the cases in each cell of a graph's variables. Other columns are ignored.

    `counts` names the column of counts, or is False if each row is one case. Without it, the table
    holds counts if no two rows are alike although cases would repeat; where that or the column is
    in doubt, `CountsUnclear` is raised. Levels come from the data, sorted, unless `levels` names
    them in order or the graph gives a vertex more than two.

    >>> frame = pd.DataFrame({"a": [0, 0, 1, 1, 2], "b": ["no", "yes", "no", "yes", None]})
    >>> table = tabulate(parse("a -> b"), frame)
    >>> table.n, table.dropped, table.levels
    (4, 1, {'a': ('0', '1'), 'b': ('no', 'yes')})
    """
    if isinstance(data, Counts):
        if counts not in (None, data.column or False) or levels:
            raise AdmgError(
                "These counts are made already. Give `counts` and `levels` to tabulate."
            )
        return data
    if not graph.vertices:
        raise AdmgError("The graph has no vertices, so there is nothing to count.")
    table = data if isinstance(data, Table) else Table(data)
    declared = declared_names(graph, levels or {})
    columns = {v: table[v] for v in graph.vertices}
    names = {column.name: v for v, column in columns.items()}
    if lacking := [v for v, column in columns.items() if names[column.name] != v]:
        twin = names[columns[lacking[0]].name]
        raise AdmgError(f'"{lacking[0]}" and "{twin}" each need a column, but the table has one.')
    notes = list(table.notes)
    notes += [f'The column "{c}" is read as "{v}".' for c, v in names.items() if c != clean(v)]

    kept, gaps = _complete_rows(columns, declared)
    if counts is None:
        counted, remarks = table.count_column(names, kept)
        notes += remarks
    else:
        counted = None if counts is False else table[clean(counts)].name
    weights = None
    if counted is not None:
        _refuse_pivot_table(columns.values())
        weights, remarks = _weights(table, counted, names, kept)
        notes += remarks
    if unused := [c for c in table.weight_columns if c != counted and c not in names]:
        notes.append(f'The column "{unused[0]}" is not used: the cases are not weighted by it.')
    if dropped := int((~kept).sum()):
        rows = "1 row was" if dropped == 1 else f"{dropped:,} rows were"
        notes.append(f"{rows} dropped, of {len(table):,}, for missing values in {braces(gaps)}.")
        columns = {v: column.rows(kept) for v, column in columns.items()}

    found = {v: _levels(c, graph.levels[v], declared.get(v)) for v, c in columns.items()}
    for v in (v for v in columns if v not in declared):
        if counted and (sums := [x for x in found[v] if normalized(x) in TOTALS]):
            raise AdmgError(
                f'The column "{v}" has "{sums[0]}", so some cases would be counted twice. '
                "Remove the rows of totals, or declare it as a level."
            )
        if stray := columns[v].stray():
            notes.append(f'Just one row has "{stray}" in "{v}". It is taken as a level of its own.')
    codes, totals = merged_rows({v: _recode(columns[v], found[v]) for v in columns}, weights)
    unordered = frozenset(
        v for v, c in columns.items() if not (v in declared or c.chosen or are_numbers(found[v]))
    )
    return Counts(found, codes, totals, dropped, counted, tuple(notes), unordered)


def _complete_rows(columns: Mapping[str, Column], declared: LevelNames) -> tuple[Flags, list[str]]:
    """Which rows have a value for every variable, and the variables that some row lacks."""
    gaps = {v: column.is_missing(declared.get(v, ())) for v, column in columns.items()}
    kept = ~np.logical_or.reduce(list(gaps.values()))
    if not kept.any():
        empty = [v for v in gaps if gaps[v].all() and len(kept)]
        cause = f': column "{empty[0]}" is empty' if empty else ""
        raise AdmgError(f"No row has a value for every variable{cause}.")
    return kept, [v for v in gaps if gaps[v].any()]


def _refuse_pivot_table(columns: Iterable[Column]) -> None:
    """A pivot table writes each outer level once, and leaves the rows below it blank."""
    for column in columns:
        if len(column.levels) > 1 and all(column.tally[level] == 1 for level in column.levels):
            blank = column.codes == column.labels.index("")
            if not blank[0] and blank[-1] and (blank[:-1] | blank[1:]).all():
                raise AdmgError(
                    f'The column "{column.name}" has each level once, with blanks below it. '
                    "Repeat the level in each row that it stands for."
                )


def _weights(
    table: Table, name: str, variables: Container[str], kept: Flags
) -> tuple[Floats, list[str]]:
    """The counts of the kept rows, with notes on them."""
    if name in variables:
        raise AdmgError(f'"{name}" is a vertex, so it cannot also be the column of counts.')
    weights = table.weights(name, kept)
    if not 0 < weights.sum() < 2**53:
        raise AdmgError(f'The counts in "{name}" must add up to more than 0, and below 2⁵³.')
    notes = [f'The column "{name}" holds the counts.']
    if (weights % 1).any():
        notes.append(
            "Some counts are not whole numbers. They are used as weights: standard errors, "
            "tests and BIC hold only if they stand for that many independent cases."
        )
    return weights, notes


def merged_rows(rows: Codes, weights: Floats | None = None) -> tuple[Codes, Floats]:
    """Merge equal rows, and leave out those with no cases. With no weights, a row is one case."""
    cells, distinct = pd.factorize(cell_numbers(list(rows.values())), sort=True)
    totals = np.bincount(cells, weights).astype(float)
    example = np.empty(len(distinct), np.intp)
    example[cells] = np.arange(len(cells))
    return {v: column[example[totals > 0]] for v, column in rows.items()}, totals[totals > 0]


def _levels(column: Column, k: int, declared: tuple[str, ...] | None) -> tuple[str, ...]:
    """The levels of a column with no gaps, given the graph's number of them and any names."""
    seen, name = tuple(column.tally), column.name
    if len(seen) < BINARY:
        raise AdmgError(f'The column "{name}" is constant in the rows used. Leave it out.')
    if declared:
        check_size(f'The column "{name}"', len(declared), "levels", MAX_LEVELS)
        known = set(map(clean, declared))
        if strange := [label for label in seen if label not in known]:
            raise AdmgError(
                f'The column "{name}" has "{strange[0]}", which is not a level of it. '
                "Name the levels as the data spells them."
            )
        return declared
    if k == BINARY and (objection := column.objection()):
        raise AdmgError(
            f'The column "{name}" {objection}. Recode it, or declare its levels if these are meant.'
        )
    check_size(f'The column "{name}"', max(k, len(seen)), "levels", MAX_LEVELS)
    if k in (BINARY, len(seen)):
        return seen
    for first in (0, 1):  # numbered levels say which of them are absent
        if set(seen) <= set(numbered := tuple(map(str, range(first, first + k)))):
            return numbered
    raise AdmgError(
        f'"{name}" is declared with {k} levels, but its column has {len(seen):,}. '
        "Change the number, or name the levels."
    )


def _recode(column: Column, levels: Sequence[str]) -> NDArray[np.int16]:
    place = {clean(level): i for i, level in enumerate(levels)}
    return np.array([place.get(label, 0) for label in column.labels], np.int16)[column.codes]


def check_selected(table: Table, selected: Iterable[str]) -> None:
    """Refuse a table that has cases from outside the selected population."""
    for v in in_order(selected):
        if v in table.columns and len(levels := table[v].levels) > 1:
            raise AdmgError(
                f'"{v}" is marked as selected, but its column has {len(levels):,} values. '
                "Keep only the rows that were selected, or make it an observed variable."
            )
