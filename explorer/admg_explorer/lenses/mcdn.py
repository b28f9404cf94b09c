"""The graph as a mixed cumulative distribution network, beside the complete model."""

from __future__ import annotations

from dataclasses import replace

import admg
from admg import Diagram
from admg.discrete.networks import CdfFactor, with_copies
from admg.drawing.layout import free_spot
from admg_explorer.jobs import on_graphs, on_networks
from admg_explorer.jobs.on_networks import MOST_LISTED, Structure
from admg_explorer.lenses.highlights import coloured
from admg_explorer.lenses.mcdn_cell import cell_report
from admg_explorer.lenses.paging import cut_short, listings, paged
from admg_explorer.lenses.parameters import LEVELS
from admg_explorer.lenses.phrases import brief, decimal, number, say, text
from admg_explorer.lenses.report import Aside, Block, Buttons, Figures, Highlight, Mark, Report, Row
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.lenses.testing import fit_script
from admg_explorer.state.evidence import fitted
from admg_explorer.state.work import Outcome

_LISTINGS = {"": "Factors", "copula": "Copula", "cell": "A cell", "extra": "Constraints"}
_PAGE = 10
_MOST_TO_COPY = 50  # vertices. With their copies, more would be too small to read.
_SPREAD, _COPY_DISTANCE = 1.6, 130


def report(subject: Subject) -> Report:
    graph = subject.graph
    outcome = subject.work.get("network", on_networks.structure, graph)
    if (structure := outcome.value) is None:
        return Report(unfinished(outcome, "Finding the cliques"))
    which, chooser = listings(subject.query.listing, _LISTINGS)
    sides, values = _side_by_side(subject, structure)
    top = [
        say("plain", "The [MCDN|] is a [submodel|] of the complete model."),
        *sides,
        chooser,
    ]
    aside = _copies(subject.diagram)
    if which == "cell":
        found = cell_report(subject, values, aside)
        return replace(found, blocks=[*top, *found.blocks])
    lists = {"": _factors, "copula": _copula, "extra": _constraints}
    highlight = Highlight(coloured("district", admg.districts(graph)))
    return Report([*top, *lists[which](subject, structure)], highlight, aside=aside)


def script(subject: Subject) -> str:
    lines = """\
print(admg.with_copies(g)[0])
print(admg.bidirected_cliques(g))
print(*admg.product_factors(g))
print(*admg.extra_constraints(g))
network = admg.CopulaNetwork(g, levels)
print(network.size, "parameters in the copula form, in", network.dimension, "dimensions")
"""
    if subject.evidence:
        lines += f"{fit_script(subject, 'mcdn')}\nprint(fit)\nprint(admg.fit(g, counts))\n"
    if subject.query.listing == "cell":
        values = "fit.values" if subject.evidence else f"network.random({subject.query.seed})"
        lines += f"print(network.table({values}).to_string())\n"
    return lines


def _side_by_side(
    subject: Subject, structure: Structure
) -> tuple[list[Block], tuple[float, ...] | None]:
    """The figures of both models, and the MCDN's fitted parameters if there are any."""
    counted = subject.work.get("count", on_graphs.count, subject.graph).value
    size, dimension = structure.parameters, _dimension(subject)
    rows = [
        [("mcdn", "MCDN dimension", number(dimension.value) if dimension.value else "…")],
        [("parameters", "Complete model", number(counted[0]) if counted else "…")],
    ]
    after: list[Block] = []
    if dimension.value is None:
        rows[0] = [("mcdn", "MCDN parameters, at most", number(size))]
    elif dimension.value < size:
        spare = "Its {} parameters span only {} dimensions, so they are not identifiable."
        after.append(say("note", spare, number(size), number(dimension.value)))
    evidence, values = subject.evidence, None
    if evidence and evidence.counts:
        outcome = fitted(subject.graph, evidence.counts, "mcdn", subject.study, subject.work)
        for row, fit in zip(rows, (outcome.value, evidence.fit), strict=True):
            row.append(("log-likelihood", "Log-likelihood", decimal(fit.loglik if fit else None)))
            row.append(("bic", "BIC", decimal(fit.bic if fit else None, 1)))
        if own := outcome.value:
            values = tuple(own.values.tolist())
            notes = (note for note in own.notes if note not in own.counts.notes)
            after = [say("note", "{}", note) for note in notes]
        else:
            after += unfinished(outcome, "Fitting the MCDN")
    return [Figures([figure for row in rows for figure in row]), *after], values


