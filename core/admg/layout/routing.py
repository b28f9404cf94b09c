"""How each edge bends: bows part, and edges go around the vertices in their way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from admg.diagram import Diagram
from admg.edges import Edge, Kind
from admg.layout.shapes import RADIUS, stretch

_CLEARANCE = RADIUS + 20
_BENDS = np.linspace(-0.9, 0.9, 37)
_BOW = 0.2
_ARC, _ARC_DEPTH = 0.16, 44
_MOST_PAIRS = 1_000_000  # of an edge and an obstacle. Denser pictures gain nothing from detours.
_MOST_NEAR = 25_000  # of those, the pairs against which each bend is tried


class Route(NamedTuple):
    """A quadratic curve, given so that it follows its ends when they are dragged.

    It runs from a to b, which lie `start` and `end` to the right of the centres of its vertices.
    Its control point is a + bend × (b − a), so that a bend of 0.5 is straight.
    """

    start: float
    end: float
    bend: complex


def routes(diagram: Diagram) -> dict[Edge, Route]:
    """Route every edge of a diagram in which each vertex has a position."""
    edges, at = diagram.graph.edges, diagram.positions
    sides = _bow_sides(diagram)
    middle = sum(at.values()) / (len(at) or 1)
    found = detours(
        at,
        [edge.ends for edge in edges],
        [_liking(edge, at, middle, sides.get(edge, 0)) for edge in edges],
        [sides.get(edge, 0) for edge in edges],
    )
    by_hand = {edge: Route(0, 0, bend_through(diagram, edge)) for edge in diagram.controls}
    return dict(zip(edges, found, strict=True)) | by_hand


def bend_through(diagram: Diagram, edge: Edge) -> complex:
    """The bend of an edge that has a control point."""
    a, b = (diagram.positions[end] for end in edge.ends)
    return (diagram.controls[edge] - a) / (b - a) if a != b else 0.5


def detours(
    at: Mapping[str, complex],
    pairs: Sequence[tuple[str, str]],
    liked: Sequence[float] | None = None,
    sides: Sequence[int] | None = None,
) -> list[Route]:
    """Join each pair with the bend that is closest to the liked one and clears other vertices.

    A side of 1 or −1 allows only bends of that sign.
    """
    if not pairs:
        return []
    number = {name: i for i, name in enumerate(at)}
    centres, stretches = np.array(list(at.values()), complex), np.array([stretch(v) for v in at])
    ends = np.array([(number[a], number[b]) for a, b in pairs])
    # On a long name, edges spread along the pill instead of crowding its middle.
    lean = np.angle(centres[ends[:, 1]] - centres[ends[:, 0]])
    shifts = np.cos(lean)[:, None] * stretches[ends] * [1, -1]
    a, b = (centres[ends] + shifts).T
    bends = np.array(liked or [0.0] * len(pairs))
    discs, owners = _discs(centres, stretches)
    if len(pairs) * len(discs) <= _MOST_PAIRS:
        chord = np.where(a == b, 1, b - a)[:, None]
        relative = (discs - a[:, None]) / chord
        near = (abs(relative.real - 0.5) < 0.5) & (owners != ends[:, :1]) & (owners != ends[:, 1:])
        near &= abs(relative.imag) < _BENDS[-1] / 2 + _CLEARANCE / abs(chord)
        _avoid(bends, np.array(sides or [0] * len(pairs)), relative, near, abs(chord[:, 0]))
    return [
        Route(start, end, complex(0.5, bend))
        for (start, end), bend in zip(shifts.round().tolist(), bends.round(3).tolist(), strict=True)
    ]


def _avoid(
    bends: NDArray[np.float64],
    sides: NDArray[np.int_],
    relative: NDArray[np.complex128],
    near: NDArray[np.bool_],
    lengths: NDArray[np.float64],
) -> None:
    """Change the bends that run into a disc. `relative` has the discs in each edge's own frame."""
    edge, _ = np.nonzero(near)
    points = relative[near]
    blocked = np.unique(edge[_intrusion(points, lengths[edge], bends[edge]) > 0])
    kept = np.isin(edge, blocked)
    if not 0 < kept.sum() <= _MOST_NEAR:
        return
    depth = _intrusion(points[kept, None], lengths[edge[kept], None], _BENDS)
    cost = np.add.reduceat(depth**2, np.searchsorted(edge[kept], blocked))
    cost += abs(_BENDS - bends[blocked, None]) * lengths[blocked, None] / 2
    side = sides[blocked, None]
    cost[(side != 0) & (side * _BENDS < _BOW - 0.01)] = np.inf
    bends[blocked] = _BENDS[cost.argmin(axis=1)]


def _intrusion(
    points: NDArray[np.complex128], length: NDArray[np.float64], bend: NDArray[np.float64]
) -> NDArray[np.float64]:
    """How far inside each point's clearance the parabola y = 2 × bend × t(1 − t) passes."""
    t = points.real
    distance = abs(points.imag - 2 * bend * t * (1 - t)) / np.hypot(1, 2 * bend * (1 - 2 * t))
    return np.asarray(np.maximum(0, _CLEARANCE - distance * length))


def _discs(
    centres: NDArray[np.complex128], stretches: NDArray[np.float64]
) -> tuple[NDArray[np.complex128], NDArray[np.int_]]:
    """Cover each pill with a row of discs, and say whose each is."""
    counts = 1 + np.ceil(np.minimum(stretches / 20, 20)).astype(int)
    owners = np.repeat(np.arange(len(centres)), counts)
    index = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    along = 2 * index / np.maximum(counts - 1, 1)[owners] - 1
    return centres[owners] + along * stretches[owners], owners


def _upward(chord: complex) -> int:
    """The sign of the bends that bulge up, or to the left on an edge that is nearly upright."""
    return -1 if chord.real - 0.3 * chord.imag > 0 else 1


def _liking(edge: Edge, at: Mapping[str, complex], middle: complex, side: int) -> float:
    """Bidirected edges bulge gently, away from the middle of the drawing."""
    if side or edge.kind is not Kind.BIDIRECTED:
        return side * _BOW
    chord = at[edge.target] - at[edge.source] or 1
    inward = ((middle - at[edge.source]) / chord).imag * abs(chord)
    side = _upward(chord) if abs(inward) < RADIUS / 2 else -1 if inward > 0 else 1
    return side * min(_ARC, _ARC_DEPTH / abs(chord))


def _bow_sides(diagram: Diagram) -> dict[Edge, int]:
    """For each edge of a bow, the sign of its bend."""
    graph, at = diagram.graph, diagram.positions
    sides = {}
    for pair, edges in Counter(frozenset(edge.ends) for edge in graph.edges).items():
        if edges > 1:
            first, second = sorted(
                graph.edges_between(*pair),
                key=lambda edge: (edge not in diagram.controls, edge.kind is Kind.DIRECTED),
            )
            side = _upward(at[first.target] - at[first.source])
            if first in diagram.controls:
                side = 1 if bend_through(diagram, first).imag > 0 else -1
            sides[first] = side
            sides[second] = -side if first.source == second.source else side
    return sides
