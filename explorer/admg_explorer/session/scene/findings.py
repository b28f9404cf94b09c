"""The lens's report: which lens makes it, and whether here or as a job."""

from __future__ import annotations

import logging

from admg import AdmgError, Diagram
from admg_explorer.jobs.cache import JobCache
from admg_explorer.jobs.job import Task, job
from admg_explorer.lenses.context import LensContext, is_large
from admg_explorer.lenses.notices import unfinished
from admg_explorer.lenses.projection import with_projection
from admg_explorer.lenses.table import LENSES
from admg_explorer.lenses.testing import with_tests
from admg_explorer.report.blocks import Report
from admg_explorer.report.phrases import say
from admg_explorer.session.teaching import guide
from admg_explorer.state.document import Document
from admg_explorer.state.query import LENS, Query


def run_lens(context: LensContext) -> Report:
    """A lens that fails must not take the drawing with it. The failure is logged as an error."""
    try:
        return _report(context)
    except AdmgError as error:
        return Report([say("problem", "{}", error)])
    except Exception:
        logging.getLogger(__name__).exception("The %s lens failed", context.query[LENS])
        return Report([say("problem", "This lens failed on this graph. Your drawing is safe.")])


def _report(context: LensContext) -> Report:
    diagram, query, data = context.diagram, context.query, context.data
    if query[LENS] == "exercise" and not context.graph.vertices:
        return LENSES["exercise"].report(context)
    if data.table is None and data.running:
        return LENSES["fit"].report(context)
    if not diagram.graph.vertices:
        wants_data = context.document.data or query[LENS] == "fit"
        return LENSES["fit"].report(context) if wants_data else Report(guide.welcome())
    if not context.graph.vertices:
        return Report([say("hint", "No vertex is observed, so there is nothing to ask about.")])
    if LENSES[query[LENS]].starts_jobs or not (is_large(diagram.graph) or is_large(context.graph)):
        return with_tests(context, _lens_report(context))
    outcome = context.jobs.get(_large_report, diagram, query)
    return with_tests(context, outcome.value or Report(unfinished(outcome)))


def _lens_report(context: LensContext) -> Report:
    report = LENSES[context.query[LENS]].report(context)
    return with_projection(report.drawn or context.diagram, report)


@job("Analysing the graph")
def _large_report(task: Task, diagram: Diagram, query: Query) -> Report:
    return _lens_report(LensContext(Document(diagram), query, JobCache()))
