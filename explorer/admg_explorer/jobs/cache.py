"""The results of one visitor's jobs.

A lens asks for a job's result. It gets it at once where that is quick. Otherwise it is told that
the job is running, and is drawn again when that has ended. A result belongs to its arguments, so
an old one is never handed out for a new graph.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from time import monotonic
from typing import Any

import admg
from admg import AdmgError
from admg.cancellation import ignore_progress
from admg_explorer.jobs.job import Arguments, Job, Outcome, Result, Runner, run_here

INLINE_SECONDS = 0.006
WORKER_SECONDS = 30
LONGEST_SECONDS = 480


@dataclass(eq=False)
class _Entry:
    arguments: tuple[Any, ...]
    outcome: Outcome[Any]
    seconds: int
    asked: bool = True  # for the scene that is being built


class JobCache:
    """Lenses ask on any thread. Only `run` and `release`, on the event loop, touch the runner."""

    def __init__(
        self, runner: Runner = run_here, on_change: Callable[[], object] = lambda: None
    ) -> None:
        self.version = 0  # goes up when an outcome changes
        self._runner, self._on_change = runner, on_change
        self._entries: list[_Entry] = []
        self._caches: dict[Callable[[], Any], Any] = {}
        self._tasks: dict[_Entry, asyncio.Task[None]] = {}
        self._spent = 0.0

    def get(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs
    ) -> Outcome[Result]:
        if (entry := self._find(job, arguments)) is None:
            outcome = self._try_inline(job, arguments) if job.quick(*arguments) else Outcome(job)
            self._entries.append(entry := _Entry(arguments, outcome, WORKER_SECONDS))
        entry.asked = True
        return entry.outcome

    def known(
        self, job: Job[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs
    ) -> Result | None:
        """The result if it is there already. No job is started for it, or kept running."""
        entry = self._find(job, arguments)
        return self.get(job, *arguments, **_).value if entry and not entry.outcome.running else None

    @contextmanager
    def tracking_requests(self) -> Iterator[None]:
        """Afterwards, give up what is running and was not asked for, and drop outdated results."""
        self._spent = 0.0
        for entry in self._entries:
            entry.asked = False
        yield
        renewed = {entry.outcome.job for entry in self._entries if entry.asked}
        self._entries = [
            e
            for e in self._entries
            if e.asked or not (e.outcome.running or e.outcome.job in renewed)
        ]

    def retry_longer(self, name: str) -> None:
        """Try a job again for longer, where time ran out."""
        for entry in self._entries:
            if entry.outcome.job.name == name and entry.outcome.more_seconds:
                entry.seconds = entry.outcome.more_seconds
                entry.outcome = Outcome(entry.outcome.job)
                self.version += 1

    def forget(self) -> None:
        self._entries, self._caches = [], {}

    @property
    def needs_run(self) -> bool:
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

    def _find(self, job: Job[..., Any], arguments: tuple[Any, ...]) -> _Entry | None:
        found = (e for e in self._entries if e.outcome.job is job and e.arguments == arguments)
        return next(found, None)

    def _wanted(self) -> set[_Entry]:
        return {entry for entry in list(self._entries) if entry.outcome.running}

    def _cache(self, job: Job[..., Any]) -> Any:
        if (cache := self._caches.get(job.new_cache)) is None:
            cache = self._caches.setdefault(job.new_cache, job.new_cache())
        return cache

    def _try_inline(self, job: Job[..., Result], arguments: tuple[Any, ...]) -> Outcome[Result]:
        """All that one scene asks for shares one allowance, so that an edit is drawn at once."""
        stop, start = admg.after(INLINE_SECONDS - self._spent), monotonic()
        try:
            value, _ = job(self._cache(job), *arguments, stop=stop, progress=ignore_progress)
            return Outcome(job, value)
        except AdmgError as error:
            return Outcome(job, failure=error)
        except admg.Cancelled:
            return Outcome(job)
        finally:
            self._spent += monotonic() - start

    async def _finish(self, entry: _Entry) -> None:
        job, seconds, caches = entry.outcome.job, entry.seconds, self._caches

        def announce(outcome: Outcome[Any]) -> None:
            entry.outcome = outcome
            self.version += 1
            self._on_change()

        try:
            value, caches[job.new_cache] = await self._runner(
                job,
                copy(self._cache(job)),
                *entry.arguments,
                seconds=seconds,
                on_progress=lambda done, total: announce(Outcome(job, progress=(done, total))),
            )
            outcome = Outcome(job, value)
        except AdmgError as error:
            outcome = Outcome(job, failure=error)
        except admg.Cancelled:
            more = 4 * seconds if seconds < LONGEST_SECONDS else 0
            outcome = Outcome(job, None, AdmgError(f"Stopped at the limit of {seconds} s."), more)
        except Exception:
            logging.getLogger(__name__).exception("The job %s failed", job.name)
            outcome = Outcome(job, failure=AdmgError("This failed on the server."))
        del self._tasks[entry]
        announce(outcome)