def _dimension(subject: Subject) -> Outcome[int]:
    small = len(subject.graph.vertices) < 7
    return subject.work.get("dimension", on_networks.dimension, subject.graph, inline=small)


def _factors(subject: Subject, structure: Structure) -> list[Block]:
    graph = subject.graph
    shown, pager = paged(
        coloured("district", admg.districts(graph)), subject.query.page, _PAGE // 2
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
        blocks += [_factor(factor, str(factor), mark.colour or 0) for factor in own[:MOST_LISTED]]
        blocks += cut_short(len(own), MOST_LISTED)
    return [*blocks, *pager]


def _copula(subject: Subject, structure: Structure) -> list[Block]:
    def written(factor: CdfFactor) -> str:
        parts = (
            f"u({v})" + f"^(1/{d})" * (d > 1)
            for v, d in zip(factor.arguments, factor.shares, strict=True)
        )
        return (
            f"C({', '.join(parts)}; θ({', '.join(factor.arguments)}))"
            if factor.arguments[1:]
            else str(factor)
        )

    shown, pager = paged(structure.copula, subject.query.page, _PAGE)
    graph, names = subject.graph, subject.diagram.level_names
    orders = [
        f"{v}: {' < '.join(names.get(v) or map(str, range(min(graph.levels[v], 9))))}"
        for v in admg.in_order(graph.vertices)[:MOST_LISTED]
    ]
    return [
        say(
            "hint",
            "This is the form that is fitted: Frank’s copula on each bidirected [clique|], "
            "where *u*(*v*) is the CDF of *v* given its parents.",
        ),
        *(_factor(factor, written(factor), 0) for factor in shown),
        *pager,
        say("heading", "The order of levels, which a CDF depends on"),
        say("note", "{}", "; ".join(orders)),
        Buttons([LEVELS]),
    ]


def _constraints(subject: Subject, structure: Structure) -> list[Block]:
    outcome = subject.work.get("constraints", on_networks.constraints, subject.graph)
    if outcome.value is None:
        return unfinished(outcome, "Looking for constraints")
    rows = []
    for a, b in outcome.value[:MOST_LISTED]:
        rest = frozenset(subject.graph.vertices) - {a, b}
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


def _factor(factor: CdfFactor, written: str, colour: int) -> Row:
    inside, given = frozenset(factor.arguments), frozenset(factor.given)
    marks = [Mark("head", inside, colour, outlined=True), Mark("parent", given, colour)]
    return Row(
        [written],
        aside="clique" * (len(inside) > 1),
        highlight=Highlight(marks, notes=dict.fromkeys(given, "given")),
    )


def _copies(diagram: Diagram) -> Aside | None:
    graph = diagram.observed
    if len(graph.vertices) > _MOST_TO_COPY:
        return None
    copied, copies = with_copies(graph)
    at = {v: _SPREAD * diagram.positions[v] for v in graph.vertices}
    for v, copy in copies.items():
        way = sum(at[child] - at[v] for child in admg.children(graph, v)) or 1
        at[copy] = free_spot(at, copy, at[v] + _COPY_DISTANCE * way / abs(way), step=30)
    about = say("note", "Each → passes through a copy, so that every district is [barren|].")
    return Aside(text("The graph with copies"), Diagram(copied, at), [about])
