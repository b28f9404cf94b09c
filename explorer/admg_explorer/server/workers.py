"""Long work, run in worker processes so that it delays no visitor.

`run` is the `Runner` of a session under Panel. A job is cancelled through a flag that it polls,
as killing a worker would fail other visitors' jobs too. Every job is first tried for a moment in
the quick lane. Only those that outlast it start again in the slow lane, so that hopeless jobs
never keep ordinary ones waiting.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from ctypes import Structure, c_bool, c_int
from functools import cache
from importlib import import_module
from itertools import count
from typing import Any, TypeVar

import admg
from admg.cancellation import Progress, ignore_progress, poll

Result = TypeVar("Result")

_MEMORY_BYTES = 2 << 30
_QUICK_SECONDS = 1.5
_GRACE_SECONDS = 3.0
_REPORT_SECONDS = 0.4
_TICKETS = 1 << 16  # reused in turn, long after their jobs have ended
_spawn = multiprocessing.get_context("spawn")
_numbers = count()
_tickets: Sequence[_Ticket]  # set in a worker


class _Ticket(Structure):
    """What the server and a worker tell each other about a job, in memory that they share."""

    _fields_ = (("cancelled", c_bool), ("done", c_int), ("total", c_int))


class _Lane:
    def __init__(self, workers: int, niceness: int) -> None:
        self.workers, self.niceness = workers, niceness
        self._pool: ProcessPoolExecutor | None = None

    def pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            arguments = (_shared_tickets(), self.niceness)
            self._pool = ProcessPoolExecutor(self.workers, _spawn, _start_worker, arguments)
        return self._pool

    async def run(self, work: Callable[..., Result], *arguments: Any, again: bool = True) -> Result:
        """A worker that dies takes its pool with it, so the others' jobs get a second try."""
        pool = self.pool()
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            if not again:
                raise
            return await self.run(work, *arguments, again=False)


_QUICK, _SLOW = _Lane(workers=2, niceness=10), _Lane(workers=6, niceness=19)


async def run(
    job: Callable[..., Result],
    /,
    *arguments: Any,
    seconds: float,
    on_progress: Progress = ignore_progress,
) -> Result:
    """Await a job. Cancelling this cancels the job. Out of time, it raises `Cancelled`."""
    number = next(_numbers) % _TICKETS
    ticket = _shared_tickets()[number]
    ticket.cancelled, ticket.done, ticket.total = False, 0, 0
    watch = asyncio.create_task(_watch(ticket, on_progress))
    try:
        return await _QUICK.run(_work, number, min(seconds, _QUICK_SECONDS), job, arguments)
    except admg.Cancelled:
        if seconds <= _QUICK_SECONDS:
            raise
        return await _SLOW.run(_work, number, seconds, job, arguments)
    finally:
        ticket.cancelled = True
        watch.cancel()


async def _watch(ticket: _Ticket, on_progress: Progress) -> None:
    last = 0, 0
    while True:
        await asyncio.sleep(_REPORT_SECONDS)
        if (now := (ticket.done, ticket.total)) != last:
            on_progress(*(last := now))


def warm_up() -> None:
    """Start the quick workers now, so that no job waits half a second for their imports."""
    for _ in range(_QUICK.workers):
        _QUICK.pool().submit(_import_jobs)


def _import_jobs() -> None:
    import_module("admg_explorer.session.session")
    _ = admg.fit, admg.rank_edge_changes, admg.CopulaNetwork  # which load pandas and SciPy


def shut_down() -> None:
    """End the workers, so that the process does not wait for their jobs when it exits."""
    for worker in multiprocessing.active_children():
        worker.terminate()


@cache
def _shared_tickets() -> Any:
    return _spawn.RawArray(_Ticket, _TICKETS)


def _start_worker(tickets: Sequence[_Ticket], niceness: int) -> None:
    global _tickets
    _tickets = tickets
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _work(
    number: int, seconds: float, job: Callable[..., Result], arguments: tuple[Any, ...]
) -> Result:
    ticket, out_of_time = _tickets[number], admg.after(seconds)

    def progress(done: int, total: int) -> None:
        ticket.done, ticket.total = done, total

    def stop() -> bool:
        return ticket.cancelled or out_of_time()

    poll(stop)
    try:
        _alarm(seconds + _GRACE_SECONDS)
        return job(*arguments, stop=stop, progress=progress)
    except MemoryError:
        raise admg.AdmgError(
            f"Stopped at the limit of {_MEMORY_BYTES >> 30} GB of memory."
        ) from None
    except Exception:
        poll(out_of_time)  # a library may have wrapped the alarm's exception
        raise
    finally:
        _alarm(0)


def _alarm(seconds: float) -> None:
    """Interrupt a job that does not poll, such as reading a workbook. 0 turns the alarm off."""

    def ring(*_: object) -> None:
        raise admg.Cancelled

    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, ring)
        signal.setitimer(signal.ITIMER_REAL, seconds)
