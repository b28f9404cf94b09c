"""Tests: of a fit, of an independence, and of one model within another."""

from __future__ import annotations

from dataclasses import replace
from math import prod
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from admg.cancellation import Progress, Stop, ignore_progress, never
from admg.discrete.data.counts import Counts
from admg.discrete.fitting.testing.chi_square import ChiSquareTest, plain_p_value
from admg.discrete.fitting.testing.contrasts import Contrast
from admg.discrete.fitting.testing.strata import Strata
from admg.discrete.models.ordinary.parametrization import joint_factor
from admg.errors import AdmgError
from admg.graph import Graph
from admg.names import in_order
from admg.structure.independence import Independence
from admg.structure.separation import encode_query

if TYPE_CHECKING:
    from admg.discrete.fitting.results import Fit

TIE = 1e-5
"""Scores this close are equal, but for rounding and the optimizer's tolerance."""
MANY_TIES = 0.05


def independence_gap(graph: Graph, joint: ArrayLike, statement: Independence) -> float:
    """Return the largest |p(a, b, c) p(c) − p(a, c) p(b, c)|, relative to the largest such product.

    It is 0 exactly when A ⊥ B | C holds in the joint table. Below 1e-9, it is rounding.

    >>> a_and_b = Independence(frozenset("a"), frozenset("b"))
    >>> independence_gap(parse("a <-> b"), [[0.125, 0.125], [0.375, 0.375]], a_and_b)
    0.0
    """
    a, b, c = _sets(graph, statement)
    sizes = [prod(graph.levels[v] for v in s) for s in (a, b, c)]
    p = joint_factor(graph, joint).margin(a + b + c).reshape(sizes)
    left, right = p * p.sum(axis=(0, 1)), p.sum(axis=1, keepdims=True) * p.sum(axis=0)
    return float(np.abs(left - right).max() / max(np.abs(left).max(), np.abs(right).max(), 1e-300))


def deviance_test(
    fit: Fit,
    *,
    bootstrap: int = 0,
    seed: int = 0,
    stop: Stop = never,
    progress: Progress | None = None,
) -> ChiSquareTest:
    """Test a fit against the saturated model.

    With `bootstrap`, the p-value comes from that many tables, simulated from the fit and refitted.
    `progress` is told how many are done. `fit.with_test` puts the result in the fit's exports.
    """
    return _test(Contrast(fit), [], bootstrap, seed, stop, progress)


def independence_test(
    counts: Counts,
    statement: Independence,
    *,
    bootstrap: int = 0,
    seed: int = 0,
    stop: Stop = never,
    progress: Progress | None = None,
) -> ChiSquareTest:
    """Return the G² test of A ⊥ B | C.

    Only observed cells are visited, so the sets may be large. Each state of C gives degrees of
    freedom for the states of A and of B that were seen with it, so empty ones give none. With
    `bootstrap`, the p-value comes from that many shuffles of B within each state of C.
    """
    sets = _sets(Graph(counts.levels), statement)
    strata = Strata.of(counts, *sets)
    size_a, size_b, size_c = (prod(len(counts.levels[v]) for v in s) for s in sets)
    notes = []
    if strata.df < (size_a - 1) * (size_b - 1) * size_c:
        notes.append("Some states were never observed, and give no degrees of freedom.")
    return _test(strata, notes, bootstrap, seed, stop, progress)


def likelihood_ratio_test(
    smaller: Fit,
    larger: Fit,
    *,
    bootstrap: int = 0,
    seed: int = 0,
    stop: Stop = never,
    progress: Progress | None = None,
) -> ChiSquareTest:
    """Test a model against one that contains it. Models that may not be nested are refused.

    With `bootstrap`, that many tables are simulated from `smaller`, and both models are refitted.
    """
    if smaller.counts.identity != larger.counts.identity:
        raise AdmgError("A likelihood-ratio test needs two fits to the same rows and variables.")
    larger.parametrization.check_contains(smaller.parametrization, stop)
    if 2 * (smaller.loglik - larger.loglik) > max(1e-4, 1e-10 * smaller.n):
        raise AdmgError("The first model fits better, so the second fit missed its maximum.")
    notes = []
    if not (smaller.converged and larger.converged):
        notes.append("One of the fits did not converge.")
    if smaller.irregular or larger.irregular:
        notes.append(
            "A fit is on the boundary or has parameters that are not estimable, "
            "so the plain χ² figure is doubtful."
        )
    return _test(Contrast(smaller, larger), notes, bootstrap, seed, stop, progress)


def _test(
    subject: Contrast | Strata,
    notes: list[str],
    replicates: int,
    seed: int,
    stop: Stop,
    progress: Progress | None,
) -> ChiSquareTest:
    for what, value in ("The number of replicates", replicates), ("A seed", seed):
        if isinstance(value, bool) or not isinstance(value, Integral) or value < 0:
            raise AdmgError(f"{what} is a whole number, 0 or more, not {value!r}.")
    statistic, df = subject.statistic, subject.df
    test = ChiSquareTest(statistic, df, None, tuple(notes), plain_p_value(statistic, df))
    if not df:
        return test
    if isinstance(subject, Contrast):
        subject = subject.as_independence() or subject
    if replicates:
        return _bootstrap(test, subject, int(replicates), seed, stop, progress or ignore_progress)
    reference = subject.reference()
    if reference.doubt:
        note = f"There is no p-value, as {reference.doubt}. A bootstrap can give one."
        return replace(test, notes=(*notes, note))
    return replace(test, p_value=reference.tail(statistic))


def _bootstrap(
    test: ChiSquareTest,
    subject: Contrast | Strata,
    total: int,
    seed: int,
    stop: Stop,
    progress: Progress,
) -> ChiSquareTest:
    """The test with the p-value (1 + replicates as extreme) / (1 + replicates)."""
    observed, extreme, ties = subject.score, 0, 0
    tables = subject.replicates(np.random.default_rng(seed), stop)
    scores = (table.score for table in tables)
    for done in range(total):
        progress(done, total)
        score = next(scores)
        extreme += score >= observed - TIE
        ties += observed - TIE <= score <= observed + TIE
    progress(total, total)
    notes = list(test.notes)
    if ties > MANY_TIES * total:
        notes.append(
            f"{ties:,} of the {total:,} replicates tie with the data. With so few outcomes, "
            "the p-value errs on the high side and the test has little power."
        )
    elif isinstance(subject, Contrast) and subject.reference().doubt:
        notes.append(
            "The bootstrap takes the fit for the truth, so on a table like this its p-value "
            "is approximate, and the test may have little power."
        )
    p_value = (1 + extreme) / (1 + total)
    return replace(test, p_value=p_value, notes=tuple(notes), replicates=total)


def _sets(graph: Graph, statement: Independence) -> list[list[str]]:
    encode_query(graph.indexed, statement.a, statement.b, C=statement.given)
    return [in_order(s) for s in (statement.a, statement.b, statement.given)]
