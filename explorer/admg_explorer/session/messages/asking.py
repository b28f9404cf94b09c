"""Messages that change what is asked of the graph."""

from __future__ import annotations

from typing import Any

from admg import Independence
from admg_explorer.lenses.table import LENSES
from admg_explorer.lenses.verma import replaying
from admg_explorer.session.exports.table import EXPORTS
from admg_explorer.session.messages.registry import message
from admg_explorer.session.options import checked_changes, option_named
from admg_explorer.session.store import Store
from admg_explorer.state.options import VertexSet
from admg_explorer.state.query import LENS, VERTEX_SETS


@message
def pick(store: Store, vertex: str) -> None:
    store.pick(vertex)


@message
def drop(store: Store, vertex: str, key: str = "") -> None:
    """Take a vertex out of the set that has this key, or else out of the lens's one set."""
    if key and isinstance(option := option_named(key), VertexSet):
        store.ask(store.query.choosing({option: store.query[option] - {vertex}}))
    else:
        store.pick(vertex)


@message
def control(store: Store, label: str) -> None:
    if change := LENSES[store.query[LENS]].controls.get(label):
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
    options = checked_changes(changes)
    query = store.query.in_lens(options.get(LENS, store.query[LENS]))
    query = query if options.keys().isdisjoint(VERTEX_SETS) else query.choosing({})
    store.ask(query.changed(options))


@message
def replay(
    store: Store, order: list[str], a: frozenset[str], b: frozenset[str], given: frozenset[str]
) -> None:
    """Show the fixing that reveals a Verma constraint."""
    changes = replaying(store.diagram.observed, order, Independence(a, b, given))
    store.ask(store.query.in_lens("fixing").choosing({}).changed(changes))


@message
def refresh(store: Store) -> None:
    """Changes nothing, but brings a new scene."""


@message
def go_on(store: Store, name: str) -> None:
    store.jobs.retry_longer(name)


@message
def close(store: Store) -> None:
    """Close the dialog. Like any message, it also takes a refusal off the canvas."""
    if store.rejected_levels:
        store.refusal = " ".join(["Some levels were not changed.", *store.rejected_levels.values()])
    store.dialog, store.rejected_levels = "", {}


@message
def overflow(store: Store) -> None:
    """Stands in for messages that came too fast, and were dropped."""
    store.refusal = "The server could not keep up, and left some of that out."
