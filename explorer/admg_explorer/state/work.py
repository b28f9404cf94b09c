"""One visitor's background work.

A view asks for a result by name. It gets it at once where that is quick, and otherwise hears that
it is running, and is drawn again when it has ended. A result belongs to its arguments, so an old
one is never handed out for a new graph.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, Generic, TypeVar

import admg
from admg import AdmgError
from admg.cancellation import Stop
from admg_explorer.jobs import workers

Result = TypeVar("Result")

INLINE_SECONDS = 0.006
WORKER_SECONDS = 30
LONGEST_SECONDS = 480


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """With neither a value nor a failure, the work is still running."""

    name: str
    value: Result | None = None
    failure: str = ""
    more_seconds: int = 0  # what it could be given next, where time ran out


@dataclass(eq=False)
class _Entry:
    job: Callable[..., Any]
    arguments: tuple[Any, ...]
    outcome: Outcome[Any]
    seconds: int
    task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self.outcome.value is None and not self.outcome.failure


class Work:
    def __init__(self, on_result: Callable[[], object]) -> None:
        self._on_result = on_result
        self._entries: dict[str, _Entry] = {}
        self._asked: set[str] = set()
        self._spent = 0.0

    def get(
        self,
        name: str,
        job: Callable[..., Result],
        *arguments: Any,
        inline: bool = True,
        **aids: Any,
    ) -> Outcome[Result]:
        """`aids`, such as a cache, go to the job too, but do not bear on its result."""
        self._asked.add(name)
        entry = self._entries.get(name)
        if entry is None or entry.arguments != arguments:
            self._drop(name)
            job = partial(job, **aids)
            # All that one scene asks for shares one allowance, so that the edit is drawn at once.
            stop = admg.after(INLINE_SECONDS - self._spent)
            start = monotonic()
            outcome = _try_inline(name, partial(job, *arguments), stop) if inline else Outcome(name)
            self._spent += monotonic() - start
            entry = self._entries[name] = _Entry(job, arguments, outcome, WORKER_SECONDS)
        return entry.outcome

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Afterwards, cancel all that is running and was not asked for again."""
        self._asked.clear()
        self._spent = 0.0
        yield
        self._spent = 0.0
        for name in self._entries.keys() - self._asked:
            if self._entries[name].running:
                self._drop(name)

    def go_on(self, name: str) -> None:
        """Try again for longer, where time ran out."""
        if (entry := self._entries.get(name)) and (seconds := entry.outcome.more_seconds):
            self._entries[name] = _Entry(entry.job, entry.arguments, Outcome(name), seconds)

    @property
    def waiting(self) -> bool:
        return any(entry.running and not entry.task for entry in self._entries.values())

    async def run(self) -> None:
        """Start all that is waiting, and return when it has ended."""
        started = [e for e in self._entries.values() if e.running and not e.task]
        for entry in started:
            entry.task = asyncio.create_task(self._finish(entry))
        if tasks := [entry.task for entry in started if entry.task]:
            await asyncio.wait(tasks)

    def release(self) -> None:
        for name in list(self._entries):
            self._drop(name)

    async def _finish(self, entry: _Entry) -> None:
        name, seconds = entry.outcome.name, entry.seconds
        try:
            entry.outcome = Outcome(
                name, await workers.run(entry.job, *entry.arguments, seconds=seconds)
            )
        except AdmgError as error:
            entry.outcome = Outcome(name, failure=str(error))
        except admg.Cancelled:
            more = 4 * seconds if seconds < LONGEST_SECONDS else 0
            entry.outcome = Outcome(name, None, f"Stopped at the limit of {seconds} s.", more)
        except MemoryError:
            limit = f"{workers.MEMORY_BYTES >> 30} GB"
            entry.outcome = Outcome(name, failure=f"Stopped at the limit of {limit} of memory.")
        except Exception:
            logging.getLogger(__name__).exception("The job %s failed", name)
            entry.outcome = Outcome(name, failure="This failed on the server.")
        self._on_result()

    def _drop(self, name: str) -> None:
        if (entry := self._entries.pop(name, None)) and entry.task and entry.running:
            entry.task.cancel()


def _try_inline(name: str, job: Callable[..., Result], stop: Stop) -> Outcome[Result]:
    try:
        return Outcome(name, job(stop=stop))
    except AdmgError as error:
        return Outcome(name, failure=str(error))
    except admg.Cancelled:
        return Outcome(name)
