"""Positions for vertices that have none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from admg.diagram import Diagram
from admg.edges import Kind
from admg.graph import Graph
from admg.layout.layers import ASPECT, layered
from admg.layout.shapes import RADIUS, gap, rounded, stretch
from admg.limits import MAX_COORDINATE

_STEP = 150.0
_COMPASS = np.exp(1j * np.pi * np.array([0, 6, 3, 9, 1, 5, 7, 11, 2, 4, 8, 10]) / 6)
_MOST_SAMPLED = 150
_ROOM = 36.0  # between a vertex that is placed here and any other
_ARROW = 80.0  # the gap in which an edge with two arrowheads is still plain to see


def tidied(diagram: Diagram) -> Diagram:
    """Lay the whole graph out afresh."""
    return replace(diagram, positions=layered(diagram.graph), controls={})


def placed(diagram: Diagram) -> Diagram:
    """Give every vertex a position. Those that have one keep it, if they are a fair share."""
    graph = diagram.graph
    missing = [v for v in graph.indexed.names if v not in diagram.positions]
    if not missing:
        return diagram
    if len(missing) > max(8, len(graph.vertices) / 2) or not diagram.positions:
        return tidied(diagram)
    at = dict(diagram.positions)
    wishes = _wishes(graph)
    while missing:
        vertex = next((v for v in missing if any(u in at for u, _ in wishes[v])), missing[0])
        missing.remove(vertex)
        near = [at[u] + offset for u, offset in wishes[vertex] if u in at] or list(at.values())
        wish = complex(fmean(p.real for p in near), fmean(p.imag for p in near))
        at[vertex] = free_spot(at, vertex, wish)
    return replace(diagram, positions=at)


def free_spot(
    at: Mapping[str, complex], name: str, wish: complex, step: float = _STEP, room: float = _ROOM
) -> complex:
    """The first point on rings around `wish` where a vertex would have room."""
    points, reach = np.array(list(at.values()), complex), np.array([stretch(v) for v in at])
    rings = (wish + n * step * _COMPASS for n in count())
    clear = (
        r[(gap(points - r[:, None], reach + stretch(name)) >= room).all(axis=1)] for r in rings
    )
    return rounded(next(spot for spots in clear for spot in spots))


def room_for(at: Mapping[str, complex], name: str, was: str) -> dict[str, complex]:
    """Move the vertices on either side of a renamed one outward, as far as its new name needs.

    A side moves as a whole, so rows and columns stay, and no two vertices come closer.
    """
    points, reach = np.array(list(at.values()), complex), np.array([stretch(v) for v in at])
    offsets = points - at[name]
    wanted = np.minimum(_ARROW, gap(offsets, reach + stretch(was)))
    crowded = gap(offsets, reach + stretch(name)) < wanted
    apart = np.sqrt(np.maximum(0, (2 * RADIUS + wanted) ** 2 - offsets.imag**2))
    short = np.ceil(reach + stretch(name) + apart - abs(offsets.real))
    for sign in (-1, 1):
        side = sign * offsets.real > 0
        if (pushed := side & crowded).any():
            beyond = sign * offsets.real >= abs(offsets.real[pushed]).min()
            points[beyond] += sign * short[pushed].max()
    return dict(zip(at, points.tolist(), strict=True))


def in_pixels(diagram: Diagram) -> Diagram:
    """Enlarge a drawing that is in another tool's units, in which most vertices would overlap."""
    if "bb" in diagram.settings:  # the frame of dagitty's canvas, in its units
        diagram = replace(
            diagram, settings={k: v for k, v in diagram.settings.items() if k != "bb"}
        )
    points = np.array(list(diagram.positions.values()), complex)
    if len(points) < 2 or RADIUS <= (nearest := _usual_distance(points)) < np.inf:
        return diagram
    if nearest == np.inf:
        return replace(diagram, positions={}, controls={})
    # dagitty stretches each axis to its window, so its drawings have no shape of their own.
    origin, width, height = points.mean(), np.ptp(points.real), np.ptp(points.imag)
    widening = float(np.clip(ASPECT * height / width, 1, 4)) if width else 1.0

    def widened(point: Any) -> Any:
        return (point - origin).real * widening + 1j * (point - origin).imag

    points = widened(points)
    offsets, nearest = _sample(points) - points, _usual_distance(points)
    reach = np.array([stretch(v) for v in diagram.positions])
    room = 2 * RADIUS + _ROOM
    with np.errstate(divide="ignore"):  # the least scale that parts each pair, sideways or upright
        needed = np.minimum(
            (_sample(reach) + reach + room) / abs(offsets.real), room / abs(offsets.imag)
        )
    scale = np.clip(needed[offsets != 0].max(), _STEP / nearest, 3 * _STEP / nearest)
    scale = min(scale, MAX_COORDINATE / 100 / abs(points).max())
    return replace(
        diagram,
        positions={v: rounded(widened(p) * scale) for v, p in diagram.positions.items()},
        controls={e: rounded(widened(p) * scale) for e, p in diagram.controls.items()},
    )


def _usual_distance(points: NDArray[np.complex128]) -> float:
    """The median distance from a point to the nearest that is not the same."""
    apart = abs(_sample(points) - points)
    return float(np.median(np.where(apart < 1e-9, np.inf, apart).min(axis=1)))


def _sample(values: NDArray[Any]) -> NDArray[Any]:
    """As a column, to set against all of them. It keeps a large drawing from taking n² steps."""
    return values[:: 1 + len(values) // _MOST_SAMPLED, None]


def _wishes(graph: Graph) -> dict[str, list[tuple[str, complex]]]:
    """Each vertex would be below its parents, above its children and beside its siblings."""
    wishes = defaultdict(list)
    for source, kind, target in graph.edges:
        offset = _STEP * 1j if kind is Kind.DIRECTED else _STEP + stretch(source) + stretch(target)
        wishes[target].append((source, offset))
        wishes[source].append((target, -offset))
    return wishes
