"""The graph as a mixed cumulative distribution network, beside the ordinary model."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

import admg
from admg import Diagram, Graph
from admg.discrete.models.mcdn import networks
from admg.discrete.models.mcdn.networks import CdfFactor
from admg.formula.symbols import Symbols
from admg.formula.tree import Formula
from admg.layout.placement import free_spot
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.counting import count, dimension
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.mcdn.cell import MOST_LISTED, cell_report
from admg_explorer.lenses.notices import LEVELS, unfinished
from admg_explorer.lenses.parameters.options import CELL, SEED, chosen_cell, next_level
from admg_explorer.lenses.testing import fit_script
from admg_explorer.report.blocks import Aside, Block, Buttons, Figures, Highlight, Mark, Report, Row
from admg_explorer.report.highlights import coloured
from admg_explorer.report.paging import LISTING, cut_short, listings, paged
from admg_explorer.report.phrases import brief, decimal, number, say, text

_LISTINGS = {"": "Factors", "copula": "Copula", "cell": "A cell", "extra": "Constraints"}
_PAGE_SIZE = 10
_MOST_TO_COPY = 50  # vertices. With their copies, more would be too small to read.
_SPREAD, _COPY_DISTANCE = 1.6, 130


@dataclass(frozen=True)
class Structure:
    product: tuple[CdfFactor, ...]
    copula: tuple[CdfFactor, ...]
    parameters: int


def report(context: LensContext) -> Report:
    graph = context.graph
    outcome = context.jobs.get(_structure, graph)
    if (structure := outcome.value) is None:
        return Report(unfinished(outcome))
    which, chooser = listings(context.query, _LISTINGS)
    sides, values = _side_by_side(context, structure)
    top = [say("prompt", "The [MCDN|] lies within the ordinary model."), *sides, chooser]
    aside = _copies(context.diagram)
    if which == "cell":
        found = cell_report(context, values, aside)
        return replace(found, blocks=[*top, *found.blocks])
    lists = {"": _factors, "copula": _copula, "extra": _constraints}
    highlight = Highlight(coloured("district", admg.districts(graph)))
    return Report([*top, *lists[which](context, structure)], highlight, aside=aside)


def script(context: LensContext) -> str:
    lines = """\
print(admg.with_copies(g)[0])
print(admg.bidirected_cliques(g))
print(*admg.product_factors(g))
print(*admg.extra_constraints(g))
network = admg.CopulaNetwork(g, levels)
print(network.size, "parameters in the copula form, in", network.dimension, "dimensions")
"""
    query, data = context.query, context.document.data
    if data:
        lines += fit_script(query, "mcdn") + "print(admg.fit(g, counts))\n"
    if query[LISTING] == "cell":
        values = "fit.values" if data else f"network.random({query[SEED]})"
        lines += f"""\
values = {values}
print(network.table(values).to_string())
for district in admg.districts(g):
    terms = admg.inclusion_exclusion(g, {chosen_cell(context.graph, query)!r}, district)
    signed = [term.sign * network.cdf(values, term) for term in terms]
    print(admg.braces(district), sum(signed), "=", *signed)
"""
    return lines


def _side_by_side(
    context: LensContext, structure: Structure
) -> tuple[list[Block], tuple[float, ...] | None]:
    """The figures of both models, and the MCDN's fitted parameters if there are any."""
    ordinary = context.jobs.get(count, context.graph, "ordinary").value
    size, rank = structure.parameters, context.jobs.get(dimension, context.graph, "mcdn").value
    rows = [
        [("mcdn", "MCDN dimension", number(rank) if rank else f"≤ {number(size)}")],
        [("parameters", "Ordinary model", number(ordinary.parameters) if ordinary else "…")],
    ]
    after: list[Block] = []
    if rank and rank < size:
        spare = "Its {} parameters span only {} dimensions, so they are not identifiable."
        after.append(say("note", spare, number(size), number(rank)))
    values = None
    if (own := context.fit("mcdn")) and (other := context.fit("ordinary")):
        for row, fit in zip(rows, (own.value, other.value), strict=True):
            row.append(("log-likelihood", "Log-likelihood", decimal(fit.loglik if fit else None)))
            row.append(("bic", "BIC", decimal(fit.bic if fit else None, 1)))
        if fit := own.value:
            values = tuple(fit.values.tolist())
            after = [say("note", "{}", note) for note in fit.notes if note not in fit.counts.notes]
        else:
            after += unfinished(own)
    return [Figures([figure for row in rows for figure in row]), *after], values


