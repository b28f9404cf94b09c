"""The figure as TikZ, with what the lens highlights."""

from __future__ import annotations

from collections import defaultdict

import networkx as nx

from admg import Diagram, Edge, Kind
from admg.formats.tikz import Picture, style_of
from admg.layout.notes import note_places
from admg.layout.routing import Route, detours, routes
from admg.layout.shapes import stretch
from admg.text.tex import tex_text
from admg_explorer.report.blocks import Highlight, Mark
from admg_explorer.session.exports.view import View
from admg_explorer.session.options import CAUSES

# The hues of the page's light theme, then grey.
_COLOURS = (
    "0072B2",
    "007F5F",
    "B85500",
    "9C4A8A",
    "5B5FC7",
    "7A6A00",
    "00788C",
    "8A5A44",
    "6B7482",
)
_CROWD = 24  # edges, as in drawing.js
_FAINT = "opacity=0.25"
_FILLED, _RINGED = "fill=#1, text=white", "draw=#1, densely dashed, very thick"
_VERTEX_STYLES = {
    **dict.fromkeys(("head", "a", "b", "x", "y", "barren"), _FILLED),
    **dict.fromkeys(("tail", "blanket", "parent"), _RINGED),
    **dict.fromkeys(("faded", "taken"), "draw=black!30, text=black!40"),
    "district": "draw=#1",
    "chosen": "ultra thick",
    "connected": "fill=#1!20",
    **dict.fromkeys(("c", "z", "given"), "rectangle, fill=black!15"),
    "fixed": "rectangle, sharp corners, very thick",
    "fixable": "draw=#1, ultra thick",
    "remaining": "fill=black!15, very thick",
    "blocker": "double",
}
_LINE_STYLES = {
    "path": "very thick, preaction={draw=yellow!60, -, line width=2.4mm}",
    "causal": "very thick, green!50!black",
    "cut-off": "very thick, green!50!black, densely dotted",
    "biasing": "very thick, magenta!70!black, dashed",
    "descent": "very thick",
    "blocked": "very thick, densely dotted",
    "cut": _FAINT,
    "added": "dashed",
}


def tikz(view: View) -> str:
    picture = Picture(view.diagram)
    highlight = view.report.highlight if view.highlights else Highlight()
    behind = dict(view.report.projected_paths)
    lit = {
        role: {e for edge in edges for e in behind.get(edge, [edge])}
        for role, edges in highlight.edges.items()
    }
    edge_routes = routes(view.diagram)
    for mark in highlight.marks:
        if mark.outlined:
            _region(picture, mark, edge_routes)
    _vertices(picture, highlight)
    if (lines := view.report.lines) is not None:
        found = detours(view.diagram.positions, [line.ends for line in lines])
        drawn = [(line.ends, route) for line, route in zip(lines, found, strict=True)]
        faded = _faded(view.diagram, highlight, len(lines))
        for line, route in zip(lines, found, strict=True):
            styles = [_LINE_STYLES[role] for role in line.role.split()]
            picture.line(line.ends, route, *(styles if faded.isdisjoint(line.ends) else [_FAINT]))
    else:
        drawn = [(edge.ends, route) for edge, route in edge_routes.items()]
        faded = _faded(view.diagram, highlight, len(drawn))
        for edge, route in edge_routes.items():
            styles = [_LINE_STYLES[r] for r, edges in lit.items() if edge in edges]
            if not styles and (any(lit.values()) or not faded.isdisjoint(edge.ends)):
                styles = [_FAINT]
            if view.query[CAUSES] and edge.kind is Kind.BIDIRECTED:
                _hidden_cause(picture, edge, route, styles)
            else:
                picture.line(edge.ends, route, style_of(edge.kind), *styles)
    _notes(picture, highlight, drawn)
    colours = [rf"\definecolor{{admg{i}}}{{HTML}}{{{rgb}}}" for i, rgb in enumerate(_COLOURS)]
    used = {_colour(mark) for mark in highlight.marks}
    picture.commands[:0] = [line for i, line in enumerate(colours) if f"admg{i}" in used]
    return picture.text()


