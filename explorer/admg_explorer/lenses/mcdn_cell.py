"""One cell of an MCDN: by inclusion–exclusion, and beside it by Theorem 5.1."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import prod

from admg.discrete.networks import CdfTerm
from admg.names import random_variable
from admg_explorer.jobs import on_networks
from admg_explorer.jobs.on_networks import MOST_LISTED
from admg_explorer.lenses.highlights import cell_picture
from admg_explorer.lenses.paging import cut_short
from admg_explorer.lenses.parameters import theorem
from admg_explorer.lenses.phrases import brief, cell_text, decimal, probability, say
from admg_explorer.lenses.report import Aside, Block, Highlight, Mark, Report, Row
from admg_explorer.lenses.subject import Subject, unfinished


def cell_report(subject: Subject, values: tuple[float, ...] | None, aside: Aside | None) -> Report:
    graph, query = subject.graph, subject.query
    names = subject.diagram.observed_level_names
    outcome = subject.work.get(
        "expansions",
        on_networks.expand,
        graph,
        names,
        values,
        query,
        inline=len(graph.vertices) < 7,
    )
    if (found := outcome.value) is None:
        return Report(unfinished(outcome, "Writing out the cell"), aside=aside)
    cell, names = query.cell_in(graph), dict(found.complete.names)
    chance = prod(value for _, value, _ in found.districts)
    source = "the fitted MCDN" if values else "an MCDN with random parameters"
    blocks: list[Block] = [
        say("hint", "Click a vertex to change its level. The numbers are from {}.", source),
        say("result", "P({}) = {}", cell_text(cell, names), probability(chance)),
    ]
    for district, value, terms in found.districts:
        blocks.append(
            say(
                "heading",
                "× the factor of {}, {}, by [inclusion–exclusion|]",
                brief(district),
                decimal(value, 4),
            )
        )
        blocks += [_term(term, cdf, names) for term, cdf in terms[:MOST_LISTED]] + cut_short(
            len(terms), MOST_LISTED
        )
    same = say(
        "plain",
        "The complete parametrization gives the same: {}.",
        probability(found.complete.probability),
    )
    beside = aside and replace(aside, blocks=[same, *theorem(found.complete, query)])
    return Report(blocks, cell_picture(cell, names), cell_picture(cell, names), aside=beside)


def _term(term: CdfTerm, cdf: float, names: Mapping[str, tuple[str, ...]]) -> Row:
    upper = ", ".join(f"{random_variable(v)} ≤ {names[v][x]}" for v, x in term.upper.items())
    given = ", ".join(f"{random_variable(v)}* = {names[v][x]}" for v, x in term.given.items())
    notes = {v: f"≤ {names[v][x]}" for v, x in term.upper.items()}
    lit = Highlight([Mark("district", frozenset(term.upper), 0, outlined=True)], notes=notes)
    written = f"{'+' if term.sign > 0 else '−'} F({upper}{' | ' * bool(given)}{given})"
    return Row([written], aside=decimal(term.sign * cdf, 4), highlight=lit)
