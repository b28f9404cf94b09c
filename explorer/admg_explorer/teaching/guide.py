"""Opening examples, walking the tour, and the card that speaks of either."""

from __future__ import annotations

from dataclasses import dataclass

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.phrases import say, text
from admg_explorer.lenses.report import Block, Button, Buttons, Row, Text, ask
from admg_explorer.state import link
from admg_explorer.state.query import Query
from admg_explorer.state.store import Store
from admg_explorer.state.study import Study
from admg_explorer.teaching.gallery import Example, example, examples
from admg_explorer.teaching.tour import TOUR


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
    store.load(found.diagram, found.query.changed(example=key), _study(found))


def restore_example_data(store: Store) -> None:
    """A link holds no data, but it may name an example that has some."""
    if store.study.source is None and (found := example(store.query.example)):
        store.study = _study(found) or store.study


def _study(found: Example) -> Study | None:
    return Study(found.data.read_bytes(), found.data.name) if found.data else None


def tour_to(store: Store, number: int) -> None:
    """Go to a step, counted from 1. Any other number ends the tour and brings the drawing back."""
    query = store.query
    if not 1 <= number <= len(TOUR):
        store.query = query.changed(tour=0, resume="")
        if query.resume:
            store.load(admg.parse_diagram(query.resume))
        return
    own = not query.tour and store.diagram.graph.vertices
    resume = link.to_file(store.diagram, query) if own else query.resume
    step = TOUR[number - 1]
    diagram = examples()[step.example].diagram
    store.load(diagram, link.read_query(step.view, diagram).changed(tour=number, resume=resume))


def card(graph: Graph, query: Query) -> Card | None:
    if 1 <= (n := query.tour) <= len(TOUR):
        back = Button("‹ Back", {"do": "tour", "step": n - 1} if n > 1 else None)
        on = Button("Next ›" if n < len(TOUR) else "Finish", {"do": "tour", "step": n + 1}, True)
        leave = Button("Leave the tour", {"do": "tour", "step": 0})
        step = TOUR[n - 1]
        return Card(step.title, text(step.text), leave, Buttons([back, on], f"{n} of {len(TOUR)}"))
    if (found := example(query.example)) and found.note and found.diagram.graph == graph:
        return Card(found.title, [found.note], Button("Close the note", ask(example="")))
    return None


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
