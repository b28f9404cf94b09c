"""Edits: pure functions from a diagram, in which every vertex has a position, to another."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import admg
from admg import AdmgError, Diagram, Edge, Graph, Kind
from admg.diagram import Attributes
from admg.formats.parsing.levels import read_levels
from admg.layout.placement import free_spot, placed, room_for
from admg.layout.routing import bend_through
from admg.layout.shapes import RADIUS, gap, rounded, stretch
from admg.limits import MAX_EDGES, MAX_VERTICES, check_limit
from admg_explorer.state.naming import next_name

GRID = 40
End = str | complex
"""An end of a new edge: a vertex, or a point on the canvas."""


def add_vertex(diagram: Diagram, point: complex) -> tuple[Diagram, str]:
    graph, name = diagram.graph, next_name(diagram.graph)
    point = free_spot(diagram.positions, name, point, step=24, room=20)
    grown = _restructured(diagram, [*graph.vertices, name], graph.edges)
    return replace(grown, positions={**diagram.positions, name: rounded(point)}), name


def connect(diagram: Diagram, source: End, kind: Kind, target: End) -> Diagram:
    """Add an edge, and a vertex at either end that is empty canvas."""
    names = []
    for end in (source, target):
        # A quick hand can aim at a vertex that the server has and the browser has not yet drawn.
        name = end if isinstance(end, str) else vertex_at(diagram, end)
        if name is None:
            diagram, name = add_vertex(diagram, complex(end))
        names.append(name)
    if names[0] == names[1]:
        return diagram
    return _with_edge(diagram, Edge.of(names[0], kind, names[1]))


def cycle_closed_by(graph: Graph, edge: Edge) -> admg.Path | None:
    """The directed path with which the edge would make a cycle."""
    return None if edge.kind.symmetric else admg.directed_path(graph, edge.target, edge.source)


def vertex_at(diagram: Diagram, point: complex) -> str | None:
    at = diagram.positions
    gaps = gap([p - point for p in at.values()], [stretch(v) for v in at])
    return list(at)[gaps.argmin()] if at and gaps.min() < -RADIUS else None


def erase(diagram: Diagram, vertices: Collection[str], edges: Collection[Edge]) -> Diagram:
    graph, gone = diagram.graph, {*vertices, *edges}
    return _restructured(
        diagram,
        [v for v in graph.vertices if v not in gone],
        [e for e in graph.edges if gone.isdisjoint((e, *e.ends))],
    )


def reverse(diagram: Diagram, edges: Iterable[Edge]) -> Diagram:
    directed = (edge for edge in edges if not edge.kind.symmetric)
    return _replaced(diagram, {e: Edge(e.target, e.kind, e.source) for e in directed})


def swap_kind(diagram: Diagram, edges: Iterable[Edge]) -> Diagram:
    """Make → into ↔, and any other edge into the → that closes no cycle."""

    def swapped(edge: Edge) -> Edge:
        if not edge.kind.symmetric:
            return Edge.of(edge.source, Kind.BIDIRECTED, edge.target)
        earlier, later = sorted(edge.ends, key=diagram.graph.indexed.number.__getitem__)
        return Edge(earlier, Kind.DIRECTED, later)

    return _replaced(diagram, {edge: swapped(edge) for edge in edges if edge in diagram.graph})


def move(diagram: Diagram, to: Mapping[str, complex]) -> Diagram:
    """Move vertices. Edges that were bent by hand keep their shape."""
    at = {v: rounded(to[v]) if v in to else point for v, point in diagram.positions.items()}
    controls = {
        edge: rounded(
            at[edge.source] + bend_through(diagram, edge) * (at[edge.target] - at[edge.source])
        )
        for edge in diagram.controls
    }
    return replace(diagram, positions=at, controls=controls)


def align(diagram: Diagram, vertices: Collection[str]) -> Diagram:
    """Put vertices on the grid: the given ones, or else all."""
    at = diagram.positions
    return move(diagram, {v: rounded(at[v] / GRID) * GRID for v in vertices or at if v in at})


def bend(diagram: Diagram, edge: Edge, control: complex | None) -> Diagram:
    """Bend an edge by hand, or with None leave its bend to us again."""
    controls = {e: point for e, point in diagram.controls.items() if e != edge}
    if control is not None and edge in diagram.graph:
        controls[edge] = rounded(control)
    return replace(diagram, controls=controls)


def rename(diagram: Diagram, old: str, new: str) -> Diagram:
    graph = diagram.graph
    if new != old and new in graph:
        raise AdmgError(f'There is already a vertex "{new}".')
    name = {v: new if v == old else v for v in graph.vertices}
    edge = {e: Edge.of(name[e.source], e.kind, name[e.target]) for e in graph.edges}
    return replace(
        diagram,
        graph=Graph(
            name.values(), edges=edge.values(), levels={name[v]: k for v, k in graph.levels.items()}
        ),
        level_names={name[v]: names for v, names in diagram.level_names.items()},
        hidden=frozenset(name[v] for v in diagram.hidden),
        selected=frozenset(name[v] for v in diagram.selected),
        positions={name[v]: point for v, point in diagram.positions.items()},
        controls={edge[e]: point for e, point in diagram.controls.items()},
        attributes={
            edge[item] if isinstance(item, Edge) else name[item]: values
            for item, values in diagram.attributes.items()
        },
    )


def make_room(diagram: Diagram, name: str, was: str) -> Diagram:
    """After a rename, so that a longer name covers neither a neighbour nor the edge to it."""
    if name not in diagram.positions:
        return diagram
    at = room_for(diagram.positions, name, was)
    return diagram if at == diagram.positions else move(diagram, at)


def regraph(diagram: Diagram, graph: Graph) -> Diagram:
    """Put another graph in the drawing's place, on the same positions."""
    check_limit(len(graph.vertices), MAX_VERTICES, "vertices")
    check_limit(len(graph.edges), MAX_EDGES, "edges")
    return diagram.with_graph(_as_drawn(graph))


