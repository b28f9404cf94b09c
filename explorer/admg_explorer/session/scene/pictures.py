"""A diagram as the browser draws it."""

from __future__ import annotations

from admg import Diagram
from admg.layout.routing import Route, detours, routes
from admg.layout.shapes import stretch
from admg_explorer.report.blocks import Aside, Line
from admg_explorer.report.phrases import say
from admg_explorer.session.scene.encoding import Data

_MOST_ASIDE = 2_000  # edges


def picture(diagram: Diagram, lines: list[Line] | None = None) -> Data:
    at, levels = diagram.positions, diagram.graph.levels
    vertices = [
        {"name": v, "x": at[v].real, "y": at[v].imag, "stretch": stretch(v), "levels": levels[v]}
        | ({"hidden": True} if v in diagram.hidden else {})
        | ({"selected": True} if v in diagram.selected else {})
        for v in diagram.graph.vertices
    ]
    if lines is None:
        edges = [
            {"id": edge, "route": _route(route), "bent": edge in diagram.controls}
            for edge, route in routes(diagram).items()
        ]
    else:
        edges = [
            {"id": (line.ends[0], "", line.ends[1]), "route": _route(route), "role": line.role}
            for line, route in zip(lines, detours(at, [line.ends for line in lines]), strict=True)
        ]
    return {"vertices": vertices, "edges": edges}


def aside_pictures(*asides: Aside | None) -> list[Data]:
    return [_aside_picture(aside) for aside in asides if aside]


def _aside_picture(aside: Aside) -> Data:
    if len(aside.diagram.graph.edges) > _MOST_ASIDE:
        aside = Aside(
            aside.title, Diagram(), [say("note", "It is too large to draw."), *aside.blocks]
        )
    return vars(aside) | {"picture": picture(aside.diagram), "diagram": None}


def _route(route: Route) -> tuple[float, ...]:
    return route.start, route.end, route.bend.real, route.bend.imag
