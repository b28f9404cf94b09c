"""The part of the scene that is always in view: the formulas and the count."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate

import admg
from admg import Diagram, Graph
from admg.cancellation import Stop
from admg.counting import CountCache
from admg.formula.tree import Equation, Formula, Potential, Probability, Product, Sum, Variable
from admg_explorer.jobs import on_graphs
from admg_explorer.lenses import shown_equations
from admg_explorer.lenses.phrases import counted, decimal, number, scientific
from admg_explorer.lenses.subject import Subject, go_on
from admg_explorer.scene.encoding import Data
from admg_explorer.state.evidence import Evidence
from admg_explorer.state.query import Query
from admg_explorer.state.work import Work

_MOST_VARIABLES = 4_000  # in one formula. Long tails can make it grow with the square of the graph.
_MOST_ON_THE_LEFT = 36  # characters, beyond which p(x₁, x₂, …) is written p(x_V)


def formulas(subject: Subject) -> list[Data]:
    query = Query(subject.query.lens, subject.query.w)
    outcome = subject.work.get(
        "formulas", _formulas, subject.graph, query, inline=not subject.is_large
    )
    return outcome.value or []


class Tally:
    """The count, and its change since the last edit."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._graph, self._loads = Graph(), 0
        self._now: int | None = 0
        self._before: int | None = None
        self._districts: CountCache = {}

    def counts(self, subject: Subject, loads: int) -> Data:
        graph, evidence = subject.graph, subject.evidence
        data = {
            "scope": _scope(subject.diagram),
            "fit": _fit_facts(evidence, subject.diagram),
        }
        if evidence and evidence.levels_pending and graph.vertices:
            return {**data, "facts": []}
        if graph != self._graph:
            self._before = self._now if loads == self._loads else None
        self._graph, self._loads = graph, loads
        outcome = self._work.get("count", on_graphs.count, graph, known=self._districts)
        self._now = outcome.value[0] if outcome.value else None
        saturated = admg.saturated_count(graph)
        facts = [["saturated", f"saturated {_short(saturated)}"]]
        if outcome.value is None:
            failure = outcome.failure and f"Not counted. {outcome.failure}"
            return {**data, "failure": failure, "button": go_on(outcome), "facts": facts}
        parameters, heads, self._districts = outcome.value
        change = 0 if self._before is None else parameters - self._before
        constraints = saturated - parameters
        why = " from independences" if subject.diagram.hidden else ""
        return {
            **data,
            "assumed": subject.diagram.assumed_levels,
            "value": str(Decimal(parameters)),  # as text: JSON's numbers end at 2^53
            "shown": number(parameters),
            "change": ("+" if change > 0 else "−") + _short(abs(change)) if change else "",
            "facts": [
                ["head", counted(heads, "head")],
                *facts,
                ["constraints", f"{_short(constraints)} constraint{'s' * (constraints != 1)}{why}"],
            ],
        }


def _scope(diagram: Diagram) -> list[str] | None:
    """A glossary term, and what the count and the formulas are about."""
    observed = counted(len(diagram.observed.vertices), "observed variable")
    if diagram.selected:
        return ["selection", f"{observed}, in the selected population"]
    return ["latent projection", observed] if diagram.hidden else None


def _fit_facts(evidence: Evidence | None, diagram: Diagram) -> list[list[str]]:
    if evidence and (fit := evidence.fit):
        facts = [
            ["deviance", f"deviance {decimal(fit.deviance)}"],
            ["bic", f"BIC {decimal(fit.bic, 1)}"],
        ]
        if not fit.df:
            facts.append(["saturated", "nothing is tested"])
        elif diagram.hidden:
            facts.append(["constraints", "only independences are tested"])
        if not fit.converged:
            facts.append(["", "not converged"])
        if fit.counts.dropped:
            facts.append(["", f"{counted(fit.counts.dropped, 'row')} dropped"])
        return facts
    if evidence and evidence.holdup:
        return [["", "no fit: see the Fit lens" if evidence.holdup.failure else "fitting…"]]
    return []


def _formulas(graph: Graph, query: Query, *, stop: Stop) -> list[Data]:
    return [_formula(name, equation) for name, equation in shown_equations(graph, query).items()]


def _formula(name: str, equation: Equation) -> Data:
    left, right = equation.left, equation.right
    product = right.body if isinstance(right, Sum) else right
    assert isinstance(left, Probability) and isinstance(product, Product)
    long = sum(len(variable.vertex) + 3 for variable in left.of) > _MOST_ON_THE_LEFT
    factors = list(map(_factor, product.factors))
    sizes = accumulate(len(factor["of"]) + len(factor["given"]) for factor in factors)
    shown = max(1, sum(size <= _MOST_VARIABLES for size in sizes))
    omitted = len(product.factors) - shown
    return {
        "name": name,
        "latex": "" if omitted else equation.latex(),
        "omitted": omitted,
        "left": [("", "x", "W" if name == "margin" else "V")] if long else _symbols(left.of),
        "sum": _symbols(right.over if isinstance(right, Sum) else ()),
        "factors": factors[:shown],
    }


def _factor(factor: Formula) -> Data:
    if isinstance(factor, Potential):
        return {"of": _symbols(factor.of), "given": [], "number": factor.number}
    assert isinstance(factor, Probability)
    return {"of": _symbols(factor.of), "given": _symbols(factor.given)}


def _symbols(variables: Iterable[Variable]) -> list[tuple[str, str, str]]:
    return [(variable.vertex, variable.letter, variable.subscript) for variable in variables]


def _short(n: int) -> str:
    return number(n) if n < 10**15 else f"≈{scientific(Decimal(n))}"
