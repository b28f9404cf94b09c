"""Exercises on the nested model."""

from __future__ import annotations

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.exercises.exercise import Exercise, Reason, yes_or_no
from admg_explorer.lenses.fixed import S, fixed_so_far
from admg_explorer.lenses.fixing import reasons
from admg_explorer.report.blocks import Highlight, Mark
from admg_explorer.report.highlights import chosen
from admg_explorer.report.phrases import brief, text
from admg_explorer.state.query import Query


def fixable(graph: Graph, query: Query) -> Exercise:
    left = fixed_so_far(graph, query)
    if len(asked := query[S]) != 1 or not asked <= left.random:
        raise AdmgError("Choose one vertex that is not fixed, under Closure in the Fixing lens.")
    (v,), fixed = asked, Mark("fixed", frozenset(left.fixed))
    said, picture = reasons.can_be_fixed(left, v)
    start = (
        f"Once {', '.join(left.fixed)} {'are' if left.fixed[1:] else 'is'} fixed, can"
        if left.fixed
        else "Can"
    )
    return yes_or_no(
        text("{} {} be [fixed|fixing]?", start, v),
        Highlight([fixed, *chosen(asked).marks]),
        v in left.fixable,
        Reason(said.detail, picture),
        guess=admg.children(graph, v).isdisjoint(admg.siblings(graph, v)),
        is_dull=not (admg.children(graph, v) and admg.siblings(graph, v)),
    )


def intrinsic(graph: Graph, query: Query) -> Exercise:
    if not (s := query[S]):
        raise AdmgError("Choose a set, under Closure in the Fixing lens.")
    said, picture = reasons.is_intrinsic(graph, s)
    is_joined = len(admg.districts(graph, s)) == 1
    return yes_or_no(
        text("Is *S* = {} [intrinsic|intrinsic set]?", brief(s)),
        chosen(s),
        admg.is_intrinsic(graph, s),
        Reason(said.detail, picture),
        guess=is_joined,
        is_dull=not is_joined or s == admg.district(graph, s),
    )
