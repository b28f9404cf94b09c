"""Adjustment: Shpitser, VanderWeele and Robins (2010).

Z is an adjustment set when p(y | do(x)) = Σ_z p(y | x, z) p(z) in every model of the graph. That
is so when it holds nothing forbidden, and m-separates X from Y once the first arrows of the causal
paths are removed. With `effect="direct"`, as in dagitty, only x → y is removed, and the
descendants of y are forbidden.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from admg.bitsets import only_first
from admg.edges import Path
from admg.effects.question import Question, ask
from admg.graph import Graph
from admg.names import Vertices
from admg.structure.ancestry import path_down
from admg.structure.separation import open_path


@dataclass(frozen=True)
class Flaw:
    """Why a set is no adjustment set.

    It leaves `path` open, or no set can block it. Or it holds `vertex`, which is a mediator on the
    causal `path`, or descends by `path` from a mediator or an outcome.
    """

    kind: Literal["open path", "unblockable path", "mediator", "descendant"]
    path: Path
    vertex: str | None = None

    def __str__(self) -> str:
        return {
            "open path": f"The biasing path {self.path} is open.",
            "unblockable path": (
                f"The biasing path {self.path} cannot be blocked by what may be adjusted for"
                + (", without opening another." if self.path.colliders else ".")
            ),
            "mediator": f'"{self.vertex}" is a mediator, on the causal path {self.path}.',
            "descendant": (
                f'"{self.vertex}" descends from "{self.path.vertices[0]}", '
                f"a mediator or an outcome, by {self.path}."
            ),
        }[self.kind]


def is_adjustment_set(
    graph: Graph, x: Vertices, y: Vertices, z: Vertices = (), *, effect: str = "total"
) -> bool:
    """Say whether adjusting for Z gives the effect of X on Y.

    >>> g = parse("p -> x -> y; p -> m <- q -> y")
    >>> is_adjustment_set(g, "x", "y", "m"), is_adjustment_set(g, "x", "y", {"m", "q"})
    (False, True)
    """
    return adjustment_flaw(graph, x, y, z, effect=effect) is None


def adjustment_flaw(
    graph: Graph, x: Vertices, y: Vertices, z: Vertices = (), *, effect: str = "total"
) -> Flaw | None:
    """Return why Z is no adjustment set, or None if it is one.

    >>> print(adjustment_flaw(parse("x -> m -> y; m -> d"), "x", "y", "d"))
    "d" descends from "m", a mediator or an outcome, by m → d.
    """
    question, (adjusted,) = ask(graph, x, y, effect, Z=z)
    if flaw := _forbidden_in(question, adjusted):
        return flaw
    path = open_path(question.back_door, question.x, question.y, adjusted)
    return Flaw("open path", path) if path else None


def adjustment_sets(
    graph: Graph,
    x: Vertices,
    y: Vertices,
    *,
    effect: str = "total",
    include: Vertices = (),
    exclude: Vertices = (),
) -> Iterator[frozenset[str]]:
    """Yield each adjustment set from which no vertex outside `include` can be dropped.

    Nothing is yielded where no set will do; the empty set is yielded where it will. The time from
    one to the next is polynomial. The first is the one closest to X.

    >>> [sorted(z) for z in adjustment_sets(parse("x <- b <- s -> d -> y <- x"), "x", "y")]
    [['b'], ['s'], ['d']]
    """
    question, (included, excluded) = ask(graph, x, y, effect, include=include, exclude=exclude)
    if included & question.forbidden:
        return iter(())
    cuts = question.cuts(included, excluded).minimal_cuts()
    return (question.g.decode(cut | included) for cut in cuts)


def adjustment_obstacle(
    graph: Graph,
    x: Vertices,
    y: Vertices,
    *,
    effect: str = "total",
    include: Vertices = (),
    exclude: Vertices = (),
) -> Flaw | None:
    """Return why no set will do, or None if one will.

    >>> adjustment_obstacle(parse("x -> m -> y <-> x"), "x", "y").path
    <Path x ↔ y>
    """
    question, (included, excluded) = ask(graph, x, y, effect, include=include, exclude=exclude)
    if flaw := _forbidden_in(question, included):
        return flaw
    g = question.back_door
    # If any set will do, this one will.
    largest = g.ancestors(question.x | question.y | included) & ~question.forbidden & ~excluded
    path = open_path(g, question.x, question.y, largest)
    return Flaw("unblockable path", path) if path else None


def forbidden_vertices(
    graph: Graph, x: Vertices, y: Vertices, *, effect: str = "total"
) -> frozenset[str]:
    """Return the vertices outside X and Y that no adjustment set may hold, for their descent."""
    question, _ = ask(graph, x, y, effect)
    return question.g.decode(question.forbidden & ~question.x & ~question.y)


def optimal_adjustment_set(graph: Graph, x: Vertices, y: Vertices) -> frozenset[str] | None:
    """Return the adjustment set whose estimate has the least asymptotic variance in every model.

    Without ↔, it is the parents of the causal paths (Henckel, Perković and Maathuis 2022). With ↔,
    their district and its parents take that place, if all are ancestors of X or Y. Otherwise the
    best set may depend on the distribution, and the answer is None. So it is where no set will do,
    and where some outcome does not descend from X.

    >>> sorted(optimal_adjustment_set(parse("x <- b <- s -> d -> y <- x; e -> y"), "x", "y"))
    ['d', 'e']
    """
    question, _ = ask(graph, x, y)
    g, carriers = question.g, question.carriers
    district = g.district(carriers, ~question.forbidden)
    if question.y & ~carriers or district & ~g.ancestors(question.x | question.y):
        return None
    best = (district | g.parents(district)) & ~question.forbidden
    return None if open_path(question.back_door, question.x, question.y, best) else g.decode(best)


def _forbidden_in(question: Question, z: int) -> Flaw | None:
    if not (wrong := z & question.forbidden):
        return None
    g, x, y = question.g, question.x, question.y
    if question.direct:
        sources = y
    else:
        g, sources = g.without(g.arrows(g.parents(x), x)), question.carriers
    v = only_first(wrong & sources or wrong)
    (name,) = g.decode(v)
    if v & sources:
        before, after = path_down(g, x, v), path_down(g, v, y)
        assert before and after
        whole = Path(before.vertices + after.vertices[1:], before.edges + after.edges)
        return Flaw("mediator", whole, name)
    descent = path_down(g, sources, v)
    assert descent
    return Flaw("descendant", descent, name)
