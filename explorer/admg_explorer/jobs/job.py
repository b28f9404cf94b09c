"""A job is a function that may be slow, so that it may have to run in another process."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from admg import AdmgError
from admg.cancellation import Progress, Stop, after

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Task:
    """A job's first argument: when to stop, where to report progress, and the job's cache."""

    stop: Stop
    progress: Progress
    cache: Any


@dataclass(frozen=True, eq=False)
class Job(Generic[Arguments, Result]):
    """A function that `job` has declared. It is pickled by its name."""

    function: Callable[Concatenate[Task, Arguments], Result]
    doing: str
    quick: Callable[..., bool]
    new_cache: Callable[[], Any]

    @property
    def name(self) -> str:
        return f"{self.function.__module__}:{self.function.__qualname__}"

    def __call__(
        self, cache: Any, *arguments: Any, stop: Stop, progress: Progress
    ) -> tuple[Result, Any]:
        """The cache is returned too, as it has to come back from a worker."""
        function: Callable[..., Result] = self.function
        return function(Task(stop, progress, cache), *arguments), cache

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (self.name,)


def job(
    doing: str, *, quick: bool | Callable[..., bool] = False, cache: Callable[[], Any] = dict
) -> Callable[[Callable[Concatenate[Task, Arguments], Result]], Job[Arguments, Result]]:
    """Declare a job, at the top level of a module. Its result must not be None.

    `doing` is shown while it runs. `quick` says, perhaps from its arguments, that it is worth a
    try on the spot: it must then poll `task.stop`, or be short. `cache` makes what the job keeps
    from one run to the next, which jobs that name the same function share.
    """
    is_quick = quick if callable(quick) else lambda *_: quick
    return lambda function: Job(function, doing, is_quick, cache)


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """With neither a value nor a failure, the job is still running."""

    job: Job[..., Any]
    value: Result | None = None
    failure: AdmgError | None = None
    more_seconds: int = 0  # what it could be given next, where time ran out
    progress: tuple[int, int] = (0, 0)  # what is done, of how much

    @property
    def running(self) -> bool:
        return self.value is None and self.failure is None


class Runner(Protocol):
    """Calls `function(*arguments, stop=, progress=)` somewhere. Cancelling this cancels that.

    Out of time it raises `admg.Cancelled`. It calls `on_progress` on the event loop.
    """

    def __call__(
        self,
        function: Callable[..., Result],
        /,
        *arguments: Any,
        seconds: float,
        on_progress: Progress,
    ) -> Awaitable[Result]: ...


async def run_here(
    function: Callable[..., Result], *arguments: Any, seconds: float, on_progress: Progress
) -> Result:
    """The simplest `Runner`: it calls the function in this process, and waits for it."""
    return function(*arguments, stop=after(seconds), progress=on_progress)
