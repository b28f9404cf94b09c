"""Messages that change what is asked of the graph."""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter

from admg_explorer.lenses import LENSES
from admg_explorer.messages.registry import message
from admg_explorer.state import link
from admg_explorer.state.query import SETS, Query
from admg_explorer.state.store import Store

_QUERY = TypeAdapter(Query)


@message
def pick(store: Store, vertex: str) -> None:
    store.pick(vertex)


@message
def drop(store: Store, vertex: str) -> None:
    """Take a vertex out of the lens's sets."""
    query = store.query.changed(slot="")
    store.query = (
        LENSES[query.lens]
        .pick(store.diagram.observed, query, vertex)
        .changed(slot=store.query.slot)
        .within(store.diagram.observed)
    )


@message
def unpick(store: Store) -> None:
    store.unpick()


@message
def ask(store: Store, changes: dict[str, Any]) -> None:
    query = store.query.choosing() if changes.keys() & SETS else store.query
    query = _QUERY.validate_python(vars(query) | changes)
    store.query = link.checked(query).within(store.diagram.observed)


@message
def go_on(store: Store, name: str) -> None:
    store.go_on(name)


@message
def close(store: Store) -> None:
    """Close the dialog. Like any message, it also takes a refusal off the canvas."""
    store.dialog = ""
