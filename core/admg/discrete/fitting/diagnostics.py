"""What is read from a fit: standard errors, residuals, and the reasons for doubt."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from admg.discrete.families import MODELS
from admg.discrete.models.blocks import NEGLIGIBLE, Block
from admg.discrete.models.sampling import ancestral_factors, draw
from admg.discrete.numerics.factors import Factor, Floats, sum_product
from admg.discrete.sizes import MAX_LISTED
from admg.errors import AdmgError
from admg.structure.independence import pairwise_independences

if TYPE_CHECKING:
    from admg.discrete.fitting.results import Fit

SIMULATED = 200_000


def estimates(fit: Fit) -> pd.DataFrame:
    """A row for each parameter: `parameter`, `estimate`, `std_error` and `note`.

    Standard errors come from the expected information. NaN stands where there is no number.
    """
    model = fit.parametrization
    parameters, values = model.parameters, fit.values
    known, variances = [], []
    margins = fitted_margins(fit, model.blocks)
    for (block, theta), (expected, _) in zip(model.split(values), margins, strict=True):
        known.append(block.estimable(theta, fit.counts.margin(block.scope).ravel()))
        try:
            variances.append(block.variances(theta, expected))
        except AdmgError:  # an undirected part can be fitted at sizes that have no Jacobian
            variances.append(np.full(block.size, np.nan))
    estimable = np.concatenate(known)
    extreme = np.concatenate([block.extreme(theta, fit.n) for block, theta in model.split(values)])
    errors = np.sqrt(np.maximum(np.concatenate(variances), 0))
    return pd.DataFrame(
        {
            "parameter": [parameter.label for parameter in parameters],
            "estimate": np.where(estimable, np.where(extreme, values.round(), values), np.nan),
            "std_error": np.where(estimable & ~extreme, errors, np.nan),
            "note": np.select(
                [~estimable, extreme, np.isnan(errors)],
                ["not estimable", "on the boundary", "too large for a standard error"],
                "",
            ),
        }
    )


def fitted_table(fit: Fit) -> pd.DataFrame:
    """`observed`, `expected` and Pearson's `residual`, with the cells as the index.

    A joint table too large to list gives only the cells that were observed.
    """
    model, counts = fit.parametrization, fit.counts
    if model.cell_count <= MAX_LISTED:
        index = model.table(fit.values).index
        observed = counts.margin(fit.graph.vertices).ravel()
    else:
        names = fit.graph.vertices
        index = pd.MultiIndex(
            [list(counts.levels[v]) for v in names],
            [counts.codes[v].tolist() for v in names],
            names=names,
        )
        observed = counts.weights
    expected = fitted_counts(fit)
    residual = (observed - expected) / np.sqrt(np.maximum(expected, 1e-300))
    residual[(observed == 0) & (expected < NEGLIGIBLE)] = 0
    columns = {"observed": observed, "expected": expected, "residual": residual}
    return pd.DataFrame(columns, index=index)


def irregularities(fit: Fit) -> tuple[int, list[str]]:
    """How many parameters are not estimable, and which blocks have a cell of probability 0."""
    unknown, boundary = 0, []
    for block, theta in fit.parametrization.split(fit.values):
        counts = fit.counts.margin(block.scope).ravel()
        estimable = block.estimable(theta, counts)
        unknown += int((~estimable).sum())
        vanishing = block.cells(theta)[counts == 0] * fit.n < NEGLIGIBLE
        if vanishing.any() or block.extreme(theta, fit.n)[estimable].any():
            boundary.append(f"the {block}")
    return unknown, boundary


def tested(fit: Fit) -> str:
    """What the deviance tests, and what it does not, in words."""
    hidden, family = bool(fit.graph.bidirected), MODELS[fit.model]
    if not fit.df:
        text = (
            "The model is saturated, so nothing was tested: "
            "a deviance of 0 is no evidence for the graph."
        )
    elif not (family.further_constraints and fit.parametrization.has_further_constraints):
        text = "The deviance tests the graph's independences."
    elif any(pairwise_independences(fit.graph)):
        text = f"The deviance tests the graph's independences, and {family.further_constraints}."
    else:
        form = family.further_constraints
        text = f"The deviance tests only {form}, as the graph has no independences."
    if hidden:
        text += (
            " Hidden variables can imply further constraints, such as "
            f"{family.untested}, which are not tested."
        )
    return text


def cautions(fit: Fit) -> Iterator[str]:
    model, (unknown, boundary) = fit.parametrization, irregularities(fit)
    for block, found in zip(model.blocks, fit.blocks, strict=True):
        if not found.optimum.converged:
            yield f"The fit of the {block} did not converge: the likelihood may go higher."
        if found.optimum.maxima > 1:
            yield (
                f"The likelihood of the {block} has several local maxima. "
                "This is the highest that was reached from several starting points."
            )
        if found.dimension < block.size:
            yield (
                f"The {block} is not identifiable: its {block.size} parameters span "
                f"{found.dimension} dimensions, and df, AIC and BIC count those."
            )
    if unknown:
        subject = "1 parameter is" if unknown == 1 else f"{unknown:,} parameters are"
        cause = "a state of a tail was never observed"
        if fit.dimension < fit.parameter_count:
            cause = f"a model is not identifiable, or {cause}"
        yield (
            f"{subject} not estimable, as happens when {cause}. "
            "The plain χ² figure is doubtful, and fitted counts that depend on them are arbitrary."
        )
    if boundary:
        more = f" and {len(boundary) - 5} more" if len(boundary) > 5 else ""
        yield (
            f"The optimum is on the boundary in {', '.join(boundary[:5])}{more}: a cell has "
            "probability 0, or a parameter is at its limit. "
            "Standard errors there, and the plain χ² figure, are doubtful."
        )
    if model.cell_count > MAX_LISTED:
        yield "The joint table is too large to list, so the fitted table has only observed cells."
        if any(simulated for _, simulated in fitted_margins(fit, model.blocks)):
            yield f"Some standard errors rest on {SIMULATED:,} cases simulated from the fit."


def fitted_factors(fit: Fit) -> list[Factor]:
    """Without the rounding errors that take a cell on the boundary just below 0."""
    return [
        Factor(f.scope, np.maximum(f.values, 0)) for f in fit.parametrization.factors(fit.values)
    ]


def fitted_counts(fit: Fit) -> Floats:
    """The fitted counts of all cells, or of the observed ones where there are too many."""
    if fit.parametrization.cell_count <= MAX_LISTED:
        return fit.n * np.maximum(fit.parametrization.joint(fit.values), 0).ravel()
    expected = np.full(len(fit.counts.weights), float(fit.n))
    for factor in fitted_factors(fit):
        expected *= factor.at(fit.counts.codes)
    return expected


def fitted_margins(fit: Fit, over: Iterable[Block]) -> Iterator[tuple[Floats, bool]]:
    """The fitted counts over each block's scope, and whether they had to be simulated."""
    blocks, factors, cases = fit.parametrization.blocks, fitted_factors(fit), None
    for block in over:
        try:
            exact = sum_product(ancestral_factors(blocks, factors, block.scope), block.scope)
            yield fit.n * exact.ravel(), False
        except AdmgError:  # the ancestors are too entangled to be summed out
            cases = cases or draw(blocks, factors, SIMULATED, np.random.default_rng(0))
            cells = np.ravel_multi_index([cases[v] for v in block.scope], block.shape)
            yield (np.bincount(cells, minlength=block.cell_count) + 0.5) * fit.n / SIMULATED, True
