"""An exercise together with the answer that the query holds."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.exercises.exercise import Exercise, Form, Reason, Topic
from admg_explorer.lenses.exercises.options import ASK, CHOSEN, FILLING, SAID, STAGE, TALLY
from admg_explorer.lenses.exercises.table import TOPICS
from admg_explorer.report.phrases import number
from admg_explorer.state.query import Query

_MOST_TALLIED = 1_000


def topic_named(name: str) -> Topic:
    if name not in TOPICS:
        raise AdmgError(f'There is no exercise "{name[:40]}". Choose from: {", ".join(TOPICS)}.')
    return TOPICS[name]


def written(exercise: Exercise, answer: Any) -> str:
    match exercise.form:
        case Form.YES_OR_NO:
            return "Yes" if answer else "No"
        case Form.NUMBER:
            return number(answer)
        case Form.SETS:
            return "{" + ", ".join(map(admg.braces, sorted(answer, key=admg.in_order))) + "}"
    return "There is none" if answer is None else admg.braces(answer)


@dataclass(frozen=True)
class Attempt:
    graph: Graph
    query: Query

    @cached_property
    def exercise(self) -> Exercise:
        return topic_named(self.query[ASK]).pose(self.graph, self.query)

    @cached_property
    def sets(self) -> list[frozenset[str]]:
        """The sets that have been clicked together. There is always one."""
        first, *rest = [s - self.exercise.barred for s in self.query[CHOSEN]] or [frozenset()]
        return [first | self.exercise.given, *rest]

    @property
    def filling(self) -> int:
        return min(self.query[FILLING], len(self.sets) - 1)

    @property
    def answer(self) -> Any:
        """Raises an `AdmgError` while there is none to check."""
        said = self.query[SAID]
        match self.exercise.form:
            case Form.YES_OR_NO if said in ("yes", "no"):
                return said == "yes"
            case Form.YES_OR_NO:
                raise AdmgError("Choose Yes or No first.")
            case Form.NUMBER if re.fullmatch(r"\d{1,99}|\d{1,3}([, ]\d{3}){1,33}", said.strip()):
                return int(re.sub(r"\D", "", said))
            case Form.NUMBER:
                raise AdmgError("Type a whole number first.")
            case Form.SETS:
                return frozenset(filter(None, self.sets))
            case Form.SET_OR_NONE if said == "none":
                return None
        return self.sets[0]

    @cached_property
    def objection(self) -> Reason | None:
        return self.exercise.objection(self.answer)

    @property
    def is_checked(self) -> bool:
        try:
            _ = self.answer
        except AdmgError:
            return False
        return self.query[STAGE] == "checked"

    @property
    def is_over(self) -> bool:
        return self.query[STAGE] == "given up" or (self.is_checked and not self.objection)

    def clicked(self, vertex: str) -> Query:
        """A click takes a vertex out of its set, or else puts it into the one being filled."""
        exercise, sets = self.exercise, self.sets
        if exercise.form in (Form.YES_OR_NO, Form.NUMBER) or vertex in exercise.given:
            return self.query
        if vertex in exercise.barred:
            raise AdmgError(f"{vertex} cannot be part of this answer.")
        changed = [members - {vertex} for members in sets]
        if changed == sets:
            changed[self.filling] |= {vertex}
        return self.query.changed({CHOSEN: tuple(changed), SAID: "", STAGE: ""})

    def ended(self, *, giving_up: bool) -> Query:
        """Check the answer, or ask for the solution. Only the first time counts in the tally."""
        is_right = not giving_up and not self.objection
        question = sorted(map(str, self.graph.edges)), list(map(str, self.exercise.question))
        key, tally = sha256(repr(question).encode()).hexdigest()[:12], self.query[TALLY]
        if key not in dict(tally):
            tally = (*tally, (key, is_right))[-_MOST_TALLIED:]
        return self.query.changed({STAGE: "given up" if giving_up else "checked", TALLY: tally})
