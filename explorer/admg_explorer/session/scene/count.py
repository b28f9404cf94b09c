"""The corner of the scene that has the choice of model, its count, and its fit."""

from __future__ import annotations

from decimal import Decimal

import admg
from admg import Diagram
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.counting import Count, count, dimension, nested_saving
from admg_explorer.lenses.notices import go_on
from admg_explorer.report.blocks import Button, ask
from admg_explorer.report.paging import LISTING, PAGE
from admg_explorer.report.phrases import counted, decimal, number, scientific
from admg_explorer.session.scene.encoding import Data
from admg_explorer.state.query import LENS, MODEL

_MOST_DIGITS = 24  # of a count that fits on its line

Fact = tuple[str, str]
"""A glossary term or "", and a few words."""


def count_part(context: LensContext, previous: Diagram | None) -> Data:
    """`previous` is the drawing before the last edit, from which the count has changed."""
    graph, model = context.graph, context.query[MODEL]
    data = {
        "models": [
            Button(m.title, ask({MODEL: m.name}), m.name == model) for m in admg.MODELS.values()
        ],
        "scope": _scope(context.diagram),
        "fit": _fit_facts(context),
    }
    if context.data.running and graph.vertices:
        return {**data, "facts": []}
    if refusal := context.refusal():
        return {**data, "failure": f"Not counted. {refusal}", "facts": _facts(context, None)}
    outcome = context.jobs.get(count, graph, model)
    before = previous and context.jobs.known(
        count, context.data.with_data_levels(previous).observed, model
    )
    if (found := outcome.value) is None:
        failure = outcome.failure and f"Not counted. {outcome.failure}"
        return {
            **data,
            "failure": failure,
            "buttons": go_on(outcome),
            "facts": _facts(context, None),
        }
    change = found.parameters - before.parameters if before else 0
    return {
        **data,
        "assumed": context.diagram.assumed_levels,
        "value": str(Decimal(found.parameters)),  # as text: JSON's numbers end at 2^53
        "shown": _short(found.parameters, _MOST_DIGITS),
        "change": ("+" if change > 0 else "−") + _short(abs(change)) if change else "",
        "facts": _facts(context, found),
        "buttons": _other_count(context, found) if model == MODEL.default else [],
    }


def _other_count(context: LensContext, found: Count) -> list[Button]:
    if not (saving := nested_saving(context)):
        return []
    label = f"The nested model has {_short(found.parameters - saving)}. Why?"
    return [Button(label, ask({LENS: "fixing", LISTING: "verma", PAGE: 0}))]


def _facts(context: LensContext, found: Count | None) -> list[Fact]:
    saturated, family = admg.saturated_count(context.graph), admg.MODELS[context.query[MODEL]]
    facts = [("saturated", f"saturated {_short(saturated)}")]
    if found is None:
        return facts
    size: int | None = found.parameters
    if not family.identifiable:
        size = context.jobs.get(dimension, context.graph, family.name).value
    if size is not None:
        noun = "constraint" if saturated - size == 1 else "constraints"
        why = (
            " from independences"
            if context.diagram.hidden and not family.further_constraints
            else ""
        )
        facts.append(("constraints", f"{_short(saturated - size)} {noun}{why}"))
        if size < found.parameters:
            facts.insert(0, ("", f"dimension {_short(size)}"))
    return facts if found.heads is None else [("head", counted(found.heads, "head")), *facts]


def _scope(diagram: Diagram) -> Fact | None:
    """What the count and the formulas are about, if not all that is drawn."""
    observed = counted(len(diagram.observed.vertices), "observed variable")
    if diagram.selected:
        return "selection", f"{observed}, in the selected population"
    return ("latent projection", observed) if diagram.hidden else None


def _fit_facts(context: LensContext) -> list[Fact]:
    if (data := context.document.data) and data.source is None:
        return [("", f"no fit without {data.name}")]
    if (outcome := context.fit()) is None:
        return []
    if (fit := outcome.value) is None:
        return [("", "fitting…" if outcome.running else "no fit: see the Fit lens")]
    facts = [
        ("deviance", f"deviance {decimal(fit.deviance)}"),
        ("bic", f"BIC {decimal(fit.bic, 1)}"),
    ]
    if not fit.df:
        facts.append(("saturated", "nothing is tested"))
    elif context.diagram.hidden:
        facts.append(
            (
                "constraints",
                "no inequality is tested"
                if admg.MODELS[fit.model].further_constraints
                else "only independences are tested",
            )
        )
    if not fit.converged:
        facts.append(("", "not converged"))
    if fit.counts.dropped:
        facts.append(("", f"{counted(fit.counts.dropped, 'row')} dropped"))
    return facts


def _short(n: int, digits: int = 15) -> str:
    return number(n) if n < 10**digits else f"≈{scientific(Decimal(n))}"