def _colour(mark: Mark) -> str:
    return "black" if mark.colour is None else f"admg{mark.colour % len(_COLOURS)}"


def _faded(diagram: Diagram, highlight: Highlight, edges: int) -> set[str]:
    """The vertices whose edges step back. In a crowded picture, those with no role do too."""
    faded = {v for mark in highlight.marks if mark.role == "faded" for v in mark.vertices}
    marked = {v for mark in highlight.marks for v in mark.vertices}
    crowded = edges > _CROWD and len(marked) > 2
    return faded | (set(diagram.graph.vertices) - marked if crowded else set())


def _vertices(picture: Picture, highlight: Highlight) -> None:
    options = defaultdict(list)
    for mark in highlight.marks:
        for vertex in mark.vertices if mark.role in _VERTEX_STYLES else ():
            picture.styles[f"as {mark.role}"] = _VERTEX_STYLES[mark.role]
            options[vertex].append(f"as {mark.role}={_colour(mark)}")
    for vertex in picture.diagram.graph.vertices:
        picture.vertex(vertex, *options[vertex])


def _notes(
    picture: Picture, highlight: Highlight, drawn: list[tuple[tuple[str, str], Route]]
) -> None:
    """The letters of the sets, and the lens's words beside vertices."""
    marks = [mark for mark in highlight.marks if len(mark.role) == 1]
    at = picture.diagram.positions
    letters = [(v, mark.role.upper()) for mark in marks for v in sorted(mark.vertices) if v in at]
    words = [(v, note) for v, note in highlight.notes.items() if v in at]
    texts = [*(f"${letter}$" for _, letter in letters), *(tex_text(note) for _, note in words)]
    places = note_places(at, [picture.curve(*line) for line in drawn], letters + words)
    for place, text in zip(places, texts, strict=True):
        picture.commands.append(rf"\node[font=\scriptsize] at {picture.point(place)} {{{text}}};")


def _region(picture: Picture, mark: Mark, edge_routes: dict[Edge, Route]) -> None:
    """A pale band over the members, along their bidirected edges or else the shortest joins."""
    at = picture.diagram.positions
    members = [v for v in at if v in mark.vertices]
    inner = {
        edge.ends: route
        for edge, route in edge_routes.items()
        if edge.kind.symmetric and mark.vertices.issuperset(edge.ends)
    }
    parts = nx.utils.UnionFind(members)
    for ends in inner:
        parts.union(*ends)
    joins = [
        (v, min(members[:i], key=lambda u: abs(at[u] - at[v]))) for i, v in enumerate(members) if i
    ]
    joins = [(u, v) for u, v in joins if parts[u] != parts[v]]
    pale = (f"{_colour(mark)}!15", "line cap=round")
    for ends, route in (inner | dict(zip(joins, detours(at, joins), strict=True))).items():
        a, c, b = picture.curve(ends, route)
        path = f"{picture.point(a)} {picture.controls(a, c, b)} {picture.point(b)}"
        picture.draw(path, *pale, f"line width={5 * picture.scale:.2f}mm")
    for v in members:
        path = f"{picture.point(at[v] - stretch(v))} -- {picture.point(at[v] + stretch(v))}"
        picture.draw(path, *pale, f"line width={13 * picture.scale:.2f}mm")


def _hidden_cause(picture: Picture, edge: Edge, route: Route, styles: list[str]) -> None:
    a, c, b = picture.curve(edge.ends, route)
    where = picture.point((a + 2 * c + b) / 4)
    picture.commands.append(
        rf"\node[draw, circle, densely dashed, inner sep=1.3mm] (u) at {where} {{}};"
    )
    for end in edge.ends:
        picture.draw(f"(u) -- {picture.node(end)}", "bidirected", "->", *styles)
