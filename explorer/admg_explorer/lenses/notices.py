"""What lenses say in place of a result, or ahead of one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import admg
from admg import CountsUnclear, OrderNeeded
from admg_explorer.jobs.job import Outcome
from admg_explorer.lenses.context import LensContext
from admg_explorer.report.blocks import Block, Button, Buttons, Progress
from admg_explorer.report.phrases import say
from admg_explorer.state.document import CountColumn
from admg_explorer.state.query import MODEL

MOST_OFFERED = 40
LEVELS = Button("Levels…", {"do": "act", "action": "levels"})


def unfinished(outcome: Outcome[Any]) -> list[Block]:
    """What stands in for a job's result: its progress, or its failure with the ways out."""
    if outcome.running:
        done, total = outcome.progress
        doing = outcome.job.doing
        return [Progress(doing, done, total) if total else say("running", doing)]
    buttons = go_on(outcome)
    if isinstance(outcome.failure, OrderNeeded):
        buttons = [Button("Give the order…", LEVELS.action, current=True)]
    elif isinstance(outcome.failure, CountsUnclear):
        buttons = count_choices(outcome.failure.columns)
    return [say("problem", "{}", outcome.failure), *([Buttons(buttons)] if buttons else [])]


def go_on(outcome: Outcome[Any]) -> list[Button]:
    label = f"Go on, for up to {outcome.more_seconds // 60} minutes"
    return (
        [Button(label, {"do": "go_on", "name": outcome.job.name})] if outcome.more_seconds else []
    )


def count_choices(columns: Sequence[str], current: CountColumn = None) -> list[Button]:
    labels: dict[CountColumn, str] = {name: f"Count by {name}" for name in columns[:MOST_OFFERED]}
    labels[False] = "Each row is one case"
    return [
        Button(label, {"do": "count_by", "column": column}, column == current)
        for column, label in labels.items()
    ]


def about_model(context: LensContext) -> list[Block]:
    """For a lens about heads, where they are not simply the ordinary model's."""
    if context.query[MODEL] == MODEL.default:
        return []
    noun = admg.MODELS[context.model_with_heads].noun
    return [say("hint", f"This lens is about the [{noun}|].")]
