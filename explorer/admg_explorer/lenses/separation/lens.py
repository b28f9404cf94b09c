"""Whether C m-separates A from B, why, and what else would."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

import admg
from admg import Graph, Path
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.separation.augmented import augmented_view
from admg_explorer.lenses.separation.independences import independences, independences_script
from admg_explorer.lenses.slots import HOW_TO_FILL, SLOT, fill_slot, next_slot, slot_chips
from admg_explorer.lenses.testing import BOOTSTRAP
from admg_explorer.report.blocks import (
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    Span,
    ask,
)
from admg_explorer.report.highlights import A_COLOUR, query_marks
from admg_explorer.report.phrases import brief, say, text
from admg_explorer.state.options import Switch
from admg_explorer.state.query import A, B, C, Query

AUGMENTED = Switch("augmented", False, asks=False)
PATHS = Switch("paths", False, per_question=True, asks=False)
"""Whether to list all the blocked paths that are looked for."""
_FEW_PATHS, _LISTED_PATHS, _MOST_PATHS = 4, 6, 50
_MANY_EDGES = 30  # past which only a few paths are looked for, until more are asked for
_MOST_SEPARATORS = 8


def report(context: LensContext) -> Report:
    graph, query = context.graph, context.query
    question = Highlight(query_marks(*query.abc))
    blocks = slot_chips(query)
    highlight = question
    connected = admg.m_connected(graph, query[A], query[C]) if query[A] else frozenset()
    if query[A] and query[B]:
        answer, highlight = verdict(graph, query)
        blocks += [*answer, *_separators(graph, query)]
    elif query[A]:
        blocks.append(say("hint", "Now click a vertex for *B*."))
    else:
        blocks.append(HOW_TO_FILL)
    if query[A]:
        reach = Mark("connected", connected, A_COLOUR)
        blocks += [
            say("heading", "[m-connected|m-separation] to *A* given *C*, shaded"),
            Row([brief(connected)], highlight=Highlight([reach, *question.marks])),
        ]
        highlight = Highlight([reach, *highlight.marks], highlight.edges, highlight.notes)
    blocks += independences(context)
    found = Report(blocks, highlight, question)
    return augmented_view(graph, query, found) if query[AUGMENTED] else found


def script(context: LensContext) -> str:
    query = context.query
    if not (query[A] and query[B]):
        return independences_script(context)
    return f"""\
