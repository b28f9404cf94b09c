"""The effect of X on Y: whether it is identified, how, and what the data say of it."""

from __future__ import annotations

import admg
from admg import Diagram, Graph, Identification
from admg.effects.question import CAUSAL_READING, check_causal
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.effect import adjustment, estimates, identification, instruments
from admg_explorer.lenses.effect.question import (
    DIRECT,
    EXCLUDE,
    GIVEN,
    INCLUDE,
    effect_marks,
    given_in,
    takes_given,
)
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.slots import SLOT, Slots, fill_slot, next_slot, slot_chips
from admg_explorer.report.blocks import Block, Highlight, Mark, Paragraph, Report
from admg_explorer.report.paging import LISTING, listings
from admg_explorer.report.phrases import brief, say, text
from admg_explorer.state.query import Query, X, Y, Z

_LISTINGS = {"": "Adjustment", "formula": "Formula", "instruments": "Instruments", "data": "Data"}
_LISTS = {
    "": adjustment.report,
    "formula": identification.report,
    "instruments": instruments.report,
}


def report(context: LensContext) -> Report:
    graph, query = context.graph, context.query
    check_causal(graph)
    which, chooser = listings(query, _LISTINGS)
    given = given_in(query)
    marks = [*effect_marks(query, frozenset() if which else query[Z]), Mark("given", given)]
    question = Highlight(marks, notes=dict.fromkeys(given, "given"))
    chips = slot_chips(query, _slots(query))
    mixed_up = _about_two_roles(context.diagram)
    if not (query[X] and query[Y]):
        how = say("hint", "Click a vertex for the exposure *X*, then one for the outcome *Y*.")
        return Report([*chips[:2], *mixed_up, how, say("hint", CAUSAL_READING)], question, question)
    effect, plots, picture = identification.identified(graph, query), None, None
    if which == "data":
        blocks, plots = estimates.report(context, effect)
    else:
        blocks, picture = _LISTS[which](context)
    if not which:
        blocks += [
            say("heading", "Vertices that the listed sets must have in, or leave out"),
            *chips[3:],
        ]
    top: list[Block] = [
        *chips[: 2 if which == "instruments" else 3],
        _headline(effect, query[DIRECT] and not which),
        chooser,
    ]
    return Report(
        [*mixed_up, *top, *blocks, say("hint", CAUSAL_READING)],
        picture or question,
        question,
        plots=plots,
    )


def _about_two_roles(diagram: Diagram) -> list[Block]:
    x, y, z = diagram.exposures, diagram.outcomes, diagram.adjusted
    twice = x & y | x & z | y & z
    words = "The text gives {} two roles. X goes before Y, and Y before Z."
    return [say("hint", words, brief(twice))] if twice else []


def _headline(effect: Identification, beside_direct: bool) -> Paragraph:
    words = "[Identified|], but not by adjustment" if effect.identified else "Not [identified|]"
    if effect.identified and effect.adjustment is not None:
        words = "[Identified|] by adjustment"
    detail = [] if effect.has_causal_path else text("No causal path leads from *X* to *Y*. ")
    if beside_direct:
        detail.append("This line and the formula are about the total effect.")
    return Paragraph("yes" if effect.identified else "no", text(words), detail)


def script(context: LensContext) -> str:
    query = context.query
    if not (query[X] and query[Y]):
        return ""
    x, y, given = map(admg.in_order, (query[X], query[Y], given_in(query)))
    lines = f"""\
x, y = {x!r}, {y!r}
found = admg.identify(g, x, y, given={given!r})
print(found, found.equation() if found.identified else found.hedge)
"""
    if query[LISTING] == "formula":
        return lines + "print(*found.identifying_removals())\n"
    if query[LISTING] == "instruments":
        return lines + "for one in admg.instruments(g, x, y):\n    print(one.reason, one.assumes)\n"
    if query[LISTING] == "data":
        effect = identification.identified(context.graph, query)
        return lines + (estimates.script(effect) if context.document.data else "")
    return lines + adjustment.script(query)


def _slots(query: Query) -> Slots:
    return (X, Y, GIVEN) if takes_given(query) else (X, Y, Z, INCLUDE, EXCLUDE)


def _pick(graph: Graph, query: Query, vertex: str) -> Query:
    """What must be in or out is no part of Z, so a vertex can be in both."""
    slots = _slots(query)
    if (slot := next_slot(query, slots)) in (INCLUDE, EXCLUDE):
        if vertex in query[X] | query[Y]:
            raise admg.AdmgError(f"{vertex} is an exposure or an outcome, so it is in no such set.")
        other = EXCLUDE if slot == INCLUDE else INCLUDE
        return query.choosing({slot: query[slot] ^ {vertex}, other: query[other] - {vertex}})
    if query[LISTING] == "instruments" and slot == Z and vertex not in query[X] | query[Y]:
        return query
    query = fill_slot(graph, query, vertex, slots[:3])
    return query.changed({s: query[s] - query[X] - query[Y] for s in (Z, GIVEN, INCLUDE, EXCLUDE)})


def _hint(query: Query) -> str:
    key = next_slot(query, _slots(query)).key
    if query[LISTING] == "instruments" and key == Z.key:
        return ""
    return f"put it into {key.upper() if len(key) == 1 else f'“{key}”'} or take it out"


EFFECT = Lens(
    title="Effect",
    report=report,
    script=script,
    options=[SLOT, INCLUDE, EXCLUDE, GIVEN, DIRECT],
    pick=_pick,
    hint=_hint,
    controls={
        "Clear": lambda graph, query: query.choosing(
            dict.fromkeys((X, Y, Z, GIVEN, INCLUDE, EXCLUDE), ())
        ).changed({SLOT: ""}),
        "Swap": lambda graph, query: query.choosing({X: query[Y], Y: query[X]}),
    },
    formulas=identification.formulas,
    starts_jobs=True,
)
