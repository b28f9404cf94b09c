"""Where a few words go beside a vertex, in a figure that no browser draws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from admg.layout.shapes import FONT_SIZE, RADIUS, gap, stretch, width

_SIZE = 16.0
_MARGIN = 14.0  # which clears the outline of a set
_STOPS = np.linspace(0, 1, 17)[1:-1]
_MOST_CAREFUL = 40

Curve = tuple[complex, complex, complex]


def note_places(
    at: Mapping[str, complex], curves: Sequence[Curve], notes: Sequence[tuple[str, str]]
) -> list[complex]:
    """The centre of each note, given as its vertex and its text, where least is in the way."""
    if len(notes) > _MOST_CAREFUL:
        return [at[v] + _offsets(v, 0)[0] for v, _ in notes]
    a, c, b = np.array(curves, complex).reshape(-1, 3).T[:, :, None]
    points = ((1 - _STOPS) ** 2 * a + 2 * _STOPS * (1 - _STOPS) * c + _STOPS**2 * b).ravel()
    centres, halves, radii = list(at.values()), [stretch(v) for v in at], [RADIUS] * len(at)
    for vertex, text in notes:
        half = width(text) * _SIZE / FONT_SIZE / 2
        options = at[vertex] + np.array(_offsets(vertex, half))[:, None]
        # `gap` is between two shapes as high as a vertex, and a note or a point is lower.
        on_edges = gap(points - options, half) + 2 * RADIUS < _SIZE
        on_others = gap(centres - options, np.add(halves, half)) + 2 * RADIUS < np.add(
            radii, _SIZE / 2
        )
        cost = on_edges.sum(axis=1) + 20 * on_others.sum(axis=1) + np.arange(len(options)) / 4
        centres.append(complex(options[cost.argmin(), 0]))
        halves.append(half)
        radii.append(_SIZE / 2)
    return centres[len(at) :]


def _offsets(vertex: str, half: float) -> list[complex]:
    """Places around a vertex, best first."""
    dx, dy = stretch(vertex) + RADIUS + _MARGIN + half, RADIUS + _MARGIN + _SIZE / 2
    corners = [complex(x * (half + RADIUS), y * dy) for y in (-1, 1) for x in (-1, 1)]
    further = [y * (dy + n * (_SIZE + 4)) * 1j for n in (1, 2) for y in (-1, 1)]
    return [-dy * 1j, dy * 1j, -dx, dx, *corners, *further]
