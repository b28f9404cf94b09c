"""The lens in which an exercise is chosen, answered and checked."""

from __future__ import annotations

from dataclasses import replace

from admg import AdmgError, Graph
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.exercises.answers import Attempt, written
from admg_explorer.lenses.exercises.exercise import Form
from admg_explorer.lenses.exercises.options import (
    ASK,
    CHOSEN,
    FILLING,
    NO_SERIES,
    NUMBER,
    OPTIONS,
    SAID,
    SERIES,
    STAGE,
    TALLY,
    TOPIC,
)
from admg_explorer.lenses.exercises.table import TOPICS
from admg_explorer.lenses.lens import Lens
from admg_explorer.report.blocks import (
    COLOURS,
    Block,
    Button,
    Buttons,
    Chips,
    Entry,
    Highlight,
    Mark,
    Message,
    Paragraph,
    Report,
    Row,
    Span,
    ask,
)
from admg_explorer.report.phrases import say, text
from admg_explorer.state.query import HIDE, LENS, MODEL, Query

_CHECK = {"do": "check"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def attempt_at(graph: Graph, query: Query) -> Attempt | None:
    """None unless an exercise is open and can be asked of this graph."""
    if query[LENS] != "exercise" or not query[ASK] or not graph.vertices:
        return None
    attempt = Attempt(graph, query)
    try:
        _ = attempt.exercise
    except AdmgError:
        return None
    return attempt


def practise(query: Query, step: int) -> Message:
    """The message that goes on, or back, in the series."""
    place = {"series": query[SERIES], "topic": query[TOPIC], "number": query[NUMBER] + step}
    return {"do": "practise", **place}


def report(context: LensContext) -> Report:
    query = context.query
    if not (attempt := attempt_at(context.graph, query)):
        return Report(_menu(context.graph, query))
    exercise, blocks, marks = attempt.exercise, _form(attempt), _answer_marks(attempt)
    verdict, reason = None, None
    if query[STAGE] == "given up":
        reason, marks, blocks = exercise.explanation(exercise.solution), [], []
        title = f"The answer: {written(exercise, exercise.solution)}"
        verdict = Paragraph("solution", [title], reason.text)
    elif attempt.is_checked:
        reason = attempt.objection or exercise.explanation(attempt.answer)
        style, title = ("wrong", "Not yet") if attempt.objection else ("right", "Right")
        verdict = Paragraph(style, [title], reason.text)
    picture = reason.picture if reason else Highlight()
    buttons = [Button("Check", _CHECK, current=not attempt.is_over)]
    if query[STAGE] == "given up":
        buttons = [Button("Try it again", ask({STAGE: ""}))]
    if not attempt.is_over:
        buttons.append(Button("Show the answer", {"do": "check", "giving_up": True}))
    if query[SERIES]:
        label = "Next exercise ›" if attempt.is_over else "Skip ›"
        buttons.append(Button(label, practise(query, 1), current=attempt.is_over))
    blocks += [Buttons(buttons), *filter(None, [verdict]), *_tally(query)]
    notes = exercise.picture.notes if not reason else picture.notes
    if exercise.form is Form.SETS and picture.marks:  # two sets of outlines could not be read
        marks = []
    lit = _layered([*exercise.picture.marks, *marks, *picture.marks])
    return Report(blocks, replace(picture, marks=lit, notes=notes), exercise.picture)


def _layered(marks: list[Mark]) -> list[Mark]:
    """A vertex that is filled in is neither grey nor faded, so that its name can be read."""
    filled = frozenset().union(
        *(m.vertices for m in marks if m.role in ("chosen", "head", "c", "z"))
    )
    kept = (
        replace(m, vertices=m.vertices - filled) if m.role in ("faded", "remaining") else m
        for m in marks
    )
    return list(dict.fromkeys(mark for mark in kept if mark.vertices))


def _form(attempt: Attempt) -> list[Block]:
    exercise, query = attempt.exercise, attempt.query

    def saying(label: str, word: str) -> Button:
        return Button(label, ask({SAID: word, STAGE: "", CHOSEN: ()}), query[SAID] == word)

    match exercise.form:
        case Form.YES_OR_NO:
            return [Buttons([saying("Yes", "yes"), saying("No", "no")], is_question=True)]
        case Form.NUMBER:
            return [Entry("Your answer", query[SAID], SAID.key, ask({STAGE: ""}), _CHECK)]
        case Form.SETS:
            sets = attempt.sets
            chips = [
                Chips(
                    "H" + str(i + 1).translate(_SUBSCRIPTS),
                    members,
                    "click vertices",
                    i % COLOURS,
                    ask({FILLING: i}),
                    i == attempt.filling,
                )
                for i, members in enumerate(sets)
            ]
            grown = (*filter(None, sets), frozenset())
            more = ask({CHOSEN: grown, FILLING: len(grown) - 1}) if sets[attempt.filling] else None
            return [*chips, Buttons([Button(f"Another {exercise.label.lower()}", more)])]
    is_none = query[SAID] == "none"
    empty = "there is none" if is_none else "∅, until you click vertices"
    none = [Buttons([saying("There is none", "none")])] if exercise.form is Form.SET_OR_NONE else []
    return [Chips(exercise.label, attempt.sets[0], empty), *none]


def _answer_marks(attempt: Attempt) -> list[Mark]:
    if attempt.exercise.form is Form.SETS:
        return [Mark("head", s, i % COLOURS, outlined=True) for i, s in enumerate(attempt.sets)]
    return [Mark(attempt.exercise.role, attempt.sets[0])]


def _tally(query: Query) -> list[Block]:
    if query[HIDE] or not (tally := query[TALLY]):  # a lecture has none
        return []
    right = sum(first for _, first in tally)
    return [say("hint", "Right at the first try: {} of {}.", right, len(tally))]


def _menu(graph: Graph, query: Query) -> list[Block]:
    def start(title: str, topic: str) -> Button:
        return Button(title, {"do": "practise", "topic": topic}, current=not topic)

    kinds = [start(topic.title, name) for name, topic in TOPICS.items()]
    blocks: list[Block] = [
        say("heading", "Practise on random graphs, from easy to hard"),
        Buttons([start("Mixed", ""), *kinds]),
    ]
    if graph.vertices:
        blocks.append(say("heading", "Or make an exercise of this view, to send or to save"))
        if query[MODEL] != MODEL.default:
            blocks.append(
                say("hint", "Heads, tails and counts are those of the [ordinary model|].")
            )
        rows = [_offer(graph, query, name) for name in TOPICS]
        blocks += sorted(rows, key=lambda row: not row.action)
    if query[ASK] and graph.vertices:
        why = _offer(graph, query, query[ASK]).detail
        blocks.insert(0, Paragraph("problem", [*text("This exercise cannot be asked. "), *why]))
    return [*blocks, *_tally(query)]


def _offer(graph: Graph, query: Query, name: str) -> Row:
    topic = TOPICS[name]
    try:
        exercise = topic.pose(graph, query)
    except AdmgError as error:
        return Row([Span(topic.title, "muted")], [str(error)])
    plain = [s.text if isinstance(s, Span) and s.term else s for s in exercise.question]
    return Row(
        [topic.title],
        plain,
        highlight=exercise.picture,
        action=ask({ASK: name, **NO_SERIES}),
    )


def _pick(graph: Graph, query: Query, vertex: str) -> Query:
    attempt = attempt_at(graph, query)
    return attempt.clicked(vertex) if attempt else query


EXERCISE = Lens(
    title="Practise",
    report=report,
    script=lambda context: "# Close the exercise, to export what its lens shows.\n",
    options=OPTIONS,
    pick=_pick,
)
