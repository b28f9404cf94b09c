"""How often the tests reject at 5%, on seeded tables from models that are true."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

import admg
from admg.discrete.numerics.factors import Factor, Floats, sum_product
from benchmarks.timing import Row

RUNS = 500
CASES_PER_CELL = 0.5, 2, 7, 30
SKEWS = {"even": 1, "skewed": 6}
"""How many times as likely each vertex's first level is as its last, but for its causes."""


@dataclass(frozen=True)
class Trial:
    """A true graph and a test: of its fit, of it within a `larger` graph, or of an independence.

    `independence` has the one-letter names in A, B and C, with commas between the sets.
    """

    text: str
    levels: int
    larger: str = ""
    independence: str = ""
    model: str = "complete"

    def __str__(self) -> str:
        if self.independence:
            a, b, c = self.independence.split(",")
            return f"{a} ⊥ {b}" + (f" given {c}" if c else "") + f" in `{self.text}`"
        name = "MCDN " * (self.model == "mcdn") + f"`{self.text}`"
        return f"{name} within `{self.larger}`" if self.larger else f"Fit of {name}"

    def graph(self, text: str = "") -> admg.Graph:
        g = admg.parse(f"dag {{ {text or self.text} }}")
        return g.with_levels(dict.fromkeys(g.vertices, self.levels))

    def tests(
        self, truth: Floats, n: int, runs: int, bootstrap: int = 0
    ) -> Iterator[admg.ChiSquareTest]:
        g, larger = self.graph(), self.graph(self.larger)
        levels = dict.fromkeys(g.vertices, tuple(map(str, range(self.levels))))
        tables = np.random.default_rng(n).multinomial(n, truth.ravel(), runs)
        for seed, table in enumerate(tables):
            cells = np.array(np.unravel_index(np.flatnonzero(table), truth.shape), np.int16)
            codes = dict(zip(g.vertices, cells, strict=True))
            counts = admg.Counts(levels, codes, table[table > 0].astype(float))
            if self.independence:
                statement = admg.Independence(*map(frozenset, self.independence.split(",")))
                yield admg.independence_test(counts, statement, bootstrap=bootstrap, seed=seed)
                continue
            fit = admg.fit(g, counts, model=self.model)
            if self.larger:
                other = admg.fit(larger, counts, model=self.model)
                yield admg.likelihood_ratio_test(fit, other, bootstrap=bootstrap, seed=seed)
            else:
                yield admg.deviance_test(fit, bootstrap=bootstrap, seed=seed)

    def truth(self, skew: float, effect: float = 0.5, seed: int = 0) -> Floats:
        """A joint table. Each ↔ is a hidden binary cause, and causes add to the log-odds."""
        g, random = self.graph(), np.random.default_rng(seed)
        margin = np.geomspace(skew, 1, self.levels)
        if self.model == "mcdn":
            return _copula_truth(g, margin / margin.sum())
        hidden = {f"{a}↔{b}": (a, b) for a, b in sorted(g.bidirected)}
        factors = [Factor((u,), np.full(2, 0.5)) for u in hidden]
        for v in g.vertices:
            causes = dict.fromkeys(sorted(admg.parents(g, v)), self.levels)
            causes |= {u: 2 for u, ends in hidden.items() if v in ends}
            odds = margin
            for k in causes.values():
                odds = odds[..., None, :] * random.lognormal(0, effect, (k, self.levels))
            factors.append(Factor((*causes, v), odds / odds.sum(axis=-1, keepdims=True)))
        return sum_product(factors, g.vertices)


FIVE, TEN = "a b c d e", "a b c d e f g h i j"
GRID = [
    Trial("a b c", 2),
    Trial("a b c d", 5),
    Trial("a->b->c->d->e->f->g->h", 2),
    Trial("a->b<->c<-d", 3),
    Trial("a b", 3, independence="a,b,"),
    Trial("a<-c->b; a<-d->b", 4, independence="a,b,cd"),
    Trial(TEN, 2, independence="ab,cd,efghij"),
    Trial("a b c d", 5, larger="a->b; c->d"),
    Trial("a->b; c<-d", 2, larger="a->b<->c<-d"),
]
SINGLE = [  # with the margins, the cases, and the replicates of a bootstrap
    (Trial(FIVE, 5), "even", 22_000, 0),
    (Trial(FIVE, 5, independence="a,b,cde"), "even", 22_000, 0),
    (Trial(TEN, 2), "even", 8_000, 0),
    (Trial(TEN, 2, independence="a,b,cdefghij"), "even", 8_000, 0),
    (Trial("a<->b<->c<->d<->e<->f", 2), "even", 400, 0),
    (Trial("a<->b<->c", 4, model="mcdn"), "skewed", 400, 0),
    (Trial("a b c", 2), "skewed", 50, 39),
    (Trial("a<-c->b", 3, independence="a,b,c"), "skewed", 25, 39),
    (Trial("a b c", 3, larger="a->b->c"), "skewed", 20, 39),
]


def rejection_rates() -> Iterator[Row]:
    yield ["Test", "Levels", "Margins", *(f"{k} to a cell" for k in CASES_PER_CELL)]
    for trial, (margins, skew) in product(GRID, SKEWS.items()):
        truth = trial.truth(skew)
        found = (trial.tests(truth, round(k * truth.size), RUNS) for k in CASES_PER_CELL)
        yield [trial, trial.levels, margins, *map(rates, found)]


def single_cases() -> Iterator[Row]:
    yield ["Test", "Levels", "Margins", "Cases", "Replicates", "Rejected"]
    for trial, margins, n, replicates in SINGLE:
        tests = trial.tests(trial.truth(SKEWS[margins]), n, RUNS, replicates)
        yield [trial, trial.levels, margins, f"{n:,}", replicates or None, rates(tests)]


def rates(runs: Iterable[admg.ChiSquareTest]) -> str:
    """The % rejected of the runs with a p-value, that of all by plain χ², and the % with none."""
    tests = list(runs)
    given = [test.p_value <= 0.05 for test in tests if test.p_value is not None]
    plain = [test.plain_p_value is not None and test.plain_p_value <= 0.05 for test in tests]
    text = f"{100 * np.mean(given):.1f}" if len(given) >= len(tests) / 5 else "–"
    none = round(100 * (1 - len(given) / len(tests)))
    return f"{text} ({100 * np.mean(plain):.0f})" + (f", {none}% none" if none else "")


def _copula_truth(g: admg.Graph, margin: Floats, theta: float = 3) -> Floats:
    """For a graph with no arrows."""
    network = admg.CopulaNetwork(g)
    cdf = iter(np.tile(margin.cumsum()[:-1], len(g.vertices)))
    return network.joint([theta if p.label[0] == "θ" else next(cdf) for p in network.parameters])
