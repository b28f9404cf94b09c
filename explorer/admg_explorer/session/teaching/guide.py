"""Opening examples, and walking through them, the tour, or a series of exercises."""

from __future__ import annotations

from dataclasses import replace

from admg import AdmgError, Diagram
from admg_explorer.lenses.exercises import lens
from admg_explorer.lenses.exercises.options import ASK, NO_SERIES, NUMBER, SERIES
from admg_explorer.lenses.exercises.series import practice
from admg_explorer.report.blocks import Block, Button, Buttons, Message, Row
from admg_explorer.report.phrases import say
from admg_explorer.session import link
from admg_explorer.session.gallery import OWN, example, example_data, examples
from admg_explorer.session.opening import drawn
from admg_explorer.session.options import EXAMPLE, is_guided
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.cards import example_shown
from admg_explorer.session.teaching.tour import TOUR, steps_around
from admg_explorer.state.document import Document
from admg_explorer.state.query import LENS, TOUR_STEP, Query
from admg_explorer.state.roles import flagged


def open_example(store: Store, key: str, view: str = "") -> None:
    """It has its own data, or none. A pinned graph stays, to compare it with.

    `view` has changes to the example's own, as a link writes them.
    """
    found = example(key)
    if found is None or found.broken:
        raise AdmgError(found.note if found else f'There is no example "{key}".')
    data, document = example_data(link.OF_EXAMPLE + key), store.document
    if data and document.data and data.source != document.data.source:  # the file may have changed
        document = document.with_data(None)
    document = document.with_data(data)
    document = replace(document, pinned=found.saved.pinned or document.pinned)
    query = (found.saved.query or Query()).changed({EXAMPLE: key})
    saved = link.with_view(found.saved.diagram, view, query)
    store.show_other(drawn(document, saved), saved.query or query)


def tour_to(store: Store, number: int) -> None:
    """Go to a step, counted from 1. Any other ends the tour or practice, and gives work back."""
    query, aside = store.query, store.document.before_tour
    if not 1 <= number <= len(TOUR):
        ended = query.changed({TOUR_STEP: 0, **NO_SERIES})
        ended = ended.in_lens(LENS.default) if query[ASK] else ended
        return store.show_other(*aside) if aside else store.ask(ended)
    step = TOUR[number - 1]
    saved = link.with_view(examples()[step.example].saved.diagram, step.view)
    shown = (saved.query or Query()).changed({TOUR_STEP: number})
    return _show_ours(store, saved.diagram, shown)


def practise(store: Store, series: str, topic: str, number: int) -> None:
    """Open an exercise of a series. The user's work is put aside, as for the tour."""
    graph, query = practice(series, topic, number)
    _show_ours(store, flagged(Diagram(graph), query.values), query)


def _show_ours(store: Store, diagram: Diagram, query: Query) -> None:
    document, old, aside = store.document, store.query, store.document.before_tour
    is_ours = is_guided(old) or (aside and example_shown(document, old))
    if not is_ours and (document.text or document.data):
        aside = (
            document,
            old.in_lens(LENS.default) if old[LENS] == "exercise" and not old[ASK] else old,
        )
    store.show_other(drawn(Document(before_tour=aside), link.Saved(diagram)), query)


def neighbour(query: Query, step: int) -> Message | None:
    """The message that goes a step on, or with -1 back, in a series, the tour or the examples."""
    if query[SERIES]:
        return lens.practise(query, step) if query[NUMBER] + step else None
    if number := query[TOUR_STEP]:
        return (
            {"do": "tour", "step": number + step} if number + step in steps_around(number) else None
        )
    keys = [key for key, found in examples().items() if not found.broken]
    if (current := query[EXAMPLE]) not in keys:
        return {"do": "example", "key": keys[0]} if step > 0 and keys[0].startswith(OWN) else None
    keys = [key for key in keys if key.startswith(OWN) == current.startswith(OWN)]
    place = keys.index(current) + step
    return {"do": "example", "key": keys[place]} if 0 <= place < len(keys) else None


def welcome() -> list[Block]:
    """What the side panel offers while the canvas is empty."""
    rows = [
        Row([found.title], action={"do": "example", "key": key})
        for key, found in examples().items()
        if not found.broken
    ]
    return [
        say("hint", "Draw a graph, or type one below. New to ADMGs?"),
        Buttons([Button("Take the tour", {"do": "tour", "step": 1}, current=True)]),
        say("heading", "Or open an example"),
        *rows,
    ]
