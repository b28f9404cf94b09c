"""The lists under a fit: better models, estimates, cells, and the models tried."""

from __future__ import annotations

import admg
from admg import Fit, Graph
from admg_explorer.jobs import on_data
from admg_explorer.lenses.compare import change_row
from admg_explorer.lenses.highlights import head_and_tail
from admg_explorer.lenses.paging import paged
from admg_explorer.lenses.phrases import counted, decimal, say
from admg_explorer.lenses.report import Block, Highlight, Row
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.lenses.testing import bootstrap_offer, test_text, testing

_PAGE = 12
_RELATIONS = {
    None: "On other rows or variables, so not comparable.",
    "equivalent": "Equivalent to the current model.",
    "incomparable": "Not nested with the current model, so there is no test.",
    "submodel": "Within the current model.",
    "supermodel": "Contains the current model.",
}


def _improvements(subject: Subject, fit: Fit) -> list[Block]:
    heading = say("heading", "Single edits that lower [BIC|] most. Click to apply")
    caches = subject.study.log.caches
    outcome = subject.work.get("ranking", on_data.rank, fit, inline=False, cache=caches[fit.model])
    if outcome.value is None:
        return [heading, *unfinished(outcome, "Trying each edit")]
    ranking, caches[fit.model] = outcome.value
    rows = [change_row(c, decimal(-c.improvement, 1)) for c in ranking.changes]
    skipped = f" {ranking.skipped:,} were too large to fit." * bool(ranking.skipped)
    tried = f"{counted(ranking.tried, 'edit')} tried.{skipped}"
    return [heading, *rows, say("note", "{}{}", "" if rows else "None lowers it. ", tried)]


def _estimates(subject: Subject, fit: Fit) -> list[Block]:
    shown, pager = paged(range(fit.parameter_count), subject.query.page, _PAGE)
    parameters, rows = fit.parametrization.parameters, []
    for i, (label, value, error, note) in zip(
        shown, fit.estimates.iloc[shown].to_numpy(), strict=True
    ):
        figure = decimal(value, 4) + (f" ± {decimal(error, 4)}" if error == error else "")
        picture = head_and_tail(frozenset(parameters[i].head), frozenset(parameters[i].tail))
        rows.append(Row([label], [note] if note else (), figure, highlight=picture))
    return [say("heading", "Estimates, ± one standard error"), *rows, *pager]


def _cells(subject: Subject, fit: Fit) -> list[Block]:
    table = fit.fitted
    order = (-table["residual"].abs().fillna(0).to_numpy()).argsort(kind="stable")
    shown, pager = paged(order, subject.query.page, _PAGE)
    part, rows = table.iloc[shown], []
    for levels, (observed, expected, residual) in zip(
        part.index.to_frame().to_numpy(), part.to_numpy(), strict=True
    ):
        cell = dict(zip(map(str, table.index.names), levels, strict=True))
        rows.append(
            Row(
                [", ".join(f"{v} = {cell[v]}" for v in admg.in_order(cell))],
                [f"observed {observed:,.10g}, fitted {decimal(expected)}"],
                decimal(residual),
                highlight=Highlight(notes={v: f"= {level}" for v, level in cell.items()}),
            )
        )
    return [say("heading", "The fitted table, by size of [residual|]"), *rows, *pager]


def _history(subject: Subject, fit: Fit) -> list[Block]:
    tried = list(subject.study.log.tried.values())
    arguments = fit, tried, subject.query.bootstrap
    outcome = subject.work.get("history", on_data.against, *arguments, inline=False)
    rows: list[Block] = []
    for i, other in reversed(list(enumerate(tried))):
        relation, test = outcome.value[i] if outcome.value else (None, None)
        current = other.graph == fit.graph and other.counts.identity == fit.counts.identity
        verdict = "" if current or not outcome.value else _RELATIONS[relation]
        rows.append(
            Row(
                [f"{i + 1}.  {_difference(other.graph, fit.graph)}"],
                [
                    f"Deviance {decimal(other.deviance)}, ",
                    f"{counted(other.parameter_count, 'parameter')}. ",
                    f"{verdict} {test_text(test) if test else ''}",
                ],
                decimal(other.bic, 1),
                action={"do": "revisit", "index": i},
                current=current,
            )
        )
    tests = (test for _, test in outcome.value or () if test)
    pending = bootstrap_offer(tests) if outcome.value else testing(subject, outcome)
    return [say("heading", "The models tried, with [BIC|]. Click to go back"), *pending, *rows]


def _difference(graph: Graph, current: Graph) -> str:
    parts = []
    for word, one, other in (("with", graph, current), ("without", current, graph)):
        extra = [v for v in one.vertices if v not in other]
        extra += [edge.pretty for edge in one.edges if edge not in other]
        if extra:
            parts.append(f"{word} {', '.join(extra[:4])}{', …' * (len(extra) > 4)}")
    return "; ".join(parts) or "this graph"


LISTS = {"": _improvements, "estimates": _estimates, "cells": _cells, "history": _history}
