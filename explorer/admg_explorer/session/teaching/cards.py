"""The card above the canvas: a step of the tour, an exercise's question, or a graph's note."""

from __future__ import annotations

from dataclasses import dataclass

from admg import Graph
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.exercises.lens import attempt_at, practise
from admg_explorer.lenses.exercises.options import ASK, NUMBER, SERIES
from admg_explorer.lenses.exercises.table import TOPICS
from admg_explorer.report.blocks import Button, Buttons, Covered, Message, Text, ask
from admg_explorer.report.notes import note_text
from admg_explorer.report.phrases import text
from admg_explorer.session.gallery import OWN, Example, example
from admg_explorer.session.options import EXAMPLE, NOTE_CLOSED
from admg_explorer.session.teaching.tour import TOUR, steps_around
from admg_explorer.state.document import Document
from admg_explorer.state.query import MODEL, TOUR_STEP, Query


@dataclass(frozen=True)
class Card:
    """`answer` goes on from `text`, and is covered along with the results."""

    title: str
    text: Text
    close: Button
    buttons: Buttons | None = None
    answer: Text = ()
    covered: Covered | None = None


def card(context: LensContext) -> Card | None:
    document, query = context.document, context.query
    if attempt := attempt_at(context.graph, query):
        return _question(document, query, attempt.exercise.question)
    if steps := steps_around(n := query[TOUR_STEP]):
        back = Button("‹ Back", {"do": "tour", "step": n - 1} if n - 1 in steps else None)
        on = Button("Next ›", {"do": "tour", "step": n + 1}, True)
        if n + 1 not in steps:
            on = Button("Finish", {"do": "tour", "step": 0}, True)
        leave = Button("Leave the tour", {"do": "tour", "step": 0})
        step = TOUR[n - 1]
        return Card(
            step.title,
            (),
            leave,
            Buttons([back, on], f"{steps.index(n) + 1} of {len(steps)}"),
            text(step.text),
        )
    give_back = Button("Back to my drawing", {"do": "tour", "step": 0}, True)
    buttons = Buttons([give_back]) if document.before_tour else None
    if query[SERIES]:
        resume = Button(f"Back to exercise {query[NUMBER]}", practise(query, 0), True)
        return Card("Practice", (), Button("End the practice", give_back.action), Buttons([resume]))
    title, note, answer = notes_on(document, query)
    if (title or note or answer) and not query[NOTE_CLOSED]:
        close = Button("Close the note", ask({NOTE_CLOSED: True}))
        return Card(title, note_text(note), close, buttons, note_text(answer))
    if buttons:
        let_go = Button("Let it go", {"do": "discard_kept_drawing"})
        return Card("", ["Your own drawing is kept."], let_go, buttons)
    return None


def _question(document: Document, query: Query, question: Text) -> Card:
    title, note, answer = notes_on(document, query.changed({EXAMPLE: ""}))  # ours give it away
    close: Message = {"do": "act", "action": TOPICS[query[ASK]].lens}
    if query[SERIES]:
        title, close = (
            f"Exercise {query[NUMBER]} of series {query[SERIES]}",
            {"do": "tour", "step": 0},
        )
    words = [*note_text(note), " ", *question] if note else [*question]
    if query[MODEL] != MODEL.default and TOPICS[query[ASK]].is_mixed_in:
        words += text(" This is about the [ordinary model|].")
    return Card(
        title or "Exercise", words, Button("Close the exercise", close), None, note_text(answer)
    )


def notes_on(document: Document, query: Query) -> tuple[str, str, str]:
    """The title, note and answer of our example, if one is shown, or else the drawing's own."""
    if (found := example_shown(document, query)) and not query[EXAMPLE].startswith(OWN):
        return found.title, found.note, found.answer
    get = document.diagram.settings.get
    return get("title", ""), get("note", ""), get("answer", "")


def example_shown(document: Document, query: Query) -> Example | None:
    """The example that was opened, for as long as its edges are unchanged."""
    found = example(query[EXAMPLE])
    same = found and _shape(found.saved.diagram.graph) == _shape(document.diagram.graph)
    return found if same else None


def _shape(graph: Graph) -> set[object]:
    return {*graph.vertices, *graph.edges}
