"""What the user is asking of the graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, get_args

from admg import Diagram, Graph, in_order, parse_diagram

SetName = Literal["w", "h", "a", "b", "c"]
SETS: tuple[SetName, ...] = get_args(SetName)
SLOTS: tuple[SetName, ...] = ("a", "b", "c")
_parsed = lru_cache(maxsize=16)(parse_diagram)


@dataclass(frozen=True)
class Query:
    """The lens and its sets. Districts and Partition share W, and Heads has H."""

    lens: str = "districts"
    w: frozenset[str] = frozenset()
    h: frozenset[str] = frozenset()
    a: frozenset[str] = frozenset()
    b: frozenset[str] = frozenset()
    c: frozenset[str] = frozenset()
    slot: str = ""  # where clicks go in the separation lens. If empty: A, then B, then C.
    step: int = 0  # of the partition. 0 shows all of it.
    page: int = 0  # of the lens's long list
    listing: str = ""  # which list, where the lens has several
    causes: bool = False  # draw every ↔ as a hidden common parent
    augmented: bool = False
    paths: bool = False  # list all the blocked paths that are looked for
    bootstrap: bool = False  # simulate the p-values that no approximation gives
    example: str = ""  # whose note is shown
    tour: int = 0  # the step, from 1
    cell: str = ""  # a level's number for each variable, by name, with commas between them
    first: int = 0  # the parameter on the slider
    second: int = 1  # the other one of the valid region
    values: str = ""  # "random" or "uniform". If empty: fitted where there is a fit, else random
    seed: int = 0  # of the random parameters
    resume: str = ""  # the saved file that the tour gives back at its end
    pinned: str = ""  # the graph to compare with, in dagitty's syntax

    @property
    def pinned_diagram(self) -> Diagram | None:
        return _parsed(self.pinned) if self.pinned else None

    def cell_in(self, graph: Graph) -> dict[str, int]:
        """The chosen cell. Where it does not fit the graph, a variable is at its first level."""
        said = dict(zip(in_order(graph.vertices), self.cell.split(","), strict=False))
        return {
            v: int(text)
            if (text := said.get(v, "")).isdecimal() and len(text) < 5 and int(text) < k
            else 0
            for v, k in graph.levels.items()
        }

    def at_cell(self, cell: Mapping[str, int]) -> Query:
        return self.changed(cell=",".join(str(cell[v]) for v in in_order(cell)), page=0)

    def members(self, name: SetName) -> frozenset[str]:
        return frozenset(getattr(self, name))

    def changed(self, **changes: Any) -> Query:
        return replace(self, **changes)

    def choosing(self, **sets: Iterable[str]) -> Query:
        """Replace some sets, and go back to the first step and page."""
        return self.changed(
            step=0, page=0, paths=False, **{k: frozenset(v) for k, v in sets.items()}
        )

    def mapped(self, function: Callable[[frozenset[str]], Iterable[str]]) -> Query:
        return self.changed(**{name: frozenset(function(self.members(name))) for name in SETS})

    def within(self, graph: Graph) -> Query:
        return self.mapped(lambda members: filter(graph.__contains__, members))

    @property
    def next_slot(self) -> SetName:
        chosen = (slot for slot in SLOTS if slot == self.slot)
        return next(chosen, "a" if not self.a else "b" if not self.b else "c")
