"""Exercises on districts, and on the sets that are made of one: Markov blankets and tails."""

from __future__ import annotations

import admg
from admg import AdmgError, Graph, Path
from admg_explorer.lenses.exercises.exercise import Exercise, Form, Reason
from admg_explorer.report.blocks import Highlight, Mark, Text
from admg_explorer.report.highlights import fade_all_but
from admg_explorer.report.phrases import brief, text
from admg_explorer.state.query import H, Query, W


def district(graph: Graph, query: Query) -> Exercise:
    check_no_undirected(graph)
    if len(query[W]) != 1:
        raise AdmgError("Choose one vertex, in the Districts lens.")
    (v,) = query[W]
    found = admg.district(graph, v)
    inside = [e for e in graph.edges if e.kind.symmetric and e.source in found]
    asked = Highlight(notes={v: "its district?"})

    def objection(answer: frozenset[str]) -> Reason | None:
        for u in admg.in_order(found - answer):
            path = _bidirected_path(graph, found, query[W], u)
            words = text("You missed {}: the bidirected path {} reaches it.", u, path)
            return Reason(words, Highlight(edges={"path": path.edges}, notes={u: "missed"}))
        for u in admg.in_order(answer - found):
            words = text("{} does not belong: no path of ↔ edges alone joins it to {}.", u, v)
            return Reason(words, _struck(u, Highlight(edges={"path": inside})))
        return None

    return Exercise(
        question=text("Find the [district|] of {}, in the whole graph.", v),
        picture=asked,
        form=Form.SET,
        solution=found,
        explanation=lambda _: Reason(
            text("Paths of ↔ edges join {} to these vertices and to no other.", v),
            Highlight([Mark("district", found, 0, outlined=True)], {"path": inside}),
        ),
        objection=objection,
        guess=query[W] | admg.siblings(graph, v),
        is_dull=len(found) in (1, len(graph.vertices)),
        label="District",
        given=query[W],
    )


def blanket(graph: Graph, query: Query) -> Exercise:
    """It is that of the first barren vertex of W, in an(W), as in the Districts lens."""
    check_no_undirected(graph)
    if not query[W]:
        raise AdmgError("Choose a vertex, in the Districts lens.")
    ancestral = admg.ancestors(graph, query[W])
    v, *others = admg.in_order(admg.barren(graph, ancestral))
    scope = f"an({brief([v, *others]) if others else v})"
    question = text("Find the [Markov blanket|] of {} in {}.", v, scope)
    return _around(graph, frozenset({v}), ancestral, scope, question, "Blanket")


def tail(graph: Graph, query: Query) -> Exercise:
    h = query[H]
    if not (h and admg.is_head(graph, h)):
        raise AdmgError("Choose a head, in the Heads lens.")
    question = text("{} is a [head|]. Find its [tail|].", brief(h))
    return _around(graph, h, admg.ancestors(graph, h), f"an({brief(h)})", question, "Tail")


def check_no_undirected(graph: Graph) -> None:
    if graph.undirected:
        raise AdmgError("This is asked only of graphs that have no undirected edge.")


def _around(
    graph: Graph,
    centre: frozenset[str],
    ancestral: frozenset[str],
    scope: str,
    question: Text,
    label: str,
) -> Exercise:
    """Ask for the rest of the centre's district in an ancestral set, with its parents."""
    inner = admg.district(graph, centre, ancestral)
    found = (inner - centre) | admg.parents(graph, inner)
    name = brief(centre) if len(centre) > 1 else min(centre)
    asked = Mark("head", centre, 0, outlined=True)
    around = [Mark("district", inner, 1, outlined=True), fade_all_but(graph, ancestral)]

    def missed(u: str) -> Reason:
        if u in inner:
            path = _bidirected_path(graph, inner, centre, u)
            why, edges = f"{path} puts it into the district of {name} in {scope}", path.edges
        else:
            children = admg.children(graph, u)
            child = admg.in_order(children & centre or children & inner)[0]
            why, edges = f"it is a parent of {child}", (admg.Edge(u, admg.Kind.DIRECTED, child),)
            if child not in centre:
                path = _bidirected_path(graph, inner, centre, child)
                why, edges = f"{why}, which {path} puts into the district", (*edges, *path.edges)
        return Reason(
            [f"You missed {u}: {why}."], Highlight(edges={"path": edges}, notes={u: "missed"})
        )

    def extra(u: str) -> Reason:
        if u not in ancestral:
            words = text("{} does not belong: it lies outside {}.", u, scope)
            return Reason(words, _struck(u, Highlight(around[1:])))
        why = (
            "{} does not belong: it is neither in the [district|] of {} in {}, nor a parent of it."
        )
        return Reason(text(why, u, name, scope), _struck(u, Highlight(around)))

    def objection(answer: frozenset[str]) -> Reason | None:
        faults = [(extra, answer - found), (missed, found - answer)]
        return next((why(admg.in_order(which)[0]) for why, which in faults if which), None)

    because = "The [district|] of {} in {} is {}. Its other members are {}, and its parents {}."
    return Exercise(
        question=question,
        picture=Highlight([asked]),
        form=Form.SET,
        solution=found,
        explanation=lambda _: Reason(
            text(because, name, scope, *map(brief, (inner, inner - centre, found - inner))),
            Highlight([*around, Mark("tail", found, 0)]),
        ),
        objection=objection,
        guess=(admg.parents(graph, centre) | admg.siblings(graph, centre)) - centre,
        is_dull=not found or len(found | centre) == len(graph.vertices),
        label=label,
        barred=centre,
    )


def _bidirected_path(graph: Graph, within: frozenset[str], start: frozenset[str], end: str) -> Path:
    edges = [pair for pair in graph.bidirected if within.issuperset(pair)]
    return next(admg.paths(Graph(within, bidirected=edges), start, end))


def _struck(vertex: str, picture: Highlight) -> Highlight:
    marks = [*picture.marks, Mark("blocker", frozenset({vertex}))]
    return Highlight(marks, picture.edges, {vertex: "does not belong"})
