"""A p-value from tables that are simulated under the hypothesis."""

from __future__ import annotations

from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from admg.cancellation import Progress, Stop
from admg.discrete.fitting.testing.chi_square import ChiSquareTest
from admg.discrete.fitting.testing.contrasts import Contrast
from admg.discrete.fitting.testing.strata import Strata
from admg.errors import AdmgError

TIE = 1e-5
"""Scores this close are equal, but for rounding and the optimizer's tolerance."""
MANY_TIES = 0.05


@dataclass(frozen=True)
class Bootstrap:
    replicates: int
    seed: int
    stop: Stop
    progress: Progress | None

    def __post_init__(self) -> None:
        for what, value in ("The number of replicates", self.replicates), ("A seed", self.seed):
            if isinstance(value, bool) or not isinstance(value, Integral) or value < 0:
                raise AdmgError(f"{what} is a whole number, 0 or more, not {value!r}.")

    def applied_to(self, test: ChiSquareTest, subject: Contrast | Strata) -> ChiSquareTest:
        """The test with the p-value (1 + replicates as extreme) / (1 + replicates)."""
        total, observed, extreme, ties = int(self.replicates), subject.score, 0, 0
        tables = subject.replicates(np.random.default_rng(self.seed), self.stop)
        scores = (table.score for table in tables)
        for done in range(total):
            if self.progress:
                self.progress(done, total)
            score = next(scores)
            extreme += score >= observed - TIE
            ties += observed - TIE <= score <= observed + TIE
        if self.progress:
            self.progress(total, total)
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
