"""Replacing the graph with that of a file or a link."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import AdmgError
from admg.layout.placement import in_pixels, placed
from admg_explorer.session import link
from admg_explorer.session.gallery import example_data
from admg_explorer.session.link import Saved
from admg_explorer.session.options import EXAMPLE
from admg_explorer.session.store import Store
from admg_explorer.state.document import Dataset, Document
from admg_explorer.state.query import LENS, Query


def open_saved(store: Store, saved: Saved) -> None:
    """A file of ours brings its own view and pinned graph. The user's own data stays."""
    document, data, notes = store.document, store.document.data, saved.diagram.notes
    if data is None or data.source is None or data.key.startswith(link.OF_EXAMPLE):
        document = document.with_data(_data_named(saved))
        if document.data and document.data.source is None:
            notes += (f"This view was made with the data in {saved.data}. Open that file too.",)
    elif saved.data not in ("", data.name, data.key):
        notes += (f"This view was made with the data in {saved.data}, not {data.name}.",)
    if saved.query:
        document = replace(document, pinned=saved.pinned)
    if saved.resume:
        own = link.from_file(admg.parse_diagram(saved.resume))
        aside = replace(drawn(Document(), own), pinned=own.pinned)
        document = replace(document, before_tour=(aside, own.query or Query()))
    lens = LENS.default if store.query[LENS] == "exercise" else store.query[LENS]
    if saved.diagram.exposures and saved.diagram.outcomes:
        lens = "effect"
    store.show_other(drawn(document, saved), saved.query or Query().in_lens(lens))
    store.notice = " ".join(notes)


def open_link(store: Store, address: str) -> None:
    """Show what a link holds. Of a damaged one, as much is shown as can be read."""
    store.damaged, unread = None, ""
    try:
        unread, view = link.split_link(address)
        saved, unread = link.from_file(admg.parse_diagram(unread)), ""
        try:
            linked = link.with_view(saved.diagram, view) if view else saved
            open_saved(store, linked._replace(query=linked.query or Query()))
        except AdmgError:
            open_saved(store, saved)
            raise
    except AdmgError as error:
        if unread:
            store.type(unread)
        store.damaged = (store.diagram, store.query)
        raise AdmgError(f"This link is damaged, and has been left as it is. {error}") from None


def drawn(document: Document, saved: Saved) -> Document:
    return replace(document.opened(placed(in_pixels(saved.diagram))), parameters=None)


def _data_named(saved: Saved) -> Dataset | None:
    """An example's data is at hand. Of any other file, there is just the name."""
    name = saved.data or link.OF_EXAMPLE + (saved.query or Query())[EXAMPLE]
    return example_data(name) or (Dataset("", saved.data, None) if saved.data else None)
