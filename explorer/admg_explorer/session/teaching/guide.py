"""Opening examples, walking the tour, and the card that speaks of either."""

from __future__ import annotations

from dataclasses import dataclass, replace

from admg import AdmgError, Graph
from admg_explorer.report.blocks import Block, Button, Buttons, Row, Text, ask
from admg_explorer.report.phrases import say, text
from admg_explorer.session import link
from admg_explorer.session.gallery import Example, example, example_data, examples
from admg_explorer.session.opening import drawn
from admg_explorer.session.options import EXAMPLE, NOTE_CLOSED, TOUR_STEP
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.tour import TOUR
from admg_explorer.state.document import Document
from admg_explorer.state.query import Query


@dataclass(frozen=True)
class Card:
    title: str
    text: Text
    close: Button
    buttons: Buttons | None = None


def open_example(store: Store, key: str) -> None:
    """It has its own data, or none. A pinned graph stays, to compare it with."""
    found = example(key)
    if found is None or found.broken:
        raise AdmgError(found.note if found else f'There is no example "{key}".')
    document = store.document.with_data(example_data(link.OF_EXAMPLE + key))
    document = replace(document, pinned=found.saved.pinned or document.pinned)
    query = (found.saved.query or Query()).changed({EXAMPLE: key})
    store.show_other(drawn(document, found.saved), query)


def tour_to(store: Store, number: int) -> None:
    """Go to a step, counted from 1. Any other number ends the tour and brings the work back."""
    document, query, aside = store.document, store.query, store.document.before_tour
    if not 1 <= number <= len(TOUR):
        ended = query.changed({TOUR_STEP: 0})
        return store.show_other(*aside) if aside else store.ask(ended)
    is_ours = query[TOUR_STEP] or (aside and _example_shown(document, query))
    if not is_ours and (document.text or document.data):
        aside = document, query
    step = TOUR[number - 1]
    saved = link.with_view(examples()[step.example].saved.diagram, step.view)
    query = (saved.query or Query()).changed({TOUR_STEP: number})
    return store.show_other(drawn(Document(before_tour=aside), saved), query)


def card(document: Document, query: Query) -> Card | None:
    if 1 <= (n := query[TOUR_STEP]) <= len(TOUR):
        back = Button("‹ Back", {"do": "tour", "step": n - 1} if n > 1 else None)
        on = Button("Next ›" if n < len(TOUR) else "Finish", {"do": "tour", "step": n + 1}, True)
        leave = Button("Leave the tour", {"do": "tour", "step": 0})
        step = TOUR[n - 1]
        return Card(step.title, text(step.text), leave, Buttons([back, on], f"{n} of {len(TOUR)}"))
    give_back = Button("Back to my drawing", {"do": "tour", "step": 0}, True)
    buttons = Buttons([give_back]) if document.before_tour else None
    title, note = (document.diagram.settings.get(key, "") for key in ("title", "note"))
    if (found := _example_shown(document, query)) and found.note:
        return Card(
            found.title, [found.note], Button("Close the note", ask({EXAMPLE: ""})), buttons
        )
    if (title or note) and not query[NOTE_CLOSED]:
        return Card(title, [note], Button("Close the note", ask({NOTE_CLOSED: True})), buttons)
    if buttons:
        kept = "Your drawing from before the tour is kept."
        return Card("", [kept], Button("Let it go", {"do": "discard_kept_drawing"}), buttons)
    return None


def _example_shown(document: Document, query: Query) -> Example | None:
    """The example that was opened, for as long as its edges are unchanged."""
    found = example(query[EXAMPLE])
    same = found and _shape(found.saved.diagram.graph) == _shape(document.diagram.graph)
    return found if same else None


def _shape(graph: Graph) -> set[object]:
    return {*graph.vertices, *graph.edges}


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
