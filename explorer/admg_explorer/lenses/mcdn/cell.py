"""One cell of an MCDN: by inclusion–exclusion, and beside it by Theorem 5.1."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice
from math import prod

import admg
from admg import AdmgError, Graph
from admg.cancellation import poll
from admg.discrete.models.mcdn.networks import CdfTerm, inclusion_exclusion
from admg.formula.tree import Function
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.notices import unfinished
from admg_explorer.lenses.parameters.distribution import (
    MOST_PLOTTED,
    Distribution,
    compute_distribution,
)
from admg_explorer.lenses.parameters.lens import cell_result, theorem
from admg_explorer.lenses.parameters.options import SEED, chosen_cell
from admg_explorer.report.blocks import Aside, Block, Highlight, Mark, Report, Row, Span
from admg_explorer.report.highlights import cell_picture
from admg_explorer.report.paging import cut_short
from admg_explorer.report.phrases import Events, brief, decimal, probability, say
from admg_explorer.state.document import LevelNames
from admg_explorer.state.query import Query

MOST_LISTED = 32


@dataclass(frozen=True)
class _Expansions:
    """Each district with its factor and that factor's terms, and the same distribution by its q."""

    districts: list[tuple[frozenset[str], float, list[tuple[CdfTerm, float]]]]
    ordinary: Distribution


def cell_report(
    context: LensContext, values: tuple[float, ...] | None, aside: Aside | None
) -> Report:
    names, query = context.diagram.observed_level_names, context.query
    outcome = context.jobs.get(_expand, context.graph, names, values, query)
    if (found := outcome.value) is None:
        return Report(unfinished(outcome), aside=aside)
    ordinary, events = found.ordinary, Events(found.ordinary.names)
    source = "the fitted MCDN" if values else "an MCDN with random parameters"
    blocks: list[Block] = [
        say("hint", "Click a vertex to change its level. The numbers are from {}.", source),
        cell_result(ordinary, prod(value for _, value, _ in found.districts)),
    ]
    for district, value, terms in found.districts:
        heading = "× the factor of {}, {}, by [inclusion–exclusion|]"
        blocks.append(say("heading", heading, brief(district), decimal(value, 4)))
        blocks += [_term(term, cdf, events) for term, cdf in terms[:MOST_LISTED]]
        blocks += cut_short(len(terms), MOST_LISTED)
    same = say("plain", "The ordinary model gives the same: {}.", probability(ordinary.probability))
    beside = aside and replace(aside, blocks=[same, *theorem(ordinary, query)])
    picture = cell_picture(ordinary.cell, ordinary.names)
    return Report(blocks, picture, picture, aside=beside)


def _term(term: CdfTerm, cdf: float, events: Events) -> Row:
    written = Function(events.of(term.upper, "≤"), events.of(term.given, mark="*"), name="F")
    notes = {v: f"≤ {events.names[v][x]}" for v, x in term.upper.items()}
    lit = Highlight([Mark("district", frozenset(term.upper), 0, outlined=True)], notes=notes)
    return Row(
        [Span("+" if term.sign > 0 else "−", "lead"), written],
        aside=decimal(term.sign * cdf, 4),
        highlight=lit,
    )


@job("Writing out the cell", quick=lambda graph, *_: len(graph.vertices) < 7)
def _expand(
    task: Task, graph: Graph, names: LevelNames, fitted: tuple[float, ...] | None, query: Query
) -> _Expansions:
    if admg.saturated_count(graph) >= MOST_PLOTTED:
        raise AdmgError(f"A cell is written out for tables of up to {MOST_PLOTTED:,} cells.")
    network, cell = admg.CopulaNetwork(graph, names), chosen_cell(graph, query)
    values = network.random(query[SEED]) if fitted is None else fitted
    districts = []
    for block, factor in zip(network.blocks, network.factors(values), strict=True):
        poll(task.stop)
        terms = islice(inclusion_exclusion(graph, cell, block.vertices), MOST_LISTED + 1)
        value = float(factor.values[tuple(cell[v] for v in factor.scope)])
        districts.append((block.vertices, value, [(t, network.cdf(values, t)) for t in terms]))
    q = admg.Parametrization(graph).from_joint(network.joint(values))
    return _Expansions(
        districts, compute_distribution.function(task, graph, names, tuple(q), query, "ordinary")
    )
