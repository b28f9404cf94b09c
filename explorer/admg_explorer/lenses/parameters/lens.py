"""The parametrization: Theorem 5.1 for a cell, valid values, and independences in numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import admg
from admg import Graph
from admg.formula.symbols import Symbols
from admg.formula.tree import Probability, Product
from admg_explorer.lenses.context import LensContext, model_with_heads
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.notices import LEVELS, about_model, unfinished
from admg_explorer.lenses.parameters.distribution import (
    MOST_PLOTTED,
    TERMS_PAGE,
    Distribution,
    Values,
    compute_distribution,
)
from admg_explorer.lenses.parameters.options import (
    CELL,
    FIRST,
    SECOND,
    SEED,
    VALUES,
    chosen_cell,
    name_of,
    next_level,
)
from admg_explorer.lenses.slots import HOW_TO_FILL, SLOT, fill_slot, slot_chips
from admg_explorer.lenses.verma import constraint_row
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
from admg_explorer.report.highlights import cell_picture, coloured, head_and_tail, query_marks
from admg_explorer.report.paging import LISTING, listings, paged
from admg_explorer.report.phrases import (
    Events,
    brief,
    counted,
    decimal,
    probability,
    say,
    shortened,
    statement_text,
    text,
)
from admg_explorer.state.query import A, B, Query

if TYPE_CHECKING:
    from admg.discrete.models.ordinary.parametrization import Term

_LISTINGS = {"": "A cell", "region": "Valid values", "check": "A constraint"}
_ROUNDING = 1e-9
_BY_HAND = "moved by hand"


def pick(graph: Graph, query: Query, vertex: str) -> Query:
    return (fill_slot if query[LISTING] == "check" else next_level)(graph, query, vertex)


def report(context: LensContext) -> Report:
    graph, query = context.graph, context.query
    which, chooser = listings(query, _LISTINGS)
    names = context.diagram.observed_level_names
    source, values = _source(context)
    if source == "fitted" and values is None:
        return Report([chooser, say("running", "Fitting")], plots=graph)
    outcome = context.jobs.get(
        compute_distribution, graph, names, values, query, context.model_with_heads
    )
    if (found := outcome.value) is None:
        waiting = graph if outcome.running else None  # the plots may stay while it is this graph
        asked = Highlight() if which else cell_picture(chosen_cell(graph, query), names)
        return Report([chooser, *unfinished(outcome)], asked, asked, plots=waiting)
    blocks, highlight = {"": _cell, "region": _validity, "check": _check}[which](found, query)
    sources = [
        Button(name.capitalize(), {"do": "values", "which": name}, name == source)
        for name in ("random", "uniform", "fitted")[: 3 if _can_fit(context) else 2]
    ]
    top = about_model(context)
    top += [Buttons([*sources, LEVELS], source if source == _BY_HAND else ""), chooser]
    if found.failures:
        top.append(
            Paragraph("no", text("These parameters are not [valid|]"), ["Some cells are negative."])
        )
    question = Highlight() if which == "region" else highlight
    return Report([*top, *blocks], highlight, question, plots=found)


def script(context: LensContext) -> str:
    graph, query, (source, values) = context.graph, context.query, _source(context)
    family = model_with_heads(query)
    if isinstance(values, Mapping):
        values = tuple(values[name_of(p)] for p in admg.parametrize(graph, model=family).parameters)
    q = {
        "random": f"model.random(seed={query[SEED]})",
        "uniform": "model.uniform()",
        "fitted": f"admg.fit(g, counts, model={family!r}).values",
        _BY_HAND: repr(values),
    }[source]
    lines = f"""\
model = admg.parametrize(g, levels, model={family!r})
q = {q}
for parameter, value in zip(model.parameters, q):
    print(parameter.label, value, "valid in", model.interval(q, parameter))
for term in model.terms(q, {chosen_cell(graph, query)!r}):
    print(term.value, *term.parameters)
"""
    if admg.saturated_count(graph) < MOST_PLOTTED:
        lines += "print(model.table(q).to_string())\n"
    if query[LISTING] == "check" and query[A] and query[B]:
        lines += f"""\
a, b, c = {", ".join(repr(admg.in_order(members)) for members in query.abc)}
statement = admg.Independence(frozenset(a), frozenset(b), frozenset(c))
variables = admg.Graph(a + b + c, levels={{v: g.levels[v] for v in a + b + c}})
margin = model.margin(q, variables.vertices)
print(statement, "has the gap", admg.independence_gap(variables, margin, statement))
"""
    if query[LISTING] == "check" and not context.refusal("nested"):
        lines += """\
for constraint in admg.verma_constraints(g):
    variables = admg.Graph(constraint.scope, levels={v: g.levels[v] for v in constraint.scope})
    margin = model.margin(q, variables.vertices)
    print(constraint, "has the gap", admg.constraint_gap(variables, margin, constraint))
    print(*admg.evaluate(variables, margin, constraint.formula).values.ravel())
