"""Exercises on causal effects."""

from __future__ import annotations

import admg
from admg import AdmgError, Graph, Identification
from admg_explorer.lenses.effect import adjustment, identification
from admg_explorer.lenses.effect.question import DIRECT, effect_marks
from admg_explorer.lenses.exercises.exercise import Exercise, Form, Reason, yes_or_no
from admg_explorer.report.blocks import Highlight
from admg_explorer.report.phrases import brief, text
from admg_explorer.state.query import Query, X, Y


def adjustment_set(graph: Graph, query: Query) -> Exercise:
    effect, query = _effect(graph, query), query.changed({DIRECT: False})
    x, y = effect.x, effect.y
    parents = admg.parents(graph, x) - x - y

    def why(z: frozenset[str] | None) -> Reason:
        if z is not None:
            said = adjustment.verdict(graph, query, z)
            return Reason(said.detail, said.revealing or Highlight())
        if obstacle := admg.adjustment_obstacle(graph, x, y):
            said = adjustment.no_set_will_do(query, obstacle)
            return Reason(said.detail, said.highlight or Highlight())
        paths = adjustment.verdict(graph, query, frozenset()).revealing or Highlight()
        hint = "Block each dashed path." if effect.adjustment else "Is any biasing path open?"
        return Reason([f"There is one. {hint}"], paths)

    def objection(z: frozenset[str] | None) -> Reason | None:
        is_right = (
            effect.adjustment is None if z is None else admg.is_adjustment_set(graph, x, y, z)
        )
        return None if is_right else why(z)

    words = (
        "Find an [adjustment set|] for the total effect of *X* = {} on *Y* = {}, if there is one."
    )
    return Exercise(
        question=text(words, brief(x), brief(y)),
        picture=Highlight(effect_marks(query)),
        form=Form.SET_OR_NONE,
        solution=effect.adjustment,
        explanation=why,
        objection=objection,
        guess=parents,
        is_dull=not effect.has_causal_path
        or _is_bow(graph, effect)
        or not (objection(frozenset()) or objection(parents)),
        label="Z",
        role="z",
        barred=x | y,
    )


def identified(graph: Graph, query: Query) -> Exercise:
    effect, asked = _effect(graph, query), Highlight(effect_marks(query))
    if hedge := effect.hedge:
        why = Reason([str(hedge)], identification.hedge_picture(query, hedge))
    elif (z := effect.adjustment) is not None:
        why = Reason(
            text("{} is an [adjustment set|].", brief(z)), Highlight(effect_marks(query, z))
        )
    else:
        words = "No adjustment will do, but fixing leaves each [kernel|] of {}."
        why = Reason(text(words, effect.decomposition), asked)
    return yes_or_no(
        text(
            "Is the effect of *X* = {} on *Y* = {} [identified|]?", brief(effect.x), brief(effect.y)
        ),
        asked,
        effect.identified,
        why,
        # Beginners miss what adjustment cannot identify, and hedges that are no bow.
        guess=effect.adjustment is not None if effect.identified else not _is_bow(graph, effect),
        is_dull=not effect.has_causal_path or effect.adjustment == frozenset(),
    )


def _effect(graph: Graph, query: Query) -> Identification:
    if not (query[X] and query[Y]):
        raise AdmgError("Choose X and Y, in the Effect lens.")
    return admg.identify(graph, query[X], query[Y])


def _is_bow(graph: Graph, effect: Identification) -> bool:
    return bool(admg.children(graph, effect.x) & admg.siblings(graph, effect.x) & effect.y)
