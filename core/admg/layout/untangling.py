"""Slide vertices along their rows until edges are short, seldom cross, and miss other vertices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from admg.layout.shapes import RADIUS, gap, stretch

Points = NDArray[np.complex128]
_SWEEPS = 8
_STOPS = 33
_SHORTEST = 55.0  # an edge with less room between its vertices is mostly arrowhead
_CROSSING, _COLLISION, _CROWDING = 1.0, 5.0, 1000.0


def untangled(
    at: Mapping[str, complex], pairs: Sequence[tuple[str, str]], width: float
) -> dict[str, complex]:
    """Move each vertex in turn to its best stop, in a band that is at least this wide."""
    if not pairs:
        return dict(at)
    number = {name: i for i, name in enumerate(at)}
    points, reach = np.array(list(at.values())), np.array([stretch(name) for name in at])
    ends = np.array([(number[a], number[b]) for a, b in pairs])
    half = max(width / 2, abs(points.real).max() + 70)
    scale = max(150.0, half / 2)
    stops = np.linspace(-half, half, _STOPS) if width else np.arange(-half, half + 1, 23.0)
    for _ in range(_SWEEPS):
        before = points.copy()
        for v in range(len(points)):
            touching = (ends == v).any(axis=1)
            neighbours = ends[touching].sum(axis=1) - v
            xs = np.concatenate([[points[v].real], points[neighbours].real, stops])
            options = xs + 1j * points[v].imag
            cost = _cost(v, options, neighbours, ends[~touching], points, reach, scale)
            points[v] = options[cost.round(6).argmin()]
        if (before == points).all():
            break
    return dict(zip(at, points.tolist(), strict=True))


def _cost(
    v: int,
    options: Points,
    neighbours: NDArray[np.int_],
    other_edges: NDArray[np.int_],
    points: Points,
    reach: NDArray[np.float64],
    scale: float,
) -> NDArray[np.float64]:
    """What each option costs. Axes run over options, v's own edges, and other things."""
    here, there = options[:, None, None], points[neighbours][None, :, None]
    c, d = points[other_edges].T
    everyone = np.arange(len(points))
    crossings = (_side(here, there, c) * _side(here, there, d) < 0) & (
        _side(c, d, here) * _side(c, d, there) < 0
    )
    bystander = (everyone != v) & (everyone != neighbours[:, None])
    collisions = (_hits(here, there, points, reach) * bystander).sum(axis=(1, 2))
    collisions += _hits(c, d, options[:, None], reach[v]).sum(axis=1)
    in_row = (everyone != v) & (points.imag == options[0].imag)
    room = np.where(np.isin(everyone, neighbours), 75, 40)
    crowded = (gap(options[:, None] - points, reach + reach[v]) < room) & in_row
    length = (((here - there).real / scale) ** 2).sum(axis=(1, 2))
    stubs = (gap(here - there, reach[v] + reach[neighbours, None]) < _SHORTEST).sum(axis=(1, 2))
    return np.asarray(
        _CROSSING * crossings.sum(axis=(1, 2))
        + _COLLISION * collisions
        + _CROWDING * crowded.sum(axis=1)
        + 0.5 * length
        + 0.6 * stubs
    )


def _side(a: Points, b: Points, point: Points) -> NDArray[np.float64]:
    return np.asarray(((b - a).conjugate() * (point - a)).imag.round(3))


def _hits(a: Points, b: Points, centre: Points, reach: NDArray[np.float64]) -> NDArray[np.float64]:
    """From 0 to 1, how squarely the segment from a to b runs through a vertex."""
    chord = np.where(a == b, 1, b - a)
    relative = (centre - a) / chord
    extent = RADIUS + 16 + reach * abs(chord.imag) / abs(chord)
    depth = 1 - abs(relative.imag) * abs(chord) / extent
    return np.where((abs(relative.real - 0.5) < 0.5) & (depth > 0), 0.4 + 0.6 * depth, 0)