"""
    return lines


def _source(context: LensContext) -> tuple[str, Values | None]:
    """Where the values come from, and the values themselves if they were moved or are fitted."""
    held, wanted = context.document.parameters, context.query[VALUES]
    if held and held.applies_to(context.diagram, model_with_heads(context.query)):
        return _BY_HAND, held.values
    if wanted or not _can_fit(context):
        return "uniform" if wanted == "uniform" else "random", None
    outcome = context.fit(model_with_heads(context.query))
    return "fitted", tuple(outcome.value.values.tolist()) if outcome and outcome.value else None


def _can_fit(context: LensContext) -> bool:
    outcome = context.fit(model_with_heads(context.query))
    return outcome is not None and not outcome.failure


def theorem(found: Distribution, query: Query) -> list[Block]:
    """Theorem 5.1, term by term."""
    shown, pager = paged(found.terms, query, TERMS_PAGE)
    heading = say("heading", "[Theorem 5.1|]: the sum of {}", counted(found.term_count, "term"))
    events = Events(found.names)
    blocks = [heading, *(_term(term, events) for term in shown), *pager]
    if undirected := admg.undirected_part(found.graph):
        factor = "The sum is multiplied by the factor of the [undirected part|] {}: {}."
        blocks.append(say("note", factor, brief(undirected), decimal(found.undirected, 4)))
    return blocks


def cell_result(found: Distribution, value: float) -> Block:
    return say(
        "result", "{} = {}", Probability(Events(found.names).of(found.cell)), probability(value)
    )


def _cell(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    hint = say("hint", "Click a vertex to change its level, or click a bar.")
    blocks = [hint, cell_result(found, found.probability), *theorem(found, query)]
    return blocks, cell_picture(found.cell, found.names)


def _term(term: Term, events: Events) -> Row:
    heads = [frozenset(parameter.head) for parameter in term.parameters]
    product = Product(tuple(map(events.parameter, term.parameters)))
    return Row(
        [Span("+" if term.sign > 0 else "−", "lead"), product],
        text(
            "*C* = {}, with the partition {}",
            brief(term.subset),
            ", ".join(map(brief, heads)) or "∅",
        ),
        probability(term.value),
        highlight=Highlight([*coloured("head", heads), Mark("subset", term.subset)]),
    )


def _validity(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    events = Events(found.names)

    def row(i: int) -> Row:
        parameter = found.parameters[i]
        picture = head_and_tail(frozenset(parameter.head), frozenset(parameter.tail))
        return Row(
            [events.parameter(parameter)],
            aside=decimal(found.values[i], 4),
            highlight=picture,
            action=ask({FIRST: name_of(parameter)}),
            current=i == found.first,
        )

    blocks: list[Block] = [
        Row(
            events.listed(failure.cell),
            [f"in the factor of {brief(failure.district)}"],
            probability(failure.value),
        )
        for failure in found.failures
    ]
    shown, pager = paged(range(len(found.parameters)), query, 12)
    blocks += [
        say("hint", "Values are [valid|] when no cell is negative. Click one to move it."),
        *map(row, shown),
        *pager,
    ]
    return blocks, row(found.first).highlight or Highlight()


def _check(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    blocks, marks = slot_chips(query), Highlight(query_marks(*query.abc))
    if not (query[A] and query[B]):
        return [*blocks, HOW_TO_FILL, *_verma(found)], marks
    separated = admg.is_m_separated(found.graph, *query.abc)
    blocks += [
        say("question", "{}", statement_text(admg.Independence(*query.abc))),
        Paragraph(
            "yes" if separated else "no",
            text("The graph: {}[m-separated|m-separation]", "" if separated else "not "),
        ),
    ]
    if found.gap is not None:
        holds = found.gap < _ROUNDING
        symbols, (a, b, c) = Symbols(found.graph.vertices), query.abc
        sides = (
            Product(tuple(Probability(symbols.of(s)) for s in sets if s))
            for sets in ((a | b | c, c), (a | c, b | c))
        )
        detail = text("The relative gap between {} and {} is {}.", *sides, f"{found.gap:.2g}")
        style, verdict = ("yes", "independent") if holds else ("no", "dependent")
        blocks.append(Paragraph(style, [f"This distribution: {verdict}"], detail))
    return [*blocks, *_verma(found)], marks


def _verma(found: Distribution) -> list[Block]:
    heading = say("heading", "[Verma constraints|verma constraint], in this distribution")
    rows, events = list[Block](), Events(found.names)
    for constraint, gap, state, values in found.verma:
        listed = shortened([decimal(value, 4) for value in values], 8)
        detail = ["At ", *events.listed(state), f", its values are {listed}."]
        verdict = "holds" if gap < _ROUNDING else f"fails by {probability(gap)}"
        row = constraint_row(constraint)
        rows.append(replace(row, detail=detail, aside=verdict, statement=None))
    return [heading, *rows] if rows else []


PARAMETERS = Lens(
    title="Parameters",
    report=report,
    script=script,
    options=[CELL, FIRST, SECOND, VALUES, SEED, SLOT],
    pick=pick,
    hint=lambda query: "change it in the question",
    starts_jobs=True,
)
