"""The report for a subject: which lens makes it, and whether here or in a worker."""

from __future__ import annotations

import logging

from admg import AdmgError, Diagram
from admg.cancellation import Stop
from admg_explorer.lenses import LENSES, fit
from admg_explorer.lenses.hidden import with_projection
from admg_explorer.lenses.independences import with_tests
from admg_explorer.lenses.phrases import say
from admg_explorer.lenses.report import Report
from admg_explorer.lenses.subject import Subject, unfinished
from admg_explorer.state.query import Query
from admg_explorer.state.work import Work
from admg_explorer.teaching import guide


def look(subject: Subject) -> Report:
    """A lens that fails must not take the drawing with it."""
    try:
        return _report(subject)
    except AdmgError as error:
        return Report([say("problem", "{}", error)])
    except Exception:
        logging.getLogger(__name__).exception("The %s lens failed", subject.query.lens)
        return Report([say("problem", "This lens failed on this graph. Your drawing is safe.")])


def _report(subject: Subject) -> Report:
    diagram, query, evidence = subject.diagram, subject.query, subject.evidence
    lens = LENSES[query.lens]
    if evidence and evidence.table is None and evidence.levels_pending:
        return fit.report(subject)
    if not diagram.graph.vertices:
        return fit.report(subject) if evidence or query.lens == "fit" else Report(guide.welcome())
    if not subject.graph.vertices:
        return Report([say("hint", "No vertex is observed, so there is nothing to ask about.")])
    if lens.self_contained and subject.is_large:
        outcome = subject.work.get("lens", _in_a_worker, diagram, query, inline=False)
        return with_tests(subject, outcome.value or Report(unfinished(outcome, "Looking")))
    return with_tests(subject, with_projection(diagram, lens.report(subject)))


def _in_a_worker(diagram: Diagram, query: Query, *, stop: Stop) -> Report:
    subject = Subject(diagram, query, Work())
    return with_projection(diagram, LENSES[query.lens].report(subject))
