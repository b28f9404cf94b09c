"""Messages that change the drawing."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

import admg
from admg import AdmgError, Diagram, Edge, EdgeChange, Kind
from admg.indexed import unknown_vertex
from admg_explorer.lenses.fixed import FIXED
from admg_explorer.report.phrases import counted
from admg_explorer.session.actions import ACTIONS, Selection
from admg_explorer.session.link import Saved
from admg_explorer.session.messages.registry import Point, Reply, message
from admg_explorer.session.opening import drawn
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.covering import cover_of
from admg_explorer.state import edits
from admg_explorer.state.document import renaming
from admg_explorer.state.query import LENS, MODEL

_PREVIEW_SECONDS, _ADOPT_SECONDS = 0.015, 0.25


@message
def act(
    store: Store, action: str, vertices: tuple[str, ...] = (), edges: tuple[Edge, ...] = ()
) -> None:
    if run := ACTIONS[action].run:
        run(store, Selection(vertices, edges))


@message
def add(store: Store, at: Point) -> None:
    store.edit(edits.add_vertex(store.diagram, complex(*at))[0])


@message
def connect(store: Store, source: str | Point, kind: Kind, target: str | Point) -> None:
    diagram = store.diagram
    store.edit(edits.connect(diagram, _end(diagram, source), kind, _end(diagram, target)))
    if store.query[LENS] == "fixing":
        new = [edge for edge in store.diagram.graph.edges if edge not in diagram.graph]
        if any(
            edge.has_arrowhead_at(v) for edge in new for v in edge.ends if v in store.query[FIXED]
        ):
            store.notice = f"{new[0].pretty} is in the graph, but fixing takes it out of view."


@message
def probe(store: Store, source: str | Point, kind: Kind, target: str | Point) -> Reply:
    """What would an edge do? Close a cycle, or change the count, if that is quick to know."""
    diagram = store.context().diagram
    ends = _end(diagram, source), _end(diagram, target)
    if isinstance(source, str) and isinstance(target, str):
        edge = Edge.of(source, kind, target)
        if path := edits.cycle_closed_by(diagram.graph, edge):
            return {"cycle": path.edges, "label": "would close a cycle"}
        if edge in diagram.graph:
            return {"label": "already there"}
    if cover_of(store.context()):
        return {"label": ""}
    stop, family = admg.after(_PREVIEW_SECONDS), admg.MODELS[store.query[MODEL]]
    try:
        before, after = (
            admg.parameter_count(family.check(d.observed), model=family.name, stop=stop)
            for d in (diagram, edits.connect(diagram, ends[0], kind, ends[1]))
        )
    except admg.Cancelled:
        return {"label": ""}
    except AdmgError:
        return {"cycle": [], "label": "not allowed here"}
    sign = "−" if after < before else "+"
    return {"label": sign + counted(abs(after - before), "parameter"), "count": True}


@message
def move(store: Store, to: list[tuple[str, Point]], burst: bool = False) -> None:
    moved = edits.move(store.diagram, {name: complex(*point) for name, point in to})
    store.edit(moved, burst="nudging" if burst else "")


@message
def bend(store: Store, edge: Edge, control: Point, burst: bool = False) -> None:
    store.edit(edits.bend(store.diagram, edge, complex(*control)), burst="bending" if burst else "")


@message
def rename(store: Store, vertex: str, to: str) -> None:
    name = to.strip()
    store.commit(store.document.renamed(vertex, name), store.query.renamed(renaming(vertex, name)))


@message
def adopt(store: Store, which: Literal["projection", "ancestral", "pinned"]) -> None:
    """Make the graph that is shown beside the drawing the working one."""
    diagram, pinned = store.diagram, store.document.pinned
    if which == "projection":
        store.edit(edits.regraph(diagram, diagram.observed))
    elif which == "ancestral":
        maximal = admg.MODELS[store.context().model_with_heads].maximal_graph
        assert maximal is not None
        try:
            graph = maximal(diagram.observed, stop=admg.after(_ADOPT_SECONDS))
        except admg.Cancelled:
            raise AdmgError(
                "That takes too long here. Use the library for so large a graph."
            ) from None
        store.edit(edits.regraph(diagram, graph))
    elif pinned:
        store.show_other(drawn(replace(store.document, pinned=diagram), Saved(pinned)), store.query)


@message
def change(store: Store, removed: Edge | None = None, added: Edge | None = None) -> None:
    """Change one edge of the observed variables' graph."""
    diagram = store.diagram
    store.edit(edits.regraph(diagram, EdgeChange(removed, added).applied_to(diagram.observed)))
    if diagram.unobserved:
        store.notice = "The edit was made to the observed variables’ graph. Undo shows the rest."


def _end(diagram: Diagram, end: str | Point) -> edits.End:
    if not isinstance(end, str):
        return complex(*end)
    if end not in diagram.graph:
        raise unknown_vertex(end)
    return end


@message
def add_named(store: Store, names: list[str]) -> None:
    store.edit(edits.add_named(store.diagram, names))
    store.viewport_resets += 1


@message
def set_levels(store: Store, vertex: str, text: str) -> None:
    store.rejected_levels.pop(vertex, None)
    try:
        store.edit(edits.set_levels(store.diagram, vertex, text))
    except AdmgError as error:
        store.rejected_levels[vertex] = str(error)
