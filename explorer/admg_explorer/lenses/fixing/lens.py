"""Fixing vertices one by one, with the kernel, the separations and the closures that it leaves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import admg
from admg import ConditionalGraph, FixingStep, Graph, VermaConstraint
from admg.cancellation import Stop
from admg.formula.tree import Equation
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_small
from admg_explorer.lenses.fixed import FIXED, STUCK, UNDONE, S, all_fixed, fixed_so_far
from admg_explorer.lenses.fixing import reasons
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.notices import unfinished
from admg_explorer.lenses.separation.lens import verdict
from admg_explorer.lenses.slots import HOW_TO_FILL, SLOT, fill_slot, next_slot, slot_chips
from admg_explorer.lenses.testing import BOOTSTRAP, verma_script
from admg_explorer.lenses.verma import readable, verma_list
from admg_explorer.report.blocks import (
    Block,
    Button,
    Buttons,
    Chips,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    Text,
    ask,
)
from admg_explorer.report.highlights import chosen, query_marks
from admg_explorer.report.paging import LISTING, listings, needed, paged
from admg_explorer.report.phrases import brief, say, text
from admg_explorer.state.query import TOUR_STEP, A, B, C, Query

_LISTINGS = {"": "Fix", "separation": "Separate", "closure": "Closure", "verma": "Verma"}
_PAGE_SIZE, _MOST_STEPS = 8, 6
Part = tuple[list[Block], Highlight, Highlight]
"""Blocks, what they light on the canvas, and what of that is the question."""


def report(context: LensContext) -> Report:
    if refusal := context.refusal("nested"):
        raise refusal
    graph, query, diagram = context.graph, context.query, context.diagram
    which, chooser = listings(query, _LISTINGS)
    left = admg.fix(graph) if which in ("closure", "verma") else fixed_so_far(graph, query)
    part = {"": _fixable, "separation": _separation, "closure": _closure, "verma": _constraints}
    blocks, highlight, question = part[which](context, left)
    if which in ("", "separation"):
        blocks += _steps(context, left)
    fixed = frozenset(left.fixed)

    def squared(picture: Highlight | None) -> Highlight | None:
        return picture and replace(picture, marks=[Mark("fixed", fixed), *picture.marks])

    blocks = [
        replace(b, revealing=squared(b.revealing or b.highlight))
        if isinstance(b, Row | Paragraph)
        else b
        for b in blocks
    ]
    drawn = diagram.graph
    edges = [e for e in drawn.edges if not any(e.has_arrowhead_at(v) for v in e.ends if v in fixed)]
    return Report(
        [chooser, *blocks],
        squared(highlight) or highlight,
        squared(question) or question,
        drawn=diagram.with_graph(Graph(drawn.vertices, edges=edges, levels=drawn.levels))
        if fixed
        else None,
    )


def script(context: LensContext) -> str:
    query = context.query
    a, b, c = map(admg.in_order, query.abc)
    asked = f'print("open path:", left.connecting_path({a!r}, {b!r}, given={c!r}))\n'
    return f"""\
left = admg.fix(g, {list(fixed_so_far(context.graph, query).fixed)!r})
for step in left.steps():
    print(step.rule, step.kernel, sep="\\n")
