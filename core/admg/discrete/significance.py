"""Tests: of an independence, and of one model within another."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from admg.discrete.chi_square import SMALL, is_sparse, p_value
from admg.discrete.counts import Counts
from admg.discrete.factors import Floats, Ints
from admg.discrete.parametrization import joint_factor
from admg.discrete.results import Fit
from admg.discrete.tables import cell_numbers
from admg.errors import AdmgError
from admg.graph import Graph
from admg.independence import Independence
from admg.names import in_order
from admg.separation import encode_query


@dataclass(frozen=True)
class ChiSquareTest:
    """A likelihood-ratio statistic G². `p_value` is None where `df` is 0."""

    statistic: float
    df: int
    p_value: float | None
    notes: tuple[str, ...] = ()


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


def independence_test(counts: Counts, statement: Independence) -> ChiSquareTest:
    """Return the G² test of A ⊥ B | C.

    Only observed cells are visited, so the sets may be large. Each state of C gives degrees of
    freedom for the states of A and of B that were seen with it, so empty ones give none.
    """
    a, b, c = _sets(Graph(counts.levels), statement)

    def group(vertices: list[str]) -> Ints:
        codes = [counts.codes[v] for v in vertices] or [np.zeros(len(counts.weights), np.int16)]
        return np.unique(cell_numbers(codes), return_inverse=True)[1]

    def totals(groups: Ints) -> Floats:
        return np.asarray(np.bincount(groups, counts.weights)[groups], dtype=float)

    abc, ac, bc, strata = group(a + b + c), group(a + c), group(b + c), group(c)

    def per_stratum(groups: Ints) -> Ints:
        return np.bincount(strata[np.unique(groups, return_index=True)[1]])

    expected = totals(ac) * totals(bc) / totals(strata)
    statistic = max(0.0, 2 * float(counts.weights @ np.log(totals(abc) / expected)))
    rows, columns = per_stratum(ac), per_stratum(bc)
    df = int((rows - 1) @ (columns - 1))
    size_a, size_b, size_c = (prod(len(counts.levels[v]) for v in s) for s in (a, b, c))
    notes = []
    if df < (size_a - 1) * (size_b - 1) * size_c:
        notes.append("Some states were never observed, and give no degrees of freedom.")
    if is_sparse(expected[np.unique(abc, return_index=True)[1]], int(rows @ columns)):
        notes.append(f"Too sparse for χ²: over a fifth of the cells have under {SMALL} cases.")
    return ChiSquareTest(statistic, df, p_value(statistic, df), tuple(notes))


def likelihood_ratio_test(smaller: Fit, larger: Fit) -> ChiSquareTest:
    """Test a model against one that contains it. That it does is for the caller to establish."""
    if smaller.counts.identity != larger.counts.identity:
        raise AdmgError("A likelihood-ratio test needs two fits to the same rows and variables.")
    statistic, df = 2 * (larger.loglik - smaller.loglik), larger.dimension - smaller.dimension
    if df < 0 or statistic < -max(1e-4, 1e-10 * smaller.n):
        raise AdmgError(
            "The first model has more parameters or fits better, so it is not within the second, "
            "or the second fit missed its maximum."
        )
    statistic = max(statistic, 0.0)
    notes = []
    if not (smaller.converged and larger.converged):
        notes.append("One of the fits did not converge.")
    if smaller.irregular or larger.irregular:
        notes.append(
            "A fit is on the boundary or has parameters that are not estimable, "
            "so the χ² reference is doubtful."
        )
    return ChiSquareTest(statistic, df, p_value(statistic, df), tuple(notes))


def _sets(graph: Graph, statement: Independence) -> list[list[str]]:
    encode_query(graph.indexed, statement.a, statement.b, C=statement.given)
    return [in_order(s) for s in (statement.a, statement.b, statement.given)]
