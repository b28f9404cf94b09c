"""Messages that open links, files and examples."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Literal
from urllib.parse import parse_qsl

from pydantic import Base64Bytes, InstanceOf

import admg
from admg import AdmgError, Diagram, Graph
from admg.discrete.data.reading import is_table_file
from admg.formats.tabular.data_tables import data_header
from admg.limits import check_limit
from admg_explorer.lenses.exercises.options import NUMBER, SERIES, TOPIC
from admg_explorer.report.phrases import brief
from admg_explorer.session import link, snapshots
from admg_explorer.session.link import Saved
from admg_explorer.session.messages.registry import message
from admg_explorer.session.opening import open_link, open_saved
from admg_explorer.session.store import Store
from admg_explorer.session.teaching import guide
from admg_explorer.session.teaching.tour import steps_of
from admg_explorer.state import edits
from admg_explorer.state.document import MAX_DATA_BYTES, PASTED, Dataset
from admg_explorer.state.query import HIDE, Query
from admg_explorer.state.text import is_a_file
from admg_explorer.state.undo import UndoStack


@message
def visit(
    store: Store,
    address: str | None,
    draft: str = "",
    first: bool = False,
    presenting: bool = False,
) -> None:
    """The page has opened, or its link was edited. A draft is text that had a mistake in it."""
    store.presenting |= presenting
    try:
        if address is not None:
            _follow(store, address)
    finally:
        if first:
            store.undo = UndoStack()
    if draft:
        store.type(draft)


@message
def restore(
    store: Store,
    snapshot: str,
    files: dict[str, Base64Bytes],
    address: str | None,
    moved: bool = False,
    presenting: bool = False,
) -> None:
    """The page has opened in a tab that kept its work. It may have `moved` to another link."""
    try:
        snapshots.restore(store, snapshot, files)
    except AdmgError:
        visit(store, address, first=True, presenting=presenting)
        raise
    store.presenting = presenting
    if moved and address:
        _follow(store, address)


def _follow(store: Store, address: str) -> None:
    """A link that has no graph may name an example, or a series of exercises."""
    keys = dict(parse_qsl(view := address.removeprefix("#"), keep_blank_values=True))
    was_covered, store.query = store.query[HIDE], store.query.changed({HIDE: False})
    try:
        if "g" in keys or not (keys.get("example") or keys.get("series")):
            return open_link(store, address)
        store.damaged = None
        if keys.get("example"):
            return guide.open_example(store, keys["example"], view)
        query = link.with_view(Diagram(), view).query or Query()
        guide.practise(store, query[SERIES], query[TOPIC], max(1, query[NUMBER]))
        return store.ask(store.query.changed({HIDE: query[HIDE]}))
    except AdmgError:
        store.query = store.query.changed({HIDE: was_covered or store.query[HIDE]})
        raise


@message
def load(store: Store, graph: InstanceOf[Graph]) -> None:
    """From a program that sets the explorer's `graph`."""
    if graph != store.diagram.observed:
        open_saved(store, Saved(Diagram(graph)))


@message
def type_text(store: Store, text: str, pasted: str = "", key: str = "") -> None:
    """`pasted` is the part of the text that has just been pasted. A file is opened as a file."""
    around = text.replace(pasted, "", 1).strip()
    with suppress(AdmgError):  # typing it shows the mistake
        is_data = bool(pasted and data_header(pasted.encode()))
        if is_data or (pasted and is_a_file(pasted, not around)):
            saved = None if is_data else link.from_file(admg.parse_diagram(pasted))
            if around not in ("", store.document.text.strip()):  # typed just before the paste
                store.type(around)
            return (
                _replace_with(store, saved)
                if saved
                else open_file(store, "", pasted.encode(), key=key)
            )
    return store.type(text)


@message
def open_file(
    store: Store,
    name: str,
    content: Base64Bytes,
    role: Literal["", "pinned", "data"] = "",
    key: str = "",
) -> None:
    """Pasted text has no name. A table is loaded as data, which the browser keeps under `key`."""
    if role == "data" or (not role and (is_table_file(content) or data_header(content))):
        check_limit(len(content), MAX_DATA_BYTES, "bytes of data")
        return _open_data(
            store, Dataset(key or sha256(content).hexdigest(), name or PASTED, content)
        )
    try:
        diagram = admg.parse_diagram(content)
        if not diagram.graph.vertices:
            raise AdmgError("it has no vertices.")
    except AdmgError as error:
        is_table = not role and (name.lower().endswith((".csv", ".tsv")) or b"\t" in content[:200])
        advice = " If it is data, load it in the Fit lens." if is_table else ""
        raise AdmgError(f"{name or PASTED} was not opened: {error}{advice}") from None
    if role == "pinned":
        return _pin(store, link.from_file(diagram).diagram)
    if name:
        return open_saved(store, link.from_file(diagram))
    if diagram != Diagram(Graph(diagram.graph.vertices)) or b"{" in content:
        return _replace_with(store, link.from_file(diagram))
    store.edit(edits.add_named(store.diagram, diagram.graph.vertices))
    store.notice = f"Pasted as vertices: {brief(diagram.graph.vertices)}."
    return None


def _replace_with(store: Store, pasted: Saved) -> None:
    had_vertices = bool(store.diagram.graph.vertices)
    open_saved(store, pasted)
    if had_vertices:
        store.notice += " The pasted graph has replaced the drawing. Undo brings that back."


def _open_data(store: Store, data: Dataset) -> None:
    """A file that is loaded again keeps its settings."""
    if (old := store.document.data) and old.name == data.name:
        if old.source in (None, data.source):
            data = replace(data, counts=old.counts, sheet=old.sheet)
        elif data.name != PASTED:
            data = replace(data, counts=old.counts)
    store.incoming = data


@message
def pin(store: Store) -> None:
    _pin(store, store.diagram)


@message
def unpin(store: Store) -> None:
    store.commit(replace(store.document, pinned=None))


@message
def example(store: Store, key: str) -> None:
    store.dialog = ""
    guide.open_example(store, key)


@message
def tour(store: Store, step: int, tour: Literal["paper", "nested"] = "paper") -> None:
    """`step` counts from the start of that tour."""
    guide.tour_to(store, steps_of(tour).start - 1 + step)


@message
def discard_kept_drawing(store: Store) -> None:
    store.commit(replace(store.document, before_tour=None))


def _pin(store: Store, diagram: Diagram) -> None:
    _ = diagram.observed  # which is refused now, if ever
    store.commit(replace(store.document, pinned=diagram))
    store.notice = " ".join(diagram.notes)