def _factors(context: LensContext, structure: Structure) -> list[Block]:
    graph, symbols = context.graph, Symbols(context.graph.vertices)
    shown, pager = paged(
        coloured("district", admg.districts(graph)), context.query, _PAGE_SIZE // 2
    )
    blocks: list[Block] = [
        say(
            "hint",
            "*p* is a product over [districts|district], each from a product of these CDFs.",
        )
    ]
    for mark in shown:
        parents = admg.parents(graph, mark.vertices) - mark.vertices
        lit = Highlight(
            [mark, Mark("parent", parents, mark.colour)], notes=dict.fromkeys(parents, "parent")
        )
        own = [factor for factor in structure.product if factor.arguments[0] in mark.vertices]
        scope = f"a function of {brief(mark.vertices | parents)}"
        blocks.append(
            Row(
                [f"The factor of {brief(mark.vertices)}"],
                [scope],
                colour=mark.colour,
                highlight=lit,
            )
        )
        blocks += [_factor(f, f.formula(symbols), mark.colour or 0) for f in own[:MOST_LISTED]]
        blocks += cut_short(len(own), MOST_LISTED)
    return [*blocks, *pager]


def _copula(context: LensContext, structure: Structure) -> list[Block]:
    shown, pager = paged(structure.copula, context.query, _PAGE_SIZE)
    graph, names = context.graph, context.diagram.level_names
    symbols = Symbols(graph.vertices)
    orders = [
        f"{v}: {' < '.join(names.get(v) or map(str, range(min(graph.levels[v], 9))))}"
        for v in admg.in_order(graph.vertices)[:MOST_LISTED]
    ]
    return [
        say(
            "hint",
            "This is the form that is fitted: Frank’s copula *C* on each bidirected [clique|], "
            "each with a *θ* of its own. *F* is the CDF of a vertex given its parents.",
        ),
        *(_factor(f, networks.copula_formula(graph, f, symbols), 0) for f in shown),
        *pager,
        say("heading", "The order of levels, which a CDF depends on"),
        say("note", "{}", "; ".join(orders)),
        Buttons([LEVELS]),
    ]


def _constraints(context: LensContext, structure: Structure) -> list[Block]:
    outcome = context.jobs.get(_extra_constraints, context.graph)
    if outcome.value is None:
        return unfinished(outcome)
    rows = []
    for a, b in outcome.value[:MOST_LISTED]:
        rest = frozenset(context.graph.vertices) - {a, b}
        marks = [Mark("a", frozenset({a}), 0), Mark("b", frozenset({b}), 1), Mark("c", rest)]
        statement = f"{a} ⊥ {b} | {brief(rest, 6)} all at their first level"
        rows.append(
            Row([statement], [f"No factor holds both {a} and {b}."], highlight=Highlight(marks))
        )
    about = "The product of CDFs implies these, though neither the graph nor the copula form does."
    return [
        say("hint", about if rows else "This graph has no constraint of the appendix’s kind."),
        *rows,
        *cut_short(len(outcome.value), MOST_LISTED),
    ]


def _factor(factor: CdfFactor, written: Formula, colour: int) -> Row:
    inside, given = frozenset(factor.arguments), frozenset(factor.given)
    marks = [Mark("head", inside, colour, outlined=True), Mark("parent", given, colour)]
    return Row(
        [written],
        aside="clique" if len(inside) > 1 else "",
        highlight=Highlight(marks, notes=dict.fromkeys(given, "given")),
    )


def _copies(diagram: Diagram) -> Aside | None:
    graph = diagram.observed
    if len(graph.vertices) > _MOST_TO_COPY:
        return None
    copied, copies = networks.with_copies(graph)
    at = {v: _SPREAD * diagram.positions[v] for v in graph.vertices}
    for v, copy in copies.items():
        way = sum(at[child] - at[v] for child in admg.children(graph, v)) or 1
        at[copy] = free_spot(at, copy, at[v] + _COPY_DISTANCE * way / abs(way), step=30)
    about = say("note", "Each → passes through a copy, so that every district is [barren|].")
    return Aside(text("The graph with copies"), Diagram(copied, at), [about])


@job("Finding the cliques", quick=True)
def _structure(task: Task, graph: Graph) -> Structure:
    return Structure(
        networks.product_factors(graph, stop=task.stop),
        networks.copula_factors(graph, stop=task.stop),
        networks.copula_parameter_count(graph, stop=task.stop),
    )


@job("Looking for constraints", quick=True)
def _extra_constraints(task: Task, graph: Graph) -> list[tuple[str, str]]:
    return list(islice(admg.extra_constraints(graph, stop=task.stop), MOST_LISTED + 1))


MCDN = Lens(
    title="MCDN",
    report=report,
    script=script,
    options=[CELL, SEED],
    pick=next_level,
    hint=lambda query: "change its level in the cell",
    model="mcdn",
    starts_jobs=True,
)
