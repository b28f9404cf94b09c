"""Long work, run in worker processes so that it delays no visitor.

A job is an importable function that takes `stop`. It is cancelled through a flag that it polls,
as killing a worker would fail other visitors' jobs too.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, MutableSequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import count
from typing import Any, TypeVar

import admg

Result = TypeVar("Result")

_WORKERS = 4
_FLAGS = 1 << 16  # reused in turn, long after their jobs have ended
_spawn = multiprocessing.get_context("spawn")
_tickets = count()
_cancelled: MutableSequence[int]


async def run(job: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
    """Await a job. Cancelling this cancels the job, and running out of time raises `Cancelled`."""
    ticket = next(_tickets) % _FLAGS
    flags = _flags()
    flags[ticket] = False
    try:
        return await asyncio.wrap_future(_submit(_work, ticket, seconds, job, arguments))
    finally:
        flags[ticket] = True


def warm_up() -> None:
    """Start a worker now, so that the first job does not wait for it."""
    _pool()


def _submit(work: Callable[..., Result], *arguments: Any) -> Future[Result]:
    try:
        return _pool().submit(work, *arguments)
    except BrokenProcessPool:
        _pool.cache_clear()
        return _pool().submit(work, *arguments)


@cache
def _flags() -> Any:
    return _spawn.RawArray("b", _FLAGS)


@cache
def _pool() -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(_WORKERS, _spawn, _start_worker, (_flags(),))
    pool.submit(int)
    return pool


def _start_worker(flags: MutableSequence[int]) -> None:
    global _cancelled
    _cancelled = flags
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _work(
    ticket: int, seconds: float, job: Callable[..., Result], arguments: tuple[Any, ...]
) -> Result:
    out_of_time = admg.after(seconds)
    return job(*arguments, stop=lambda: bool(_cancelled[ticket]) or out_of_time())
