"""Identification: whether p(y | do(x)) is a function of p, and which.

Let Y* be the ancestors of Y once X is removed. The effect is identified exactly when each district
D of Y* is intrinsic, and then it is Σ_{Y* ∖ Y} ∏ q_D (Richardson, Evans, Robins and Shpitser 2023).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from admg.cancellation import Stop, never, poll
from admg.edges import Edge, Kind
from admg.effects import formulas
from admg.effects.hedges import Hedge, hedge_of, stuck_district, unconditional
from admg.effects.question import Question, ask
from admg.errors import AdmgError
from admg.formula.tree import Equation, Formula
from admg.graph import Graph
from admg.names import Vertices
from admg.nested.intrinsic import closed, fixing_sequence
from admg.nested.kernels import kernel

if TYPE_CHECKING:
    import pandas as pd

    from admg.discrete.data.counts import CountsChoice, Data
    from admg.discrete.data.levels import LevelNames


@dataclass(frozen=True)
class DistrictKernel:
    """A district of Y*, the order in which to fix the other vertices, and the kernel that is left.

    If the district is not intrinsic, `sequence` goes as far as fixing can, and `kernel` is None.
    """

    district: frozenset[str]
    sequence: tuple[str, ...]
    kernel: Equation | None


@dataclass(frozen=True, repr=False)
class Identification:
    """Whether p(y | do(x), given) is identified. Make it with `identify`.

    The verdict takes polynomial time. The formula can be long, so it is made on first use.
    """

    graph: Graph
    x: frozenset[str]
    y: frozenset[str]
    given: frozenset[str]
    _written: list[tuple[Formula, int]] = field(default_factory=list, compare=False, init=False)

    @property
    def identified(self) -> bool:
        return self.hedge is None

    @cached_property
    def hedge(self) -> Hedge | None:
        """Why the effect is not identified. It is a hedge for the joint effect of `reduced`."""
        district = stuck_district(self.joint)
        return hedge_of(self.joint, district) if district else None

    @cached_property
    def adjustment(self) -> frozenset[str] | None:
        """A minimal set that, with `given`, identifies the effect by adjustment. It may be ∅."""
        z = _adjustment(*self._asked)
        return None if z is None else self.graph.indexed.decode(z)

    @property
    def verdict(self) -> str:
        """One of "identified by adjustment", "identified otherwise" and "not identified"."""
        if not self.identified:
            return "not identified"
        return "identified otherwise" if self.adjustment is None else "identified by adjustment"

    @property
    def has_causal_path(self) -> bool:
        """Whether any outcome descends from an exposure."""
        return bool(self._asked[0].carriers)

    @property
    def reduced(self) -> tuple[frozenset[str], frozenset[str]]:
        """X and Y, once rule 2 of the do-calculus has moved each given vertex into one of them."""
        return self.graph.indexed.decode(self.joint.x), self.graph.indexed.decode(self.joint.y)

    @property
    def effect(self) -> Formula:
        """p(y | do(x), given)."""
        question, given = self._asked
        return formulas.effect_symbol(question.g, question.x, question.y, given)

    @property
    def formula(self) -> Formula | None:
        """The effect in terms of p, or None. It is the adjustment formula where there is one."""
        return self._write(never)[0] if self.identified else None

    @property
    def free(self) -> frozenset[str]:
        """The formula's other variables, such as the napkin's z. Any level of them will do."""
        free = self._write(never)[1] if self.identified else 0
        return self.graph.indexed.decode(free) - self.x - self.y - self.given

    def equation(self, *, stop: Stop = never) -> Equation:
        """Return `effect` = `formula`. After this, `formula` and `free` take no time."""
        return Equation(self.effect, self._write(stop)[0])

    @property
    def decomposition(self) -> Equation:
        """The effect in terms of the kernels of `derivation`, identified or not."""
        return Equation(self.effect, formulas.by_districts(self.joint, self._asked[0].y))

    def derivation(self, *, stop: Stop = never) -> Iterator[DistrictKernel]:
        """Yield each district of Y*. `fix(graph, sequence).steps()` leads to its kernel."""
        graph, g = self.graph, self.graph.indexed
        for d in g.districts(self.joint.upstream):
            poll(stop)
            district, left = g.decode(d), g.decode(closed(g, d))
            found = kernel(graph, district, stop=stop) if left == district else None
            yield DistrictKernel(district, fixing_sequence(graph, left), found)

    def identifying_removals(self, *, stop: Stop = never) -> Iterator[Edge]:
        """Yield each edge without which the effect would be identified. It is none if it is.

        >>> [str(e) for e in identify(parse("z -> x -> y <-> x"), "x", "y").identifying_removals()]
        ['x -> y', 'x <-> y']
        """
        if not (hedge := self.hedge):
            return
        question, given = self._asked
        g, own = question.g, set(hedge.edges)
        above = g.decode(g.ancestors(question.y | given))
        below = above & g.decode(g.descendants(g.encode(hedge.roots)))
        for edge in self.graph.edges:
            # It must break the hedge, cut it off from Y, or change what rule 2 allows.
            leads_on = edge.kind is Kind.DIRECTED and below.issuperset(edge.ends)
            if edge in own or leads_on or (given and above.issuperset(edge.ends)):
                poll(stop)
                without = Question(g.without([edge]), question.x, question.y)
                if not stuck_district(unconditional(without, given)):
                    yield edge

    def evaluate(
        self,
        data: Data,
        counts: CountsChoice = None,
        *,
        levels: LevelNames | None = None,
        at: Mapping[str, object] | None = None,
    ) -> pd.DataFrame:
        """Return `formula` on a table's proportions, with a row for each state of x, given and y.

        "probability" is NaN where the formula needs a state that the table lacks. `at` sets the
        levels of the `free` variables. By default they are the commonest. `attrs["at"]` has them.
        """
        from admg.effects.rows import Rows

        formula = self._write(never)[0]
        rows = Rows(self.graph, data, counts, levels, (self.x, self.given, self.y))
        return rows.evaluated(formula, self.free, at or {})

    def check_identified(self) -> None:
        if self.hedge:
            raise AdmgError(f"{self.effect} is not identified. {self.hedge}")

    def __str__(self) -> str:
        return f"{self.effect} is {self.verdict}."

    def __repr__(self) -> str:
        return f"<Identification: {self.effect} is {self.verdict}>"

    @cached_property
    def joint(self) -> Question:
        """The inside of `reduced`."""
        return unconditional(*self._asked)

    @cached_property
    def _asked(self) -> tuple[Question, int]:
        g = self.graph.indexed
        return Question(g, g.encode(self.x), g.encode(self.y)), g.encode(self.given)

    def _write(self, stop: Stop) -> tuple[Formula, int]:
        """The formula, and at least its free vertices outside X, Y and the given ones."""
        self.check_identified()
        if not self._written:
            self._written.append(self._shortest(stop))
        return self._written[0]

    def _shortest(self, stop: Stop) -> tuple[Formula, int]:
        (question, given), joint = self._asked, self.joint
        g, y = question.g, question.y
        # Rule 3 drops the exposures that do not act on Y*.
        acting, kept = joint.x & g.parents(joint.upstream), joint.y & ~y
        if not acting:
            return formulas.by_adjustment(g, 0, y, kept, 0), 0
        if acting & question.x and self.adjustment is not None:
            return formulas.by_adjustment(g, question.x, y, given, g.encode(self.adjustment)), 0
        simpler = (acting, kept) != (question.x, given)
        if simpler and (z := _adjustment(Question(g, acting, y), kept)) is not None:
            return formulas.by_adjustment(g, acting, y, kept, z), 0
        q = formulas.by_kernels(joint, y, stop)
        return q.formula(g), q.free


def identify(graph: Graph, x: Vertices, y: Vertices, given: Vertices = ()) -> Identification:
    """Return whether p(y | do(x), given) is identified, with its formula or else a hedge.

    >>> print(identify(parse("x -> m -> y <-> x"), "x", "y").formula)
    Σ_{m} p(m | x) Σ_{x′} p(y | m, x′) p(x′)
    >>> sorted(identify(parse("z -> x -> y <-> x"), "x", "y").hedge.vertices)
    ['x', 'y']
    """
    question, (others,) = ask(graph, x, y, given=given)
    return Identification(graph, *map(graph.indexed.decode, (question.x, question.y, others)))


def _adjustment(question: Question, given: int) -> int | None:
    """An effect within the strata of `given` is adjusted for only if X does not change them."""
    if given & question.g.descendants(question.x):
        return None
    z = question.first_adjustment(given)
    return None if z is None else z & ~given
