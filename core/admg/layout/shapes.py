"""The room that a vertex takes: a disc, stretched sideways into a pill for a longer name."""

from __future__ import annotations

import unicodedata

import numpy as np
from numpy.typing import ArrayLike, NDArray

from admg.names import remembered

RADIUS = 28.0
FONT_SIZE = 25.0
_PADDING = 11.0
_EMS = (
    dict.fromkeys("iljI.,:;'|! ", 0.29)
    | dict.fromkeys("ftr()-", 0.39)
    | dict.fromkeys("mwMW%@", 0.9)
)


@remembered
def stretch(name: str) -> float:
    """Half the length of the pill's straight part. Fonts differ, so this is an estimate."""
    return max(0.0, round(width(name) / 2 + _PADDING - RADIUS))


def width(text: str) -> float:
    """In the type of a vertex's name."""
    return FONT_SIZE * sum(map(_ems, text))


def gap(offsets: ArrayLike, stretches: ArrayLike) -> NDArray[np.float64]:
    """The distance between two outlines, from the centres' offset and the sum of the stretches."""
    offsets = np.asarray(offsets)
    sideways = np.maximum(0, abs(offsets.real) - np.asarray(stretches))
    return np.asarray(np.hypot(sideways, offsets.imag) - 2 * RADIUS)


def rounded(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return _EMS.get(character, 0.69 if character.isupper() else 0.58)
