"""The counts of the current graph: at once if they are quick, and otherwise from a worker."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass, replace

import param

import admg
from admg import Graph
from admg.cancellation import Stop
from admg_explorer import jobs

INLINE_SECONDS = 0.012
WORKER_SECONDS = 30.0


@dataclass(frozen=True)
class Counts:
    """Of one graph. The numbers are None while they are being computed, or where that failed."""

    graph: Graph
    parameters: int | None = None
    heads: int | None = None
    previous: int | None = None  # the parameters before the last edit
    failure: str = ""


def count(graph: Graph, *, stop: Stop) -> tuple[int, int]:
    return admg.parameter_count(graph, stop=stop), admg.head_count(graph, stop=stop)


class Tally(param.Parameterized):
    counts = param.ClassSelector(class_=Counts, default=Counts(Graph(), 0, 0), instantiate=False)

    def __init__(self) -> None:
        super().__init__()
        self._task: asyncio.Task[object] | None = None

    def follow(self, graph: Graph, *, edited: bool) -> None:
        """Count a new graph, and drop the count of the last. Watchers hear only of late results."""
        if graph == self.counts.graph:
            return
        self.cancel()
        previous = self.counts.parameters if edited else None
        with param.parameterized.discard_events(self):
            try:
                self.counts = Counts(
                    graph, *count(graph, stop=admg.after(INLINE_SECONDS)), previous
                )
            except admg.Cancelled:
                self.counts = Counts(graph, previous=previous)

    async def finish(self) -> None:
        """Get from a worker the counts that were not quick."""
        waiting = self.counts
        if waiting.parameters is not None or waiting.failure or self._task:
            return
        self._task = asyncio.current_task()
        try:
            parameters, heads = await jobs.run(count, waiting.graph, seconds=WORKER_SECONDS)
            done = replace(waiting, parameters=parameters, heads=heads)
        except asyncio.CancelledError:
            return
        except admg.Cancelled:
            done = replace(waiting, failure=f"Not counted: {WORKER_SECONDS:.0f} s was not enough.")
        except Exception:
            logging.getLogger(__name__).exception("A count failed")
            done = replace(waiting, failure="Not counted: the worker failed.")
        if self.counts is waiting:
            self.counts = done

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
