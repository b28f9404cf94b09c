"""The session as a text that the browser keeps for its tab, and hands back after a reload.

It has the document, the query and the latest steps of undo. Of data it has the key: the browser
keeps the files beside it. To the browser it is opaque, and to us it is input like any other.
"""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field, FiniteFloat

import admg
from admg import AdmgError, Diagram
from admg.formats.dagitty import reader
from admg.formats.parsing.builder import Builder
from admg.layout.placement import placed
from admg_explorer.session.gallery import example_data
from admg_explorer.session.options import checked, checked_changes
from admg_explorer.session.store import Store
from admg_explorer.state.document import (
    MAX_DATA_BYTES,
    CountColumn,
    Dataset,
    Document,
    KeptModel,
    ParameterName,
    ParameterValues,
)
from admg_explorer.state.query import MODEL, Changes, Query
from admg_explorer.state.roles import roles_in
from admg_explorer.state.undo import Step, UndoStack, step_to

_MOST_STEPS = 20  # back, and as many forward
_STEP_CHARACTERS = 100_000  # in all of those, beyond the first
_MOST_BYTES = 20_000_000  # unpacked

_Data = tuple[str, str, str | None, CountColumn]


class _State(BaseModel, hide_input_in_errors=True):
    """A document, with the options that go with it. Graphs are in dagitty's syntax."""

    options: dict[str, Any]
    diagram: str
    text: str
    text_problem: str
    pinned: str | None
    data: _Data | None
    data_levels: dict[str, int]
    models: list[tuple[str, str, dict[str, tuple[str, ...]], CountColumn]]
    parameters: tuple[str, list[tuple[ParameterName, FiniteFloat]]] | None
    parameters_model: str = MODEL.default
    before_tour: _State | None


class _Snapshot(BaseModel, hide_input_in_errors=True):
    present: _State
    incoming: _Data | None
    past: list[_State] = Field(max_length=_MOST_STEPS)
    future: list[_State] = Field(max_length=_MOST_STEPS)


class SnapshotWriter:
    """Writes each step of undo just once."""

    def __init__(self) -> None:
        self._written: WeakKeyDictionary[Step, dict[bool, str]] = WeakKeyDictionary()

    def write(self, store: Store) -> dict[str, object]:
        """The snapshot, and the keys of the files that it needs, the most needed first."""
        document = store.document
        past, future = (
            dict(self._latest(s, document)) for s in (store.undo.past, store.undo.future)
        )
        present = _Snapshot(
            present=_state(document, store.query.values),
            incoming=_data(store.incoming),
            past=[],
            future=[],
        ).model_dump_json(exclude={"past", "future"})
        steps = '"past":[{}],"future":[{}]'.format(*(",".join(s.values()) for s in (past, future)))
        text = f"{present[:-1]},{steps}}}"
        documents = [document, *(step.document for step in (*past, *future))]
        used = [store.incoming, *(d for each in documents for d in each.datasets)]
        return {
            "snapshot": b64encode(zlib.compress(text.encode(), 1)).decode(),
            "files": list(dict.fromkeys(data.key for data in used if data)),
        }

    def _latest(self, steps: Iterable[Step], present: Document) -> Iterator[tuple[Step, str]]:
        room = _STEP_CHARACTERS
        for step in islice(reversed(list(steps)), _MOST_STEPS):
            # Undo carries the present models over to a document with the same data.
            same = bool(step.document.data and step.document.data.has_rows_of(present.data))
            if same not in (texts := self._written.setdefault(step, {})):
                document = replace(step.document, models=()) if same else step.document
                texts[same] = _state(document, step.options).model_dump_json()
            yield step, texts[same]
            if (room := room - len(texts[same])) < 0:
                return


def restore(store: Store, snapshot: str, files: Mapping[str, bytes]) -> None:
    """`files` are the data files that the browser has kept, gzipped, by their keys."""
    try:
        kept = _Snapshot.model_validate_json(_unpacked(b64decode(snapshot), _MOST_BYTES))
        unpacker = _Reader(files, store.document.data)
        document, options = unpacker.state(kept.present)
        query = checked(Query().changed(options)).within(document.diagram.observed)
        incoming, undo = unpacker.data(kept.incoming), UndoStack()
        for stack, states in ((undo.past, kept.past), (undo.future, kept.future)):
            stack.extendleft(step_to(*unpacker.state(state)) for state in states)
    except (ValueError, zlib.error):
        raise AdmgError(
            "What this tab had kept could not be read, so this is its link alone."
        ) from None
    query = query.changed(roles_in(document.diagram))
    store.document, store.query, store.undo, store.previous = document, query, undo, None
    store.incoming = incoming if incoming and incoming.source is not None else None
    store.viewport_resets += 1


def _state(document: Document, options: Changes) -> _State:
    values, aside = document.parameters, document.before_tour
    return _State.model_construct(
        options={option.key: value for option, value in options.items()},
        diagram=document.dagitty,
        text=document.text,
        text_problem=document.text_problem,
        pinned=document.pinned and admg.dumps(document.pinned),
        data=_data(document.data),
        data_levels=dict(document.data_levels),
        models=[(m.text, m.family, dict(m.levels), m.counts) for m in document.models],
        parameters=values and (admg.dumps(values.diagram), list(values.values.items())),
        parameters_model=values.model if values else MODEL.default,
        before_tour=aside and _state(aside[0], aside[1].values),
    )


def _data(data: Dataset | None) -> _Data | None:
    return (data.key, data.name, data.sheet, data.counts) if data else None


def _diagram(text: str) -> Diagram:
    """A drawing within the limits can be more bytes than a file may have, once it has positions."""
    reader.read(text, builder := Builder("dagitty"))
    return builder.diagram()


class _Reader:
    def __init__(self, files: Mapping[str, bytes], given: Dataset | None) -> None:
        """`given` is the data that the program which made the page has handed it."""
        self._diagram = cache(lambda text: placed(_diagram(text)))
        self._files, self._room = files, 3 * MAX_DATA_BYTES
        self._sources: dict[str, Any] = {given.key: given.source} if given else {}

    def state(self, state: _State) -> tuple[Document, Changes]:
        aside = self.state(state.before_tour) if state.before_tour else None
        values, models = state.parameters, state.models
        document = Document(
            diagram=self._diagram(state.diagram),
            text=state.text,
            text_problem=state.text_problem,
            pinned=None if state.pinned is None else _diagram(state.pinned),
            data=self.data(state.data),
            data_levels=state.data_levels,
            models=tuple(
                KeptModel(admg.parse(text), admg.model_family(name).name, levels, counts)
                for text, name, levels, counts in models
            ),
            parameters=ParameterValues(
                self._diagram(values[0]), dict(values[1]), state.parameters_model
            )
            if values
            else None,
            before_tour=(aside[0], checked(Query().changed(aside[1]))) if aside else None,
        )
        _ = document.numbered.observed
        return document, checked_changes(state.options)

    def data(self, data: _Data | None) -> Dataset | None:
        if data is None:
            return None
        key, name, sheet, counts = data
        if key not in self._sources and (found := example_data(key)):
            self._sources[key] = found.source
        elif key not in self._sources and key in self._files and self._room > 0:
            self._sources[key] = _unpacked(self._files[key], MAX_DATA_BYTES)
            self._room -= len(self._sources[key])
        return Dataset(key, name, self._sources.get(key), sheet, counts)


def _unpacked(packed: bytes, limit: int) -> bytes:
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either zlib's header or gzip's
    content = unpacker.decompress(packed, limit + 1)
    if not unpacker.eof:
        raise ValueError("It is cut short, or too large.")
    return content
