"""Messages that change what is asked of the graph."""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter

from admg_explorer.exports import EXPORTS
from admg_explorer.lenses import LENSES
from admg_explorer.messages.registry import message
from admg_explorer.state.query import SETS, Query
from admg_explorer.state.store import Store

_QUERY = TypeAdapter(Query)


@message
def pick(store: Store, vertex: str) -> None:
    store.pick(vertex)


@message
def drop(store: Store, vertex: str) -> None:
    """Take a vertex out of the lens's sets."""
    slot = store.query.slot
    store.ask(store.query.changed(slot=""))
    store.pick(vertex)
    store.ask(store.query.changed(slot=slot))


@message
def control(store: Store, label: str) -> None:
    if change := LENSES[store.query.lens].controls.get(label):
        store.ask(change(store.diagram.observed, store.query))


@message
def choose_export(store: Store, name: str | None = None, highlights: bool | None = None) -> None:
    if name in EXPORTS:
        store.export = name
    if highlights is not None:
        store.export_highlights = highlights


@message
def unpick(store: Store) -> None:
    store.unpick()


@message
def ask(store: Store, changes: dict[str, Any]) -> None:
    query = store.query.choosing() if changes.keys() & SETS else store.query
    store.ask(_QUERY.validate_python(vars(query) | changes))


@message
def go_on(store: Store, name: str) -> None:
    store.work.go_on(name)


@message
def close(store: Store) -> None:
    """Close the dialog. Like any message, it also takes a refusal off the canvas."""
    store.dialog = ""


@message
def overflow(store: Store) -> None:
    """Stands in for messages that came too fast, and were dropped."""
    store.refusal = "The server could not keep up, and left some of that out."
