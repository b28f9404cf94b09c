"""Bounds on an effect from an instrument: Balke and Pearl (1997).

A response type says which level y would take at each level of x. Given W, the types have the same
distribution at each level of the instrument. That and the data are linear in p(type, x | z, w), and
so is the effect, whose range is therefore found by linear programming.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import linprog

from admg.cancellation import Stop, never, poll
from admg.discrete.data.counts import CountsChoice, Data
from admg.discrete.data.levels import LevelNames
from admg.discrete.numerics.factors import Floats
from admg.discrete.sizes import check_size
from admg.effects.instrumental import Instrument, instruments, is_instrument
from admg.effects.rows import Rows, state_text
from admg.errors import AdmgError
from admg.graph import BINARY, Graph
from admg.names import Vertices, in_order

MAX_UNKNOWNS = 100_000
_INFEASIBLE = 2


@dataclass(frozen=True, eq=False)
class Bounds:
    """What an instrument says of p(y | do(x)), if the table's proportions are taken as exact.

    `table` has "lower" and "upper" for each state of x and y. For a binary outcome, `contrasts` has
    them for the risk difference of each level of x against the first. Both are None if the data
    refute the instrument, which they do in the state `refuted_in` of what it is given.
    """

    instrument: Instrument
    table: pd.DataFrame | None
    contrasts: pd.DataFrame | None
    refuted_in: Mapping[str, str] | None
    notes: tuple[str, ...]

    @property
    def refuted(self) -> bool:
        return self.refuted_in is not None


def effect_bounds(
    graph: Graph,
    data: Data,
    x: Vertices,
    y: Vertices,
    counts: CountsChoice = None,
    *,
    instrument: Instrument | None = None,
    levels: LevelNames | None = None,
    stop: Stop = never,
) -> Bounds:
    """Return the bounds that one instrument gives: by default, the first that is given least.

    >>> cases = pd.DataFrame({"z": [0, 0, 1, 1], "x": [0, 0, 0, 1], "y": [0, 1, 0, 1]})
    >>> effect_bounds(parse("z -> x -> y <-> x"), cases, "x", "y", counts=False).table
       x  y  lower  upper
    0  0  0    0.5    0.5
    1  0  1    0.5    0.5
    2  1  0    0.0    0.5
    3  1  1    0.5    1.0
    """
    chosen = _chosen(graph, x, y, instrument, stop)
    rows = Rows(graph, data, counts, levels, ([chosen.exposure], [chosen.outcome]))
    given, names, (kx, ky) = in_order(chosen.given), rows.counts.levels, rows.shape
    table = rows.counts.margin([*given, chosen.vertex, *rows.scope])
    states = [tuple(s) for s in np.argwhere(table.sum(axis=(-3, -2, -1))).tolist()]
    unknowns = int(table.sum(axis=(-2, -1)).astype(bool).sum()) * kx * ky**kx
    check_size("The linear programme", unknowns, "unknowns", MAX_UNKNOWNS, "Merge some levels.")
    types = np.array(list(product(range(ky), repeat=kx)))
    shows = (types.T[:, None, :] == np.arange(ky)[:, None]).astype(float)  # by x, y and type
    strata = [_Stratum(table[state], shows) for state in states]
    whole = _Programme(strata, stop)
    if whole.least(shows[0, 0]) is None:
        refuted = (_Programme([stratum], stop).least(shows[0, 0]) is None for stratum in strata)
        state, stratum = next(
            (s, t) for s, t, no in zip(states, strata, refuted, strict=True) if no
        )
        where = {v: names[v][i] for v, i in zip(given, state, strict=True)}
        note = _refutation(chosen, where, stratum.cases)
        return Bounds(chosen, None, None, where, (*rows.counts.notes, note))
    ranges, contrasts = rows.frame(whole.ranges(shows.reshape(kx * ky, -1))), None
    if ky == BINARY:
        differences = whole.ranges(shows[:, 1] - shows[0, 1])
        columns = {"measure": np.full(kx, "risk difference"), **differences}
        contrasts = rows.frame(columns, rows.scope[:1])[1:].reset_index(drop=True)
    note = "The bounds take the proportions as exact, and are no confidence interval."
    return Bounds(chosen, ranges, contrasts, None, (*rows.counts.notes, note))


class _Stratum:
    """The constraints on p(type, x | z) in one state of W. Unseen levels of z give none."""

    def __init__(self, counts: Floats, shows: Floats) -> None:
        seen = counts[counts.sum(axis=(1, 2)) > 0]
        kz, kx, types = len(seen), len(shows), shows.shape[-1]
        of_type = sparse.kron(np.ones((1, kx)), sparse.eye_array(types))
        observed = sparse.kron(sparse.eye_array(kz), sparse.block_diag(list(shows)))
        alike = sparse.kron((np.eye(kz) - np.eye(kz)[0])[1:], of_type)
        self.cases = float(counts.sum())
        self.matrix = sparse.vstack([observed, alike])
        proportions = seen / seen.sum(axis=(1, 2), keepdims=True)
        self.totals = np.append(proportions, np.zeros((kz - 1) * types))
        self.of_type = sparse.kron(np.eye(1, kz), of_type)


class _Programme:
    def __init__(self, strata: list[_Stratum], stop: Stop) -> None:
        n = sum(stratum.cases for stratum in strata)
        self.matrix = sparse.block_diag([stratum.matrix for stratum in strata], format="csr")
        self.totals = np.concatenate([stratum.totals for stratum in strata])
        self.of_type = sparse.hstack([stratum.of_type * (stratum.cases / n) for stratum in strata])
        self.stop = stop

    def least(self, by_type: Floats) -> float | None:
        """The least mean of a function of the type, or None if no distribution fits the data."""
        poll(self.stop)
        found = linprog(np.asarray(by_type @ self.of_type), A_eq=self.matrix, b_eq=self.totals)
        if found.status == _INFEASIBLE:
            return None
        if found.fun is None or not found.success:
            raise AdmgError(f"The linear programme of the bounds failed: {found.message}")
        return float(found.fun)

    def ranges(self, functions: Floats) -> dict[str, Floats]:
        lower, upper = (
            sign * np.array([self.least(sign * f) for f in functions], float) for sign in (1, -1)
        )
        return {"lower": lower.round(12) + 0.0, "upper": upper.round(12) + 0.0}


def _chosen(
    graph: Graph, x: Vertices, y: Vertices, instrument: Instrument | None, stop: Stop
) -> Instrument:
    if instrument is None:
        found = instruments(graph, x, y, stop=stop)
        if least := min(found, key=lambda one: len(one.given), default=None):
            return least
        raise AdmgError("The graph has no instrument for this effect, so there are no bounds.")
    g = graph.indexed
    asked = g.decode(g.encode(x)), g.decode(g.encode(y))
    own = frozenset([instrument.exposure]), frozenset([instrument.outcome])
    if asked != own or not is_instrument(graph, *own, instrument.vertex, instrument.given):
        raise AdmgError(f"{instrument} is no instrument for this effect in this graph.")
    return instrument


def _refutation(instrument: Instrument, where: Mapping[str, str], cases: float) -> str:
    among = f" with {state_text(where)}" if where else ""
    return (
        f"The data refute the instrument {instrument}: no distribution that obeys the graph has "
        f"the proportions of the {cases:,.0f} cases{among}. This is no test, and in few cases "
        "chance alone can do it."
    )
