"""What the browser may ask. Each message is `{"do": name, …arguments}`, and is checked by type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Base64Bytes, ConfigDict, Field, TypeAdapter, validate_call

import admg
from admg import AdmgError, Diagram, Edge, EdgeChange, Kind
from admg.indexed import unknown_vertex
from admg.limits import MAX_COORDINATE
from admg_explorer.actions import ACTIONS, Selection
from admg_explorer.lenses import LENSES
from admg_explorer.lenses.report import counted
from admg_explorer.state import edits, link
from admg_explorer.state.query import SETS, Query
from admg_explorer.state.store import Store
from admg_explorer.teaching import guide

Reply = dict[str, Any] | None
Handler = TypeVar("Handler", bound=Callable[..., Reply])
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE / 10, le=MAX_COORDINATE / 10)]
Point = tuple[Coordinate, Coordinate]

_HANDLERS: dict[str, Callable[..., Reply]] = {}
_QUERY = TypeAdapter(Query)
_PREVIEW_SECONDS, _ADOPT_SECONDS = 0.015, 0.25
QUESTIONS = {"probe", "save"}  # these change nothing, and have a reply


def handle(store: Store, do: str, **arguments: object) -> Reply:
    return _HANDLERS[do](store, **arguments)


def _message(handler: Handler) -> Handler:
    check = validate_call(config=ConfigDict(arbitrary_types_allowed=True, defer_build=True))
    _HANDLERS[handler.__name__] = check(handler)
    return handler


def _end(diagram: Diagram, end: str | Point) -> edits.End:
    if not isinstance(end, str):
        return complex(*end)
    if end not in diagram.graph:
        raise unknown_vertex(end)
    return end


@_message
def visit(
    store: Store,
    address: str | None,
    draft: str = "",
    first: bool = False,
    presenting: bool = False,
) -> None:
    """The page has opened, or its link was edited. A draft is text that had a mistake in it."""
    if address is not None:
        store.open_link(address)
    if first:
        store.history.forget()
        store.presenting = presenting
    if draft:
        store.type(draft)


@_message
def open_file(
    store: Store, name: str, content: Base64Bytes, role: Literal["", "pinned"] = ""
) -> None:
    try:
        diagram = admg.parse_diagram(content)
        if not diagram.graph.vertices:
            raise AdmgError("it has no vertices.")
        if role == "pinned":
            _pin(store, link.from_file(diagram)[0])
        else:
            store.load(diagram)
    except AdmgError as error:
        raise AdmgError(f"{name} was not opened: {error}") from None


@_message
def save(store: Store) -> Reply:
    return {"text": link.to_file(store.diagram, store.query)}


@_message
def act(
    store: Store, action: str, vertices: tuple[str, ...] = (), edges: tuple[Edge, ...] = ()
) -> None:
    if run := ACTIONS[action].run:
        run(store, Selection(vertices, edges))


@_message
def add(store: Store, at: Point) -> None:
    store.edit(edits.add_vertex(store.diagram, complex(*at))[0])


@_message
def connect(store: Store, source: str | Point, kind: Kind, target: str | Point) -> None:
    diagram = store.diagram
    store.edit(edits.connect(diagram, _end(diagram, source), kind, _end(diagram, target)))


@_message
def probe(store: Store, source: str | Point, kind: Kind, target: str | Point) -> Reply:
    """What would an edge do? Close a cycle, or change the count, if that is quick to know."""
    diagram = store.diagram
    ends = _end(diagram, source), _end(diagram, target)
    if isinstance(source, str) and isinstance(target, str):
        edge = Edge.of(source, kind, target)
        if path := edits.cycle_closed_by(diagram.graph, edge):
            return {"cycle": path.edges, "label": "would close a cycle"}
        if edge in diagram.graph:
            return {"label": "already there"}
    stop = admg.after(_PREVIEW_SECONDS)
    try:
        before = admg.parameter_count(diagram.observed, stop=stop)
        after = admg.parameter_count(
            edits.connect(diagram, ends[0], kind, ends[1]).observed, stop=stop
        )
    except admg.Cancelled:
        return {"label": ""}
    except AdmgError:
        return {"cycle": [], "label": "not allowed here"}
    return {"label": f"+{counted(after - before, 'parameter')}", "count": True}


@_message
def move(store: Store, to: list[tuple[str, Point]], burst: bool = False) -> None:
    moved = edits.move(store.diagram, {name: complex(*point) for name, point in to})
    store.edit(moved, burst="nudging" if burst else "")


@_message
def bend(store: Store, edge: Edge, control: Point, burst: bool = False) -> None:
    store.edit(edits.bend(store.diagram, edge, complex(*control)), burst="bending" if burst else "")


@_message
def rename(store: Store, vertex: str, to: str) -> None:
    name = to.strip()
    query = store.query.mapped(lambda members: (name if v == vertex else v for v in members))
    store.edit(edits.rename(store.diagram, vertex, name), query)


@_message
def pick(store: Store, vertex: str) -> None:
    store.pick(vertex)


@_message
def drop(store: Store, vertex: str) -> None:
    """Take a vertex out of the lens's sets."""
    query = store.query.changed(slot="")
    store.query = (
        LENSES[query.lens]
        .pick(query, vertex)
        .changed(slot=store.query.slot)
        .within(store.diagram.observed)
    )


@_message
def unpick(store: Store) -> None:
    store.unpick()


@_message
def ask(store: Store, changes: dict[str, Any]) -> None:
    query = store.query.choosing() if changes.keys() & SETS else store.query
    query = _QUERY.validate_python(vars(query) | changes)
    store.query = link.checked(query).within(store.diagram.observed)


@_message
def pin(store: Store) -> None:
    _pin(store, store.diagram)


def _pin(store: Store, diagram: Diagram) -> None:
    store.query = link.checked(store.query.changed(pinned=admg.dumps(diagram)))
    store.notice = " ".join(diagram.notes)


@_message
def adopt(store: Store, which: Literal["projection", "ancestral", "pinned"]) -> None:
    """Make the graph that is shown beside the drawing the working one."""
    diagram, pinned = store.diagram, store.query.pinned_diagram
    if which == "projection":
        store.edit(edits.regraph(diagram, diagram.observed))
    elif which == "ancestral":
        try:
            graph = admg.maximal_ancestral_graph(diagram.observed, stop=admg.after(_ADOPT_SECONDS))
        except admg.Cancelled:
            raise AdmgError(
                "That takes too long here. Use the library for so large a graph."
            ) from None
        store.edit(edits.regraph(diagram, graph))
    elif pinned:
        store.load(pinned, store.query.changed(pinned=admg.dumps(diagram)))


@_message
def change(store: Store, removed: Edge | None = None, added: Edge | None = None) -> None:
    """Change one edge of the observed variables' graph."""
    diagram = store.diagram
    store.edit(edits.regraph(diagram, EdgeChange(removed, added).applied_to(diagram.observed)))
    if diagram.hidden:
        store.notice = "The edit was made to the latent projection, which is now the working graph."


@_message
def go_on(store: Store, name: str) -> None:
    store.go_on(name)


@_message
def example(store: Store, key: str) -> None:
    store.dialog = ""
    guide.open_example(store, key)


@_message
def tour(store: Store, step: int) -> None:
    guide.tour_to(store, step)


@_message
def close(store: Store) -> None:
    """Close the dialog. Like any message, it also takes a refusal off the canvas."""
    store.dialog = ""
