"""Whether Z is an adjustment set, why, and which sets are."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import admg
from admg import Flaw, Graph
from admg.cancellation import poll
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_small
from admg_explorer.lenses.effect.question import DIRECT, EXCLUDE, INCLUDE, effect_marks
from admg_explorer.lenses.notices import unfinished
from admg_explorer.report.blocks import (
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Paragraph,
    Row,
    Span,
    ask,
)
from admg_explorer.report.paging import PAGE, needed, paged
from admg_explorer.report.phrases import brief, say, text
from admg_explorer.state.query import Query, X, Y, Z

_PAGE_SIZE = 6


class _Found(NamedTuple):
    verdict: Paragraph
    sets: list[frozenset[str]]
    best: frozenset[str] | None
    obstacle: Flaw | None


def report(context: LensContext) -> tuple[list[Block], Highlight | None]:
    query = context.query
    kinds = [
        Button(label, ask({DIRECT: direct, PAGE: 0}), query[DIRECT] == direct)
        for label, direct in (("Total effect", False), ("Direct effect", True))
    ]
    chooser = Buttons(kinds, is_question=True)
    outcome = context.jobs.get(_adjust, context.graph, query)
    if (found := outcome.value) is None:
        return [*unfinished(outcome), chooser], None
    which = "direct" if query[DIRECT] else "total"
    heading = say("heading", f"Minimal [adjustment sets|adjustment set], for the {which} effect")
    shown, pager = paged(found.sets, query, _PAGE_SIZE)
    listed: list[Block] = [*(_row(query, z) for z in shown), *pager]
    if found.obstacle:
        listed = [no_set_will_do(query, found.obstacle)]
    if found.best is not None:
        listed += [say("heading", "The set of [least variance|]"), _row(query, found.best)]
    legend = (
        "Causal paths are green, and dotted where *Z* blocks them. Open biasing paths are dashed."
    )
    return [found.verdict, heading, *listed, chooser, say("hint", legend)], found.verdict.revealing


def verdict(graph: Graph, query: Query, z: frozenset[str]) -> Paragraph:
    """Its `revealing` picture has the causal paths, and the biasing ones that Z leaves open."""
    x, y = query[X], query[Y]
    flaw = admg.adjustment_flaw(graph, x, y, z, effect=_kind(query))
    if query[DIRECT]:
        own = [e for e in graph.edges if not e.kind.symmetric and e.source in x and e.target in y]
        edges = {
            "causal": own,
            "biasing": list(flaw.path.edges) if flaw and not flaw.vertex else [],
        }
    else:
        found = admg.effect_edges(graph, x, y, z)
        roles = {
            "cut-off": found.causal - found.open_causal,
            "causal": found.open_causal - found.biasing,
            "biasing": found.biasing,
        }
        edges = {role: [e for e in graph.edges if e in some] for role, some in roles.items()}
    picture = Highlight(effect_marks(query, z), edges)
    name = "*Z*" if z else "*Z* = ∅"
    if flaw is None:
        title = text(f"{name} is an [adjustment set|]")
        return Paragraph("yes", title, ["No biasing path is open."], revealing=picture)
    if flaw.vertex:
        marks = [*picture.marks, Mark("blocker", frozenset({flaw.vertex}))]
        picture = replace(picture, marks=marks, notes={flaw.vertex: flaw.kind})
    own_path = Highlight(picture.marks, {"path": flaw.path.edges}, picture.notes)
    return Paragraph(
        "no", text(f"{name} is not an [adjustment set|]"), [str(flaw)], own_path, picture
    )


def no_set_will_do(query: Query, obstacle: Flaw) -> Paragraph:
    picture = Highlight(effect_marks(query), {"biasing": obstacle.path.edges})
    limited = ", with those “in” and “out”" if any(_limits(query)) else ""
    return Paragraph("never", [f"No set will do{limited}"], [str(obstacle)], picture)


def script(query: Query) -> str:
    include, exclude = (admg.in_order(s) for s in _limits(query))
    return f"""\
effect = {_kind(query)!r}
print("flaw in Z:", admg.adjustment_flaw(g, x, y, {admg.in_order(query[Z])!r}, effect=effect))
for z in admg.adjustment_sets(g, x, y, effect=effect, include={include!r}, exclude={exclude!r}):
    print("minimal set:", admg.braces(z))
if effect == "total" and (best := admg.optimal_adjustment_set(g, x, y)) is not None:
    print("least variance:", admg.braces(best))
"""


def _row(query: Query, z: frozenset[str]) -> Row:
    return Row(
        [brief(z, 30)] if z else ["∅", Span("  the empty set will do", "muted")],
        highlight=Highlight([*effect_marks(query), Mark("given", z)]),
        action=ask({Z: z}),
        current=z == query[Z],
    )


def _kind(query: Query) -> str:
    return "direct" if query[DIRECT] else "total"


def _limits(query: Query) -> tuple[frozenset[str], frozenset[str]]:
    include = query[INCLUDE] - query[X] - query[Y]
    return include, query[EXCLUDE] - query[X] - query[Y] - include


@job("Finding the sets", quick=is_small)
def _adjust(task: Task, graph: Graph, query: Query) -> _Found:
    x, y, effect, (include, exclude) = query[X], query[Y], _kind(query), _limits(query)
    said, sets = verdict(graph, query, query[Z]), []
    found = admg.adjustment_sets(graph, x, y, effect=effect, include=include, exclude=exclude)
    for z in islice(found, needed(query, _PAGE_SIZE)):
        poll(task.stop)
        sets.append(z)
    if not sets:
        why = admg.adjustment_obstacle(graph, x, y, effect=effect, include=include, exclude=exclude)
        return _Found(said, [], None, why)
    best = None if query[DIRECT] else admg.optimal_adjustment_set(graph, x, y)
    obeys = best is not None and include <= best and exclude.isdisjoint(best)
    return _Found(said, sets, best if obeys else None, None)
