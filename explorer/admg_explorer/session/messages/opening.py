"""Messages that open links, files and examples, and save."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pydantic import Base64Bytes, InstanceOf

import admg
from admg import AdmgError, Diagram, Graph
from admg.discrete.data.reading import is_table_file
from admg.formats.tabular.data_tables import data_header
from admg.limits import check_limit
from admg_explorer.session import link
from admg_explorer.session.link import Saved
from admg_explorer.session.messages.registry import Reply, message
from admg_explorer.session.store import Store
from admg_explorer.session.teaching import guide
from admg_explorer.state.document import MAX_DATA_BYTES, Dataset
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
    if address is not None:
        store.open_link(address)
        guide.restore_example_data(store)
    if first:
        store.undo = UndoStack()
        store.presenting = presenting
    if draft:
        store.type(draft)


@message
def load(store: Store, graph: InstanceOf[Graph]) -> None:
    """From a program that sets the explorer's `graph`."""
    if graph != store.diagram.observed:
        store.load(Saved(Diagram(graph)))


@message
def open_file(
    store: Store, name: str, content: Base64Bytes, role: Literal["", "pinned", "data"] = ""
) -> None:
    """A table of data is loaded as data, whichever way it came."""
    columns = data_header(content) if not role else []
    names_vertices = sum(column in store.diagram.graph for column in columns) > 1
    if role == "data" or (not role and is_table_file(content)) or names_vertices:
        return _open_data(store, name, content)
    try:
        diagram = admg.parse_diagram(content)
        if not diagram.graph.vertices:
            raise AdmgError("it has no vertices.")
    except AdmgError as error:
        if columns:
            return _open_data(store, name, content)
        is_table = not role and name.lower().endswith((".csv", ".tsv"))
        advice = " If it is data, load it in the Fit lens." if is_table else ""
        raise AdmgError(f"{name} was not opened: {error}{advice}") from None
    if role == "pinned":
        return _pin(store, link.from_file(diagram).diagram)
    return store.load(link.from_file(diagram))


def _open_data(store: Store, name: str, content: bytes) -> None:
    check_limit(len(content), MAX_DATA_BYTES, "bytes of data")
    store.use_data(Dataset(content, name))
    store.ask(store.query.in_lens("fit"))


@message
def save(store: Store) -> Reply:
    return {"text": link.to_file(store.document, store.query)}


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
def tour(store: Store, step: int) -> None:
    guide.tour_to(store, step)


def _pin(store: Store, diagram: Diagram) -> None:
    store.commit(replace(store.document, pinned=link.pinnable(replace(diagram, notes=()))))
    store.notice = " ".join(diagram.notes)
