"""Messages about exercises."""

from __future__ import annotations

from secrets import randbelow
from typing import Annotated

from pydantic import Field

from admg_explorer.lenses.exercises.lens import attempt_at
from admg_explorer.lenses.exercises.options import NUMBER
from admg_explorer.session.messages.registry import message
from admg_explorer.session.store import Store
from admg_explorer.session.teaching import guide


@message
def check(store: Store, giving_up: bool = False) -> None:
    if attempt := attempt_at(store.context().graph, store.query):
        store.ask(attempt.ended(giving_up=giving_up))


@message
def practise(
    store: Store,
    topic: str,
    series: str = "",
    number: Annotated[int, Field(ge=1, le=NUMBER.most)] = 1,
) -> None:
    """With no seed, a new series starts."""
    guide.practise(store, series or str(1_000 + randbelow(9_000)), topic, number)