a, b, c = {", ".join(repr(admg.in_order(s)) for s in query.abc)}
print("m-separated:", admg.is_m_separated(g, a, b, given=c))
print("open path:", admg.connecting_path(g, a, b, given=c))
for separator in admg.minimal_separators(g, a, b):
    print("minimal separator:", admg.braces(separator))
{independences_script(context)}"""


def verdict(graph: Graph, query: Query) -> tuple[list[Block], Highlight]:
    """Whether C separates A from B, with the reasons in words and on the canvas."""
    path = admg.connecting_path(graph, *query.abc)
    return _connected(graph, query, path) if path else _separated(graph, query)


def _connected(graph: Graph, query: Query, path: Path) -> tuple[list[Block], Highlight]:
    reasons = _reasons(graph, path, query[C])
    bare = Highlight(
        [*query_marks(*query.abc), Mark("path", frozenset(path.vertices))], {"path": path.edges}
    )
    title, detail = text("Not [m-separated|m-separation]"), text("This path is open: {}", path)
    rows = [
        Row(
            [v, Span(f"  {reason}", "muted")],
            revealing=replace(bare, notes=dict(islice(reasons.items(), i))),
        )
        for i, (v, reason) in enumerate(islice(reasons.items(), 12), 1)
    ]
    heading = [say("heading", "[Colliders|collider] and non-colliders on it")] if rows else []
    picture = _drawn(query, path, "path", reasons)
    descents = (admg.directed_path(graph, v, query[C]) for v in admg.in_order(path.colliders))
    down = [edge for descent in descents if descent for edge in descent.edges]
    blocks: list[Block] = [Paragraph("no", title, detail, revealing=bare), *heading, *rows]
    return blocks, replace(picture, edges={"descent": down, **picture.edges})


def _separated(graph: Graph, query: Query) -> tuple[list[Block], Highlight]:
    most = _MOST_PATHS if query[PATHS] or len(graph.edges) <= _MANY_EDGES else _FEW_PATHS
    found = list(islice(admg.paths(graph, query[A], query[B]), most + 1))
    paths, complete = found[:most], len(found) <= most
    statement = admg.Independence(*query.abc)
    blocks: list[Block] = [Paragraph("yes", text("[m-separated|m-separation]"), [str(statement)])]
    if not paths:
        blocks.append(say("note", "No path joins *A* and *B* at all."))
        return blocks, Highlight(query_marks(*query.abc))
    pictures, rows = [], []
    for path in paths:
        blockers = admg.blockers(graph, path, query[C])
        reasons = {v: why for v, why in _reasons(graph, path, query[C]).items() if v in blockers}
        pictures.append(_drawn(query, path, "blocked", reasons, blockers))
        detail = "; ".join(f"{v}: {reason}" for v, reason in islice(reasons.items(), 4))
        rows.append(Row([str(path)], [detail], highlight=pictures[-1]))
    listed = rows if query[PATHS] else rows[:_LISTED_PATHS]
    which = "Every path, and what [blocks|blocked] it"
    if len(listed) < len(found):
        total = len(paths) if complete else f"more than {most}"
        which = f"The {len(listed)} shortest of {total} paths, and what [blocks|blocked] each"
    blocks += [say("heading", which), *listed]
    if not complete:
        blocks.append(say("note", "The rest are blocked too. Only {} paths are marked.", most))
    if len(listed) < len(found) and not query[PATHS]:
        blocks.append(Buttons([Button("List more paths", ask({PATHS: True}))]))
    notes = {v: note for picture in reversed(pictures) for v, note in picture.notes.items()}
    edges = list(dict.fromkeys(edge for path in paths for edge in path.edges))
    marks = [*query_marks(*query.abc), Mark("blocker", frozenset(notes))]
    # A vertex can block one path as a collider and lie open on another, so the rows say which.
    return blocks, Highlight(
        marks, {"blocked": edges}, dict.fromkeys(notes, "blocks") if pictures[1:] else notes
    )


def _reasons(graph: Graph, path: Path, c: frozenset[str]) -> dict[str, str]:
    """Why each inner vertex is open or blocks, by Definition 2.1."""
    colliders, above_c = path.colliders, admg.ancestors(graph, c)

    def reason(v: str) -> str:
        if v not in colliders:
            return "non-collider, in C" if v in c else "non-collider, not in C"
        if v in c:
            return "collider, in C"
        if v in above_c:
            return f"collider, ancestor of {admg.in_order(admg.descendants(graph, v) & c)[0]} in C"
        return "collider, not in an(C)"

    return {v: reason(v) for v in path.inner}


def _drawn(
    query: Query,
    path: Path,
    role: str,
    notes: dict[str, str],
    blockers: frozenset[str] = frozenset(),
) -> Highlight:
    marks = [
        Mark("path", frozenset(path.vertices)),
        Mark("collider", path.colliders),
        Mark("blocker", blockers),
    ]
    return Highlight([*query_marks(*query.abc), *marks], {role: path.edges}, notes)


def inseparable(graph: Graph, query: Query) -> Paragraph:
    """Why no set separates A from B."""
    path = admg.inducing_path(graph, query[A], query[B])
    assert path is not None
    picture = _drawn(query, path, "path", dict.fromkeys(path.inner, "collider, in an(A ∪ B)"))
    why = "The [inducing path|] {} joins them." if path.inner else "The edge {} joins them."
    return Paragraph("never", ["Nothing separates them"], text(why, path), picture)


def _separators(graph: Graph, query: Query) -> list[Block]:
    a, b = query[A], query[B]
    blocks: list[Block] = [say("heading", "[Minimal separating sets|minimal separator]")]
    found = list(islice(admg.minimal_separators(graph, a, b), _MOST_SEPARATORS + 1))
    if not found:
        return [*blocks, inseparable(graph, query)]
    more = len(found) > _MOST_SEPARATORS
    if more and (smallest := admg.smallest_separator(graph, a, b)) is not None:
        found = list(dict.fromkeys([smallest, *found]))[:_MOST_SEPARATORS]
    found.sort(key=len)
    for c in found:
        blocks.append(
            Row(
                [brief(c)] if c else ["∅", Span("  the empty set separates them", "muted")],
                aside="smallest" if len(c) == len(found[0]) < len(found[-1]) else "",
                highlight=Highlight(query_marks(a, b, c)),
                action=ask({C: c}),
                current=c == query[C],
            )
        )
    if more:
        blocks.append(say("note", "There are more. The first here is a smallest of them all."))
    return blocks


SEPARATION = Lens(
    title="Separation",
    report=report,
    script=script,
    options=[SLOT, AUGMENTED, PATHS, BOOTSTRAP],
    pick=fill_slot,
    hint=lambda query: f"put it into {next_slot(query).key.upper()} or take it out",
    controls={
        "Clear": lambda graph, query: query.choosing({A: (), B: (), C: ()}).changed({SLOT: ""}),
        "Swap": lambda graph, query: query.choosing({A: query[B], B: query[A]}),
    },
)