print("can be fixed:", admg.braces(left.fixable))
{asked if a and b and query[LISTING] == "separation" else ""}\
print("closure:", admg.braces(admg.closure(g, {admg.in_order(query[S])!r})))
for constraint in admg.verma_constraints(g):
    print(constraint)
{verma_script(context) if query[LISTING] == "verma" else ""}"""


def _fixable(context: LensContext, left: ConditionalGraph) -> Part:
    marked = Highlight([Mark("fixable", left.fixable, 1)])
    named = text("[Fixable|fixing]: {}", brief(left.fixable))
    blocks: list[Block] = [Paragraph("result", named, revealing=marked)]
    if not left.fixed:
        blocks.insert(
            0, say("hint", "Click a vertex to [fix|fixing] it, and again to set it free.")
        )
        if context.query[TOUR_STEP] == 0:
            tour = Button("Take the tour", {"do": "tour", "step": 1, "tour": "nested"})
            blocks.insert(1, Buttons([tour]))
    for vertex in context.query[STUCK] & left.random - left.fixable:
        said, picture = reasons.can_be_fixed(left, vertex)
        blocks.insert(-1, replace(said, revealing=picture))
        return blocks, picture, chosen(frozenset({vertex}))
    return blocks, marked, Highlight()


def _separation(context: LensContext, left: ConditionalGraph) -> Part:
    query, fixed = context.query, frozenset(left.fixed)
    blocks, question = slot_chips(query), Highlight(query_marks(*query.abc))
    if not (query[A] and query[B]):
        return [*blocks, HOW_TO_FILL], question, question
    try:
        left.connecting_path(*query.abc)
    except admg.AdmgError as error:
        return [*blocks, say("problem", "{}", error)], question, question
    asked = frozenset().union(*query.abc)
    given = fixed & admg.ancestors(left.graph, asked) - asked  # the others make no difference
    said, picture = verdict(left.graph, query.changed({C: query[C] | given}))
    if given:
        blocks.append(say("hint", "Fixed vertices are always given: here {}.", brief(given)))
    if left.is_m_separated(*query.abc) and fixed and isinstance(answer := said[0], Paragraph):
        said[0] = replace(answer, detail=[*answer.detail, *text(" holds in the [kernel|].")])
    return [*blocks, *said], picture, question


def _closure(context: LensContext, left: ConditionalGraph) -> Part:
    graph, query = context.graph, context.query
    blocks: list[Block] = [Chips("S", s := query[S], "click vertices")]
    if not s:
        outcome = context.jobs.get(_intrinsic_sets, graph, needed(query, _PAGE_SIZE))
        shown, pager = paged(outcome.value or (), query, _PAGE_SIZE)
        rows = [Row([brief(i)], highlight=chosen(i), action=ask({S: i})) for i in shown]
        blocks += [say("heading", "The [intrinsic sets|intrinsic set]"), *rows, *pager]
        return [*blocks, *([] if shown else unfinished(outcome))], Highlight(), Highlight()
    closure = admg.closure(graph, s)
    said, picture = reasons.is_intrinsic(graph, s)
    named = text("[⟨|closure]*S*⟩ = {}", brief(closure))
    fix = ask({FIXED: admg.fixing_sequence(graph, closure), UNDONE: 0, LISTING: ""})
    blocks += [
        Paragraph(
            "result", named, revealing=Highlight([Mark("remaining", closure), *chosen(s).marks])
        ),
        replace(said, revealing=picture),
        Buttons([Button("Fix all the rest, to see its kernel", fix)]),
    ]
    return blocks, picture, chosen(s)


def _constraints(context: LensContext, left: ConditionalGraph) -> Part:
    outcome = context.jobs.get(_verma, context.graph, needed(context.query, _PAGE_SIZE))
    blocks = unfinished(outcome) if outcome.value is None else []
    if outcome.value is not None:
        blocks = verma_list(*paged(outcome.value, context.query, _PAGE_SIZE))
    return (
        [say("heading", "[Verma constraints|verma constraint]"), *blocks],
        Highlight(),
        Highlight(),
    )


def _steps(context: LensContext, left: ConditionalGraph) -> list[Block]:
    whole, done = all_fixed(context.graph, context.query), len(left.fixed)
    blocks: list[Block] = []
    if skipped := [v for v in context.query[FIXED] if v not in whole.fixed]:
        blocks.append(say("hint", "In this graph, {} can no longer be fixed.", brief(skipped)))
    if not (total := len(whole.fixed)):
        return blocks
    back = Button("‹ Back", ask({UNDONE: total - done + 1}) if done else None)
    on = Button("Next ›", ask({UNDONE: total - done - 1}))
    if done == total:
        on = Button("Replay", ask({UNDONE: total}))
    blocks += [
        say("heading", "The [kernel|], step by step"),
        Buttons([back, on], f"step {done} of {total}", is_question=True),
    ]
    first = max(0, done - _MOST_STEPS)
    blocks += [
        Row([f"{i}.  Fix {v}"], action=ask({UNDONE: total - i}))
        for i, v in enumerate(left.fixed[first : done - 1], first + 1)
    ]
    if not done:
        return blocks
    outcome = context.jobs.get(_last_step, context.graph, left.fixed)
    return [*blocks, *([_step(done, outcome.value)] if outcome.value else unfinished(outcome))]


def _step(number: int, step: FixingStep) -> Row:
    how: Text = ["where ", readable(step.divisor)] if step.divisor else []
    picture = Highlight(
        [*chosen(frozenset({step.vertex})).marks, Mark("blanket", step.blanket, 0)],
        notes=dict.fromkeys(step.blanket, "blanket"),
    )
    if step.summed:
        how, picture = ["It has no child, so it is summed out."], chosen(frozenset({step.vertex}))
    title = f"{number}.  Fix {step.vertex}\n"
    return Row([title, readable(step.rule)], how, highlight=picture, current=True)


def _pick(graph: Graph, query: Query, vertex: str) -> Query:
    if query[LISTING] == "separation":
        return fill_slot(graph, query, vertex).changed({UNDONE: query[UNDONE]})
    if query[LISTING] == "closure":
        return query.choosing({S: query[S] ^ {vertex}})
    if query[LISTING] == "verma":
        query = query.changed({LISTING: "", FIXED: ()})
    left = fixed_so_far(graph, query)
    if vertex in left.random - left.fixable:
        return query.changed({STUCK: frozenset({vertex}) - query[STUCK]})
    order = (
        [v for v in left.fixed if v != vertex] if vertex in left.fixed else [*left.fixed, vertex]
    )
    query = query.changed({FIXED: tuple(order), UNDONE: 0, STUCK: frozenset()})
    return query.changed({FIXED: all_fixed(graph, query).fixed})


def _hint(query: Query) -> str:
    slot = {"separation": next_slot(query).key.upper(), "closure": "S"}.get(query[LISTING])
    return f"put it into {slot} or take it out" if slot else "fix it or set it free"


def _kernel(graph: Graph, query: Query, stop: Stop) -> dict[str, Equation]:
    if query[LISTING] in ("closure", "verma") or graph.undirected or not query[FIXED]:
        return {}
    left = fixed_so_far(graph, query)
    return {"Kernel": left.kernel(stop=stop)} if left.fixed else {}


@job("Fixing", quick=is_small)
def _last_step(task: Task, graph: Graph, order: Sequence[str]) -> FixingStep:
    return list(admg.fix(graph, order).steps(stop=task.stop))[-1]


@job("Listing the sets", quick=is_small)
def _intrinsic_sets(task: Task, graph: Graph, most: int) -> list[frozenset[str]]:
    return list(islice(admg.intrinsic_sets(graph), most))


@job("Looking for constraints", quick=is_small)
def _verma(task: Task, graph: Graph, most: int) -> list[VermaConstraint]:
    return list(islice(admg.verma_constraints(graph, stop=task.stop), most))


FIXING = Lens(
    title="Fixing",
    report=report,
    script=script,
    options=[FIXED, UNDONE, STUCK, S, SLOT, BOOTSTRAP],
    pick=_pick,
    hint=_hint,
    controls={
        "Start again": lambda graph, query: query.choosing(
            dict.fromkeys((A, B, C, S, STUCK), ())
        ).changed({FIXED: ()})
    },
    formulas=_kernel,
    starts_jobs=True,
)