def all_observed(diagram: Diagram, graph: Graph) -> Diagram:
    """Put a graph of observed variables in the drawing's place."""
    return replace(diagram.with_graph(_as_drawn(graph)), hidden=frozenset(), selected=frozenset())


def set_levels(diagram: Diagram, vertex: str, text: str) -> Diagram:
    """From a number, or from names with commas between them, or with | if they hold commas."""
    typed = (text if "|" in text else text.replace(",", "|")).strip() or "2"
    if "|" not in typed and not typed.isdecimal():
        raise AdmgError(
            f'For "{vertex}", give a number, or names with commas between them, as in: no, yes.'
        )
    k, names = read_levels(vertex, typed)
    changed = diagram.with_graph(diagram.graph.with_levels({vertex: k}))
    named = {**changed.level_names, vertex: names}
    return replace(changed, level_names={v: given for v, given in named.items() if given})


def add_named(diagram: Diagram, names: Collection[str]) -> Diagram:
    graph = diagram.graph
    grown = _restructured(diagram, dict.fromkeys([*graph.vertices, *names]), graph.edges)
    return placed(grown)


def toggle(diagram: Diagram, state: str, vertices: Iterable[str]) -> Diagram:
    """Make vertices "hidden" or "selected", or observe them again if all are so already."""
    chosen = frozenset(v for v in vertices if v in diagram.graph)
    states = {"hidden": diagram.hidden - chosen, "selected": diagram.selected - chosen}
    if not chosen <= getattr(diagram, state):
        states[state] |= chosen
    return replace(diagram, hidden=states["hidden"], selected=states["selected"])


def _as_drawn(graph: Graph) -> Graph:
    """Once it is the drawing, a selected population's graph is a graph like any other."""
    return (
        Graph(graph.vertices, edges=graph.edges, levels=graph.levels)
        if graph.selected_on
        else graph
    )


def _restructured(diagram: Diagram, vertices: Collection[str], edges: Collection[Edge]) -> Diagram:
    levels = {v: k for v in vertices if (k := diagram.graph.levels.get(v))}
    return regraph(diagram, Graph(vertices, edges=edges, levels=levels))


def _with_edge(diagram: Diagram, edge: Edge) -> Diagram:
    graph = diagram.graph
    if path := cycle_closed_by(graph, edge):
        raise AdmgError(
            f"{edge.source} → {edge.target} would close the cycle {path} → {edge.target}. "
            f"For a hidden common cause, draw {edge.source} ↔ {edge.target}."
        )
    return _restructured(diagram, graph.vertices, [*graph.edges, edge])


def _replaced(diagram: Diagram, new: Mapping[Edge, Edge]) -> Diagram:
    """Swap edges for others, which take over their bends and attributes."""
    new = {old: edge for old, edge in new.items() if old in diagram.graph}
    edges = dict.fromkeys(edge for edge in diagram.graph.edges if edge not in new)
    for edge in new.values():
        if edge in edges:
            raise AdmgError(f"There is already an edge {edge.pretty}.")
        edges[edge] = None
    if len(new) == 1:  # its refusal can name the edge that closes a cycle
        result = _with_edge(erase(diagram, (), new), *new.values())
    else:
        result = _restructured(erase(diagram, (), new), diagram.graph.vertices, edges)
    bends = {new[old]: point for old, point in diagram.controls.items() if old in new}
    moved: dict[str | Edge, Attributes] = {
        edge: diagram.attributes[old] for old, edge in new.items() if old in diagram.attributes
    }
    return replace(
        result, controls={**result.controls, **bends}, attributes={**result.attributes, **moved}
    )
