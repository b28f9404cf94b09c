"""An identified effect, by maximum likelihood in the nested model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod
from statistics import NormalDist

import numpy as np
import pandas as pd

from admg.bitsets import reach
from admg.cancellation import Stop, never
from admg.discrete.data.counts import CountsChoice, Data, merged_rows
from admg.discrete.data.levels import LevelNames
from admg.discrete.fitting.cache import FitCache
from admg.discrete.fitting.estimation import fit
from admg.discrete.fitting.results import Fit
from admg.discrete.numerics.factors import Factor, Flags, Floats
from admg.effects.delta import Linearized, State, linearized, negligible
from admg.effects.identification import Identification, identify
from admg.effects.rows import Rows, state_text
from admg.errors import AdmgError
from admg.graph import BINARY, Graph
from admg.names import Vertices, in_order

NAMED = 5
"""The most unseen states that a note names."""


@dataclass(frozen=True, eq=False)
class EffectEstimate:
    """An effect in numbers. What the data cannot give is NaN, for the reasons in `notes`.

    `table` is that of `causal_effect`. For one binary outcome, `contrasts` has the "risk
    difference" and "risk ratio" of its second level, for each state of X against the first.
    `unseen` has the states that the effect needs and the data never shows.
    """

    identification: Identification
    table: pd.DataFrame
    contrasts: pd.DataFrame | None
    unseen: tuple[Mapping[str, str], ...]
    notes: tuple[str, ...]
    n: float
    confidence: float


def causal_effect(
    graph: Graph,
    data: Data,
    x: Vertices,
    y: Vertices,
    counts: CountsChoice = None,
    *,
    given: Vertices = (),
    levels: LevelNames | None = None,
    confidence: float = 0.95,
    stop: Stop = never,
) -> pd.DataFrame:
    """Return p(y | do(x), given), with a row for each state of x, given and y.

    The columns are "estimate", "std_error", "ci_low" and "ci_high", and the proportion
    p(y | x, given) as "unadjusted", with its own interval and its number of "cases".
    `attrs["notes"]` explains any NaN. An effect that is not identified is refused.

    >>> frame = pd.DataFrame({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "count": [30, 10, 10, 30]})
    >>> causal_effect(parse("x -> y"), frame, "x", "y", counts="count").estimate.round(3).tolist()
    [0.75, 0.25, 0.25, 0.75]
    """
    return estimate_effect(
        graph, data, x, y, counts, given=given, levels=levels, confidence=confidence, stop=stop
    ).table


def estimate_effect(
    graph: Graph,
    data: Data,
    x: Vertices,
    y: Vertices,
    counts: CountsChoice = None,
    *,
    given: Vertices = (),
    levels: LevelNames | None = None,
    confidence: float = 0.95,
    stop: Stop = never,
    cache: FitCache | None = None,
) -> EffectEstimate:
    """Return the table of `causal_effect`, with the contrasts and the states that are unseen."""
    if not 0 < confidence < 1:
        raise AdmgError(f"The confidence lies between 0 and 1, such as 0.95, not {confidence!r}.")
    found = identify(graph, x, y, given)
    found.check_identified()
    rows = Rows(graph, data, counts, levels, (found.x, found.given, found.y))
    fitted, g = _fit(rows, stop, cache), graph.indexed
    outcomes = prod(rows.graph.levels[v] for v in found.y)
    districts = [g.decode(d) for d in g.districts(found.joint.upstream)]
    effect = linearized(fitted, districts, rows.scope, outcomes, stop)

    z = NormalDist().inv_cdf((1 + confidence) / 2)
    p = np.where(effect.estimable, np.clip(effect.values, 0, 1), np.nan)
    extreme = np.minimum(p, 1 - p) < negligible(fitted)
    p = np.where(extreme, p.round(), p)
    error = np.where(np.isnan(p) | extreme, np.nan, _errors(effect.slopes, effect.solved))
    observed = rows.counts.margin(rows.scope).reshape(-1, outcomes)
    cases = np.repeat(observed.sum(axis=1), outcomes)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        crude = observed.ravel() / cases
        low, high = _wilson(p, p * (1 - p) / error**2, z)
        crude_low, crude_high = _wilson(crude, cases, z)
        table = rows.frame(
            {"estimate": p, "std_error": error, "ci_low": low, "ci_high": high}
            | {"unadjusted": crude, "unadjusted_low": crude_low, "unadjusted_high": crude_high}
            | {"cases": cases}
        )
        binary = outcomes == BINARY
        contrasts = _contrasts(rows, found, replace(effect, values=p), crude, z) if binary else None
    names = rows.counts.levels
    states = effect.unseen or _unseen_strata(rows, found, np.isnan(p))
    unseen = tuple({v: names[v][i] for v, i in state} for state in states)
    notes = (*rows.counts.notes, *_cautions(fitted, unseen, np.isnan(p).any(), extreme.any()))
    table.attrs["notes"] = notes
    return EffectEstimate(found, table, contrasts, unseen, notes, fitted.n, confidence)


def _fit(rows: Rows, stop: Stop, cache: FitCache | None) -> Fit:
    """The likelihood is a product over districts, so those below the effect are left out."""
    g, counts = rows.graph.indexed, rows.counts
    upward = [above | beside for above, beside in zip(g.pa, g.sib, strict=True)]
    part = rows.graph.subgraph(g.decode(reach(upward, g.encode(rows.scope), g.everything)))
    codes, weights = merged_rows({v: counts.codes[v] for v in part.vertices}, counts.weights)
    levels = {v: counts.levels[v] for v in part.vertices}
    table = replace(counts, levels=levels, codes=codes, weights=weights)
    return fit(part, table, model="nested", stop=stop, cache=cache)


def _unseen_strata(rows: Rows, found: Identification, lacking: Flags) -> tuple[State, ...]:
    """The states of what is given that have no cases, and no estimate."""
    if not (given := in_order(found.given)):
        return ()
    wanted = Factor(rows.scope, lacking.reshape(rows.shape).astype(float)).margin(given) > 0
    cells = np.argwhere(wanted & (rows.counts.margin(given) == 0)).tolist()
    return tuple(tuple(zip(given, cell, strict=True)) for cell in cells)


def _errors(slopes: Floats, solved: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum((slopes * solved).sum(axis=-1), 0)))


def _wilson(p: Floats, n: Floats, z: float) -> tuple[Floats, Floats]:
    """The score interval of a proportion of n cases, which stays within 0 and 1."""
    centre, half = p + z**2 / (2 * n), z * np.sqrt(p * (1 - p) / n + (z / (2 * n)) ** 2)
    low, high = (np.clip((centre + side * half) / (1 + z**2 / n), 0, 1) for side in (-1, 1))
    return low, high


def _contrasts(
    rows: Rows, found: Identification, effect: Linearized, crude: Floats, z: float
) -> pd.DataFrame:
    """The ratio's interval is symmetric in its logarithm."""
    exposures = prod(rows.shape[: len(found.x)])

    def risks(values: Floats) -> Floats:
        return values[1::2].reshape(exposures, len(values) // 2 // exposures, -1)

    p, slopes, solved, plain = map(risks, (effect.values, effect.slopes, effect.solved, crude))
    difference = (p - p[0])[..., 0]
    ratio = (p / np.where(p[0] > 0, p[0], np.nan))[..., 0]
    error = _errors(slopes - slopes[0], solved - solved[0])
    relative = _errors(slopes / p - (slopes / p)[0], solved / p - (solved / p)[0])
    inside = ((p > 0) & (p < 1))[..., 0]
    error, relative = (np.where(inside & inside[0], e, np.nan) for e in (error, relative))
    measures = {
        "risk difference": (
            difference,
            error,
            np.maximum(difference - z * error, -1),
            np.minimum(difference + z * error, 1),
            plain - plain[0],
        ),
        "risk ratio": (
            ratio,
            ratio * relative,
            ratio * np.exp(-z * relative),
            ratio * np.exp(z * relative),
            plain / np.where(plain[0] > 0, plain[0], np.nan),
        ),
    }
    names = "measure", "estimate", "std_error", "ci_low", "ci_high", "unadjusted"
    frames = (
        rows.frame(
            dict(zip(names, ([measure] * ratio.size, *values), strict=True)), rows.scope[:-1]
        )
        for measure, values in measures.items()
    )
    return pd.concat([frame[ratio.shape[1] :] for frame in frames], ignore_index=True)


def _cautions(
    fitted: Fit, unseen: tuple[Mapping[str, str], ...], lacking: object, extreme: object
) -> Iterator[str]:
    if unseen:
        states = "; ".join(map(state_text, unseen[:NAMED]))
        more = f"; or {len(unseen) - NAMED:,} more states" if unseen[NAMED:] else ""
        yield f"The data never shows {states}{more}. What depends on that is not estimated."
    elif lacking:
        yield "What is given has probability 0 in some rows, which are not estimated."
    if extreme:
        yield "An estimate of 0 or 1 is on the boundary, and has no standard error or interval."
    if not fitted.converged:
        yield "The fit did not converge, so the estimates may be off."
