"""The parametrization: Theorem 5.1 for a cell, valid values, and independences in numbers."""

from __future__ import annotations

import admg
from admg import Graph
from admg.discrete.levels import level_names
from admg.discrete.parametrization import Term
from admg_explorer.jobs.distribution import MOST_PLOTTED, TERMS_PAGE, Distribution, explore
from admg_explorer.lenses import separation
from admg_explorer.lenses.highlights import cell_picture, coloured, head_and_tail, query_marks
from admg_explorer.lenses.paging import listings, paged
from admg_explorer.lenses.phrases import (
    brief,
    cell_text,
    counted,
    decimal,
    probability,
    say,
    statement_text,
    text,
)
from admg_explorer.lenses.report import (
    Block,
    Button,
    Buttons,
    Highlight,
    Mark,
    Paragraph,
    Report,
    Row,
    ask,
)
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.state.query import Query

_LISTINGS = {"": "A cell", "region": "Valid values", "check": "An independence"}
_INLINE_CELLS = 64
_ROUNDING = 1e-9
_BY_HAND = "moved by hand"
LEVELS = Button("Levels…", {"do": "act", "action": "levels"})


def pick(graph: Graph, query: Query, vertex: str) -> Query:
    return (
        separation.pick(graph, query, vertex)
        if query.listing == "check"
        else next_level(graph, query, vertex)
    )


def next_level(graph: Graph, query: Query, vertex: str) -> Query:
    cell = query.cell_in(graph)
    return query.at_cell({v: (x + (v == vertex)) % graph.levels[v] for v, x in cell.items()})


def report(subject: Subject) -> Report:
    graph, query = subject.graph, subject.query
    which, chooser = listings(query.listing, _LISTINGS)
    names = subject.diagram.observed_level_names
    source, values = _source(subject)
    if source == "fitted" and values is None:
        return Report([chooser, say("running", "Fitting")], plots=graph)
    small = admg.saturated_count(graph) < _INLINE_CELLS
    outcome = subject.work.get("distribution", explore, graph, names, values, query, inline=small)
    if (found := outcome.value) is None:
        waiting = None if outcome.failure else graph  # the plots may stay while it is this graph
        asked = (
            Highlight() if which else cell_picture(query.cell_in(graph), level_names(graph, names))
        )
        blocks = [chooser, *unfinished(outcome, "Working out the distribution")]
        return Report(blocks, asked, asked, plots=waiting)
    blocks, highlight = {"": _cell, "region": _validity, "check": _check}[which](found, query)
    sources = [
        Button(name.capitalize(), {"do": "values", "which": name}, name == source)
        for name in ("random", "uniform", "fitted")[: 3 if _can_fit(subject) else 2]
    ]
    top: list[Block] = [Buttons([*sources, LEVELS], source if source == _BY_HAND else ""), chooser]
    if found.failures:
        top.append(
            Paragraph("no", text("These parameters are not [valid|]"), ["Some cells are negative."])
        )
    return Report([*top, *blocks], highlight, highlight, plots=found)


def script(subject: Subject) -> str:
    query, (source, values) = subject.query, _source(subject)
    q = {
        "random": f"model.random(seed={query.seed})",
        "uniform": "model.uniform()",
        "fitted": "admg.fit(g, counts).values",
        _BY_HAND: repr(list(values or ())),
    }[source]
    lines = f"""\
model = admg.Parametrization(g, levels)
q = {q}
for parameter, value in zip(model.parameters, q):
    print(parameter.label, value, "valid in", model.interval(q, parameter))
cell = {query.cell_in(subject.graph)!r}
for term in model.terms(q, cell):
    print(term.value, *term.parameters)
"""
    if admg.saturated_count(subject.graph) < MOST_PLOTTED:
        lines += "print(model.table(q).to_string())\n"
    if query.listing == "check" and query.a and query.b:
        a, b, c = (admg.in_order(members) for members in (query.a, query.b, query.c))
        lines += f"""\
a, b, c = {a!r}, {b!r}, {c!r}
statement = admg.Independence(frozenset(a), frozenset(b), frozenset(c))
variables = admg.Graph(a + b + c, levels={{v: g.levels[v] for v in a + b + c}})
margin = model.margin(q, variables.vertices)
print(statement, "has the gap", admg.independence_gap(variables, margin, statement))
"""
    return lines


