"""Guided tours. Each step sets the live canvas and explains it."""

from __future__ import annotations

from typing import NamedTuple


class Step(NamedTuple):
    title: str
    example: str
    view: str
    text: str  # a template, as for `report.phrases.text`


_PAPER = (
    Step(
        "m-separation",
        "figure-1a",
        "lens=separation&a=1&b=3",
        "A directed edge is a direct influence, and a bidirected one a hidden common cause. Both "
        "paths from 1 to 3 have a [collider|], which [blocks|blocked] them, so 1 and 3 are "
        "independent. Click 2, or 4, to condition on it.",
    ),
    Step(
        "Conditioning can close or open",
        "figure-1a",
        "lens=separation&a=1&b=4&c=2",
        "Given 2, the path 1 → 2 → 4 is closed. The other path opens at 2, but 3 still blocks it. "
        "Click 3 to see it open. The model is all the distributions that obey every such "
        "[m-separation|].",
    ),
    Step(
        "Districts and blankets",
        "figure-1a",
        "w=4",
        "Bidirected edges tie vertices into [districts|district]. Among its own ancestors, 4 is "
        "alone in its district, so its [Markov blanket|] is just its parent. Click 3: the district "
        "grows, and the blanket with it.",
    ),
    Step(
        "Heads and tails",
        "figure-1a",
        "lens=heads&h=3,4",
        "In a DAG each vertex is given its parents. Here a [head|] is given its [tail|]. No vertex "
        "of a head may be an ancestor of another: click 2 to break that rule.",
    ),
    Step(
        "A head need not touch",
        "figure-2b",
        "lens=heads&h=0,3,4",
        "No edge joins 0, 3 and 4, yet they are a head, as bidirected paths through their "
        "[ancestors|ancestor] join them. Click 0: without it, 3 and 4 fall into two districts.",
    ),
    Step(
        "The partition",
        "figure-1a",
        "lens=partition&w=2,3,4&step=1",
        "Heads overlap, so a rule must choose among them. [Φ|phi] takes the heads in *W* that are "
        "greatest under [≺|precedes], and then starts again on what is left. Try its steps.",
    ),
    Step(
        "The factorization",
        "figure-2a",
        "lens=partition",
        "An [ancestral|] set [factorizes|factorization] over its partition. Here each factor is "
        "given a vertex of the other, which no DAG could do. Point at the factors, then click 1 "
        "and 2 for their margin.",
    ),
    Step(
        "Counting parameters",
        "figure-1a",
        "lens=heads",
        "Each head has one [parameter|parameters] for each state of its tail. That makes 12, three "
        "fewer than the [saturated|] model has. Drag from 1 to 3, and watch the count.",
    ),
)

_NESTED = (
    Step(
        "A missing edge with no independence",
        "verma",
        "lens=separation&a=1&b=4",
        "No edge joins 1 and 4, and yet no set separates them. If ↔ stands for a hidden cause, "
        "the missing edge still leaves a trace in the data. The [nested model|] holds it.",
    ),
    Step(
        "Fixing",
        "verma",
        "lens=fixing",
        "To [fix|fixing] a vertex is to cut its arrowheads, as an experiment would, and to divide "
        "p to match. Click 2 to see why that cannot be done there. Then click 3.",
    ),
    Step(
        "A Verma constraint",
        "verma",
        "lens=fixing&listing=separation&fixed=3&a=4&b=1",
        "With 3 fixed, 1 and 4 are separated, and so independent in the [kernel|]. As the kernel "
        "is a formula in p, that is a [Verma constraint|] on p itself.",
    ),
    Step(
        "Recursive heads",
        "verma",
        "lens=heads&model=nested",
        "Each [intrinsic set|] gives a [recursive head|]. The tail of 4 is now just 3, and the "
        "count falls from 13 to 11. Press Ordinary, beside the count, to compare.",
    ),
)
TOURS = {"paper": _PAPER, "nested": _NESTED}
TOUR = (*_PAPER, *_NESTED)
"""All their steps. The option `tour` counts in these."""


def steps_of(tour: str) -> range:
    first = TOUR.index(TOURS[tour][0]) + 1
    return range(first, first + len(TOURS[tour]))


def steps_around(number: int) -> range:
    """Those of the tour that a step belongs to. There are none if it is no step."""
    return next((steps for steps in map(steps_of, TOURS) if number in steps), range(0))
