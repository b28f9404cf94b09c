"""What an exercise is."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from admg import Graph
from admg_explorer.report.blocks import Highlight, Text
from admg_explorer.state.options import VertexSet
from admg_explorer.state.query import Query


class Form(Enum):
    """How an exercise is answered, and so what type its answers have."""

    SET = auto()  # a frozenset of names
    SET_OR_NONE = auto()  # or None, to say that there is no such set
    SETS = auto()  # a frozenset of such sets
    YES_OR_NO = auto()  # a bool
    NUMBER = auto()  # an int


class Reason(NamedTuple):
    """Why an answer is right or wrong, in words and on the canvas."""

    text: Text
    picture: Highlight


@dataclass(frozen=True, kw_only=True)
class Exercise:
    question: Text
    picture: Highlight
    """What the question lights on the canvas."""
    form: Form
    solution: Any
    """One right answer."""
    explanation: Callable[[Any], Reason]
    """Why a right answer is right."""
    objection: Callable[[Any], Reason | None]
    """What is wrong with an answer, if anything."""
    guess: Any
    """What a beginner would answer. Practice prefers graphs on which that is wrong."""
    is_dull: bool = False
    """Whether it has nothing to teach, so that practice leaves it out."""
    label: str = ""
    """What the set that is asked for is called."""
    role: str = "chosen"
    """How the canvas marks it."""
    given: frozenset[str] = frozenset()
    """The vertices that are in that set from the start."""
    barred: frozenset[str] = frozenset()
    """The vertices that cannot be chosen."""


class Topic(NamedTuple):
    """A kind of exercise. `pose` raises an `AdmgError` if the query's sets do not suit it."""

    title: str
    lens: str
    """The lens that shows its answer, and in which its sets are chosen."""
    pose: Callable[[Graph, Query], Exercise]
    sizes: Mapping[VertexSet, tuple[int, int]] = {}
    """The least and the most members of each set that practice draws."""
    most_vertices: int = 7
    """In practice's graphs."""
    is_mixed_in: bool = True
    """Whether the mixed series has it. That keeps to the ordinary model."""


def yes_or_no(
    question: Text, picture: Highlight, truth: bool, why: Reason, guess: bool, is_dull: bool
) -> Exercise:
    return Exercise(
        question=question,
        picture=picture,
        form=Form.YES_OR_NO,
        solution=truth,
        explanation=lambda _: why,
        objection=lambda answer: None if answer == truth else why,
        guess=guess,
        is_dull=is_dull,
    )