def _source(subject: Subject) -> tuple[str, tuple[float, ...] | None]:
    """Where the values come from, and the values themselves if they were moved or are fitted."""
    held, evidence = subject.study.values, subject.evidence
    if held and held.suit(subject.diagram):
        return _BY_HAND, held.q
    if subject.query.values or not _can_fit(subject):
        return "uniform" if subject.query.values == "uniform" else "random", None
    return "fitted", tuple(evidence.fit.values.tolist()) if evidence and evidence.fit else None


def _can_fit(subject: Subject) -> bool:
    evidence = subject.evidence
    return evidence is not None and not (evidence.holdup and evidence.holdup.failure)


def theorem(found: Distribution, query: Query) -> list[Block]:
    """Theorem 5.1, term by term."""
    shown, pager = paged(found.terms, query.page, TERMS_PAGE)
    heading = say("heading", "[Theorem 5.1|]: the sum of {}", counted(found.term_count, "term"))
    blocks = [heading, *map(_term, shown), *pager]
    if undirected := admg.undirected_part(found.graph):
        blocks.append(
            say(
                "note",
                "The sum is multiplied by the factor of the [undirected part|] {}: {}.",
                brief(undirected),
                decimal(found.undirected, 4),
            )
        )
    return blocks


def _cell(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    cell = query.cell_in(found.graph)
    blocks: list[Block] = [
        say("hint", "Click a vertex to change its level, or click a bar."),
        say("result", "P({}) = {}", cell_text(cell, found.names), probability(found.probability)),
    ]
    return [*blocks, *theorem(found, query)], cell_picture(cell, found.names)


def _term(term: Term) -> Row:
    heads = [frozenset(parameter.head) for parameter in term.parameters]
    product = " ".join(parameter.label for parameter in term.parameters) or "1"
    return Row(
        [f"{'+' if term.sign > 0 else '−'} {product}"],
        text(
            "*C* = {}, with the partition {}",
            brief(term.subset),
            ", ".join(map(brief, heads)) or "∅",
        ),
        probability(term.value),
        highlight=Highlight([*coloured("head", heads), Mark("subset", term.subset)]),
    )


def _validity(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    def row(i: int) -> Row:
        parameter = found.parameters[i]
        picture = head_and_tail(frozenset(parameter.head), frozenset(parameter.tail))
        return Row(
            [parameter.label],
            (),
            decimal(found.values[i], 4),
            None,
            picture,
            ask(first=i),
            i == found.first,
        )

    blocks: list[Block] = [
        Row(
            [cell_text(failure.cell, found.names)],
            [f"in the factor of {brief(failure.district)}"],
            probability(failure.value),
        )
        for failure in found.failures
    ]
    shown, pager = paged(range(len(found.parameters)), query.page, 12)
    blocks += [
        say("hint", "Values are [valid|] when no cell is negative. Click one to move it."),
        *map(row, shown),
        *pager,
    ]
    return blocks, row(found.first).highlight or Highlight()


def _check(found: Distribution, query: Query) -> tuple[list[Block], Highlight]:
    blocks, marks = separation.slots(query), Highlight(query_marks(query.a, query.b, query.c))
    if not (query.a and query.b):
        return [
            *blocks,
            say("hint", "Click a vertex for *A*, one for *B*, then any for *C*."),
        ], marks
    separated = admg.is_m_separated(found.graph, query.a, query.b, query.c)
    blocks += [
        say("result", "{}", statement_text(admg.Independence(query.a, query.b, query.c))),
        Paragraph(
            "yes" if separated else "no",
            text("The graph: {}[m-separated|m-separation]", "" if separated else "not "),
        ),
    ]
    if found.gap is not None:
        holds = found.gap < _ROUNDING
        detail = f"The relative gap between p(a, b, c) p(c) and p(a, c) p(b, c) is {found.gap:.2g}."
        blocks.append(
            Paragraph(
                "yes" if holds else "no", [f"This distribution: {'in' * holds}dependent"], [detail]
            )
        )
    return blocks, marks
