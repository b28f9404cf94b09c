"""The effect that is asked about: its options, and how it is marked on the canvas."""

from __future__ import annotations

from admg_explorer.report.blocks import Mark
from admg_explorer.report.highlights import A_COLOUR, B_COLOUR
from admg_explorer.report.paging import LISTING
from admg_explorer.state.options import Switch, VertexSet
from admg_explorer.state.query import Query, X, Y

INCLUDE, EXCLUDE = VertexSet("in"), VertexSet("out")
"""What each listed adjustment set must hold, and what it must not."""
GIVEN = VertexSet("given")
"""What the effect is conditional on."""
DIRECT = Switch("direct", False)


def takes_given(query: Query) -> bool:
    """Adjustment and instruments are for the effect in the whole population."""
    return query[LISTING] in ("formula", "data")


def given_in(query: Query) -> frozenset[str]:
    return query[GIVEN] - query[X] - query[Y] if takes_given(query) else frozenset()


def effect_marks(query: Query, z: frozenset[str] = frozenset()) -> list[Mark]:
    return [Mark("x", query[X], A_COLOUR), Mark("y", query[Y], B_COLOUR), Mark("z", z)]
