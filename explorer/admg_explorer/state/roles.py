"""Exposures, outcomes and adjusted vertices: flags of the drawing, which the query mirrors."""

from __future__ import annotations

from admg import Diagram
from admg_explorer.state.document import Document
from admg_explorer.state.query import Changes, Query, X, Y, Z


def roles_in(diagram: Diagram) -> Changes:
    """Only an observed vertex has a role, and one with several flags has the first."""
    x = diagram.exposures - diagram.unobserved
    y = diagram.outcomes - diagram.unobserved - x
    return {X: x, Y: y, Z: diagram.adjusted - diagram.unobserved - x - y}


def with_roles(document: Document, query: Query) -> Document:
    """Flag the query's vertices. Hidden ones keep their flags."""
    diagram, unobserved = document.diagram, document.diagram.unobserved
    if all(query[option] == members for option, members in roles_in(diagram).items()):
        return document
    flagged = diagram.with_roles(
        exposures=query[X] | diagram.exposures & unobserved,
        outcomes=query[Y] | diagram.outcomes & unobserved,
        adjusted=query[Z] | diagram.adjusted & unobserved,
    )
    return document.redrawn(flagged)
