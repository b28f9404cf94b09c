"""One visitor's session: a message goes in, and a scene comes out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from admg_explorer.jobs.cache import JobCache
from admg_explorer.jobs.job import Runner, run_here
from admg_explorer.session.messages.dispatch import dispatch
from admg_explorer.session.scene.builder import SceneBuilder
from admg_explorer.session.scene.encoding import Data
from admg_explorer.session.store import Store

REFRESH = {"do": "refresh"}
"""The message for a host to send when a job has made progress or ended."""


@dataclass(frozen=True)
class Answer:
    """The reply to a message that only asks something. `to` is that message's number."""

    to: int
    answer: Data


class Session:
    """It knows nothing of what hosts it: a server, a notebook or a test.

    A scene may leave jobs waiting. While `jobs.needs_run`, the host awaits `jobs.run()`, which
    hands them to `runner`. Each time that `on_change` is called, the host sends `REFRESH`.

    >>> session = Session()
    >>> session.handle({"do": "type_text", "text": "a -> b"})["text"]
    'a -> b'
    """

    def __init__(
        self, runner: Runner = run_here, on_change: Callable[[], object] = lambda: None
    ) -> None:
        self.jobs = JobCache(runner, on_change)
        self.store = Store(self.jobs)
        self.builder = SceneBuilder(self.store)

    def handle(self, message: Mapping[str, Any], message_id: int = 0) -> Data | Answer:
        if answer := dispatch(self.store, message):
            return Answer(message_id, answer)
        self.store.last_message_id = message_id or self.store.last_message_id
        return self.builder.build_scene()
