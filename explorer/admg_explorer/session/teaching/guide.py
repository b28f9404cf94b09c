"""Opening examples, walking the tour, and the card that speaks of either."""

from __future__ import annotations

from dataclasses import dataclass

import admg
from admg import AdmgError, Graph
from admg_explorer.report.blocks import Block, Button, Buttons, Row, Text, ask
from admg_explorer.report.phrases import say, text
from admg_explorer.session import link
from admg_explorer.session.link import Saved
from admg_explorer.session.options import EXAMPLE, RESUME, TOUR_STEP
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.gallery import Example, example, examples
from admg_explorer.session.teaching.tour import TOUR
from admg_explorer.state.document import Dataset
from admg_explorer.state.query import Query


@dataclass(frozen=True)
class Card:
    title: str
    text: Text
    close: Button
    buttons: Buttons | None = None


def open_example(store: Store, key: str) -> None:
    found = example(key)
    if found is None or found.broken:
        raise AdmgError(found.note if found else f'There is no example "{key}".')
    query = (found.saved.query or Query()).changed({EXAMPLE: key})
    store.load(found.saved._replace(query=query), _data_of(found))


def restore_example_data(store: Store) -> None:
    """A link holds no data, but it may name an example that has some."""
    if store.document.data is None and (found := example(store.query[EXAMPLE])):
        store.document = store.document.with_data(_data_of(found))


def _data_of(found: Example) -> Dataset | None:
    return Dataset(found.data.read_bytes(), found.data.name) if found.data else None


def tour_to(store: Store, number: int) -> None:
    """Go to a step, counted from 1. Any other number ends the tour and brings the drawing back."""
    query = store.query
    if not 1 <= number <= len(TOUR):
        store.ask(query.changed({TOUR_STEP: 0, RESUME: ""}))
        if query[RESUME]:
            store.load(link.from_file(admg.parse_diagram(query[RESUME])))
        return
    own = not query[TOUR_STEP] and store.diagram.graph.vertices
    resume = link.to_file(store.document, query) if own else query[RESUME]
    step = TOUR[number - 1]
    diagram, view, _ = link.with_view(examples()[step.example].saved.diagram, step.view)
    store.load(Saved(diagram, (view or Query()).changed({TOUR_STEP: number, RESUME: resume})))


def card(graph: Graph, query: Query) -> Card | None:
    if 1 <= (n := query[TOUR_STEP]) <= len(TOUR):
        back = Button("‹ Back", {"do": "tour", "step": n - 1} if n > 1 else None)
        on = Button("Next ›" if n < len(TOUR) else "Finish", {"do": "tour", "step": n + 1}, True)
        leave = Button("Leave the tour", {"do": "tour", "step": 0})
        step = TOUR[n - 1]
        return Card(step.title, text(step.text), leave, Buttons([back, on], f"{n} of {len(TOUR)}"))
    found = example(query[EXAMPLE])
    if found and found.note and _shape(found.saved.diagram.graph) == _shape(graph):
        return Card(found.title, [found.note], Button("Close the note", ask({EXAMPLE: ""})))
    return None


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
