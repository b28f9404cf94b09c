"""The result of a fit."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from math import fsum, isclose, log

import numpy as np

from admg.discrete.data.counts import Counts
from admg.discrete.fitting import diagnostics, exports
from admg.discrete.fitting.cache import BlockFit
from admg.discrete.fitting.testing.chi_square import ChiSquareTest, plain_p_value
from admg.discrete.fitting.testing.significance import deviance_test
from admg.discrete.models.model import Model
from admg.discrete.numerics.factors import Floats
from admg.discrete.sizes import MAX_LISTED
from admg.errors import AdmgError
from admg.graph import Graph


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A maximum-likelihood fit.

    `refitted` has the districts that were not found in the cache. `estimates`, `fitted`, `test`
    and `notes` are computed on first use; `ready` does that now, before the fit leaves a worker.
    """

    parametrization: Model
    counts: Counts
    blocks: tuple[BlockFit, ...]
    refitted: tuple[frozenset[str], ...]

    # These are documented where they are defined.
    estimates = cached_property(diagnostics.estimates)
    fitted = cached_property(diagnostics.fitted_table)
    tested = cached_property(diagnostics.tested)
    summary = exports.summary
    to_csv = exports.to_csv
    to_json = exports.to_json
    to_latex = exports.to_latex
    __str__ = exports.to_text

    @property
    def graph(self) -> Graph:
        """The graph, with the numbers of levels that the data has."""
        return self.parametrization.graph

    @property
    def model(self) -> str:
        return self.parametrization.name

    @property
    def n(self) -> float:
        return self.counts.n

    @property
    def loglik(self) -> float:
        """Σ n(x) log p(x), with no multinomial coefficient."""
        return fsum(block.optimum.loglik for block in self.blocks)

    @property
    def deviance(self) -> float:
        """Twice the log-likelihood that is lost against the saturated model."""
        return max(0.0, 2 * (self.counts.saturated_loglik - self.loglik))

    @property
    def parameter_count(self) -> int:
        return sum(len(block.optimum.theta) for block in self.blocks)

    @property
    def dimension(self) -> int:
        """What `df`, `aic` and `bic` count. Only an unidentifiable MCDN has more parameters."""
        return sum(block.dimension for block in self.blocks)

    @property
    def df(self) -> int:
        return self.parametrization.cell_count - 1 - self.dimension

    @cached_property
    def test(self) -> ChiSquareTest:
        """The test of the deviance."""
        return deviance_test(self)

    @property
    def p_value(self) -> float | None:
        """That of `test`. None for a saturated model, and where `notes` say that there is none."""
        return self.test.p_value

    @property
    def plain_p_value(self) -> float | None:
        """The tail of χ² on `df`, which papers print. Small cells can make it far too low."""
        return plain_p_value(self.deviance, self.df)

    @property
    def replicates(self) -> int:
        """Those of the bootstrap that gave `p_value`, or 0."""
        return self.test.replicates

    @property
    def aic(self) -> float:
        return 2 * self.dimension - 2 * self.loglik

    @property
    def bic(self) -> float:
        return log(self.n) * self.dimension - 2 * self.loglik

    @property
    def converged(self) -> bool:
        return all(block.optimum.converged for block in self.blocks)

    @property
    def values(self) -> Floats:
        """Parameters that give the fitted distribution. Those not estimable are arbitrary."""
        return np.concatenate([block.optimum.theta for block in self.blocks])

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences on how the data was read, and on all that makes the figures doubtful."""
        own = self.parametrization.notes_on(self.counts)
        return (*self.counts.notes, *self._cautions, *self.test.notes, *own)

    @cached_property
    def _cautions(self) -> tuple[str, ...]:
        return tuple(diagnostics.cautions(self))

    @cached_property
    def irregular(self) -> bool:
        """Whether the optimum is on the boundary, or some parameter is not estimable."""
        return any(diagnostics.irregularities(self))

    def ready(self) -> Fit:
        """Compute all that is computed on first use, and return the fit itself."""
        if self.parameter_count <= MAX_LISTED:
            _ = self.estimates
        _ = self.fitted, self.notes, self.tested, self.irregular, self.counts.identity
        return self

    def with_test(self, test: ChiSquareTest) -> Fit:
        """Return the same fit, reporting another test of its deviance, such as a bootstrap."""
        if test.df != self.df or not isclose(test.statistic, self.deviance, abs_tol=1e-6):
            raise AdmgError("That is no test of this fit's deviance. Make one with deviance_test.")
        fit = copy(self)  # which keeps all that has been computed
        vars(fit)["test"] = test
        return fit

    def __repr__(self) -> str:
        return f"<Fit of {self.parameter_count:,} parameters, deviance {self.deviance:.6g}>"
