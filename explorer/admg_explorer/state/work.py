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
    refusal: AdmgError | None = None  # behind the failure, where the library refused
    progress: tuple[int, int] = (0, 0)  # what is done, of how much


@dataclass(eq=False)
class _Entry:
    job: Callable[..., Any]
    arguments: tuple[Any, ...]
    outcome: Outcome[Any]
    seconds: int

    @property
    def running(self) -> bool:
        return self.outcome.value is None and not self.outcome.failure


class Work:
    """Views ask on any thread. Only `run` and `release`, on the event loop, touch the jobs."""

    def __init__(self, on_result: Callable[[], object] = lambda: None) -> None:
        self.version = 0  # goes up when an outcome changes
        self._on_result = on_result
        self._entries: dict[str, _Entry] = {}
        self._tasks: dict[_Entry, asyncio.Task[None]] = {}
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
        """Afterwards, give up all that is running and was not asked for again."""
        self._asked.clear()
        self._spent = 0.0
        yield
        self._spent = 0.0
        for name in self._entries.keys() - self._asked:
            if self._entries[name].running:
                del self._entries[name]

    def go_on(self, name: str) -> None:
        """Try again for longer, where time ran out."""
        if (entry := self._entries.get(name)) and (seconds := entry.outcome.more_seconds):
            self._entries[name] = _Entry(entry.job, entry.arguments, Outcome(name), seconds)
            self.version += 1

    def forget(self) -> None:
        self._entries.clear()

    @property
    def behind(self) -> bool:
        """Whether there are jobs to start or to cancel."""
        return self._wanted() != self._tasks.keys()

    async def run(self) -> None:
        """Cancel what was given up, start what is wanted, and return when that has ended."""
        wanted = self._wanted()
        for entry in self._tasks.keys() - wanted:
            self._tasks.pop(entry).cancel()
        started = {e: asyncio.create_task(self._finish(e)) for e in wanted - self._tasks.keys()}
        self._tasks |= started
        if started:
            await asyncio.wait(started.values())

    def release(self) -> None:
        self.forget()
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _wanted(self) -> set[_Entry]:
        return {entry for entry in list(self._entries.values()) if entry.running}

    async def _finish(self, entry: _Entry) -> None:
        name, seconds = entry.outcome.name, entry.seconds

        def advance(done: int, total: int) -> None:
            entry.outcome = Outcome(name, progress=(done, total))
            self.version += 1
            self._on_result()

        try:
            running = workers.run(entry.job, *entry.arguments, seconds=seconds, on_progress=advance)
            entry.outcome = Outcome(name, await running)
        except AdmgError as error:
            entry.outcome = Outcome(name, failure=str(error), refusal=error)
        except admg.Cancelled:
            more = 4 * seconds if seconds < LONGEST_SECONDS else 0
            entry.outcome = Outcome(name, None, f"Stopped at the limit of {seconds} s.", more)
        except MemoryError:
            limit = f"{workers.MEMORY_BYTES >> 30} GB"
            entry.outcome = Outcome(name, failure=f"Stopped at the limit of {limit} of memory.")
        except Exception:
            logging.getLogger(__name__).exception("The job %s failed", name)
            entry.outcome = Outcome(name, failure="This failed on the server.")
        del self._tasks[entry]
        self.version += 1
        self._on_result()


def _try_inline(name: str, job: Callable[..., Result], stop: Stop) -> Outcome[Result]:
    try:
        return Outcome(name, job(stop=stop))
    except AdmgError as error:
        return Outcome(name, failure=str(error), refusal=error)
    except admg.Cancelled:
        return Outcome(name)
