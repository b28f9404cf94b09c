"""Exposures, outcomes and adjusted vertices: flags of the drawing, which the query mirrors."""

from __future__ import annotations

from admg import Diagram
from admg_explorer.state.query import Changes, X, Y, Z


def roles_in(diagram: Diagram) -> Changes:
    """Only an observed vertex has a role, and one with several flags has the first."""
    x = diagram.exposures - diagram.unobserved
    y = diagram.outcomes - diagram.unobserved - x
    return {X: x, Y: y, Z: diagram.adjusted - diagram.unobserved - x - y}


def flagged(diagram: Diagram, changes: Changes) -> Diagram:
    """Give the vertices the roles that are among the changes. Hidden ones keep their flags."""
    old = roles_in(diagram)
    given = {role: changes[role] for role in old if role in changes}
    if all(old[role] == members for role, members in given.items()):
        return diagram
    taken, unobserved = frozenset().union(*given.values()), diagram.unobserved
    new = {role: given.get(role, members - taken) for role, members in old.items()}
    return diagram.with_roles(
        exposures=new[X] | diagram.exposures & unobserved,
        outcomes=new[Y] | diagram.outcomes & unobserved,
        adjusted=new[Z] | diagram.adjusted & unobserved,
    )
