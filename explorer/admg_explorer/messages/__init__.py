"""What the browser may ask. Each message is `{"do": name, …arguments}`."""

from __future__ import annotations

# Importing these fills the table of handlers.
from admg_explorer.messages import asking, data, editing, opening  # noqa: F401
from admg_explorer.messages.registry import HANDLERS, Reply
from admg_explorer.state.store import Store

QUESTIONS = {"probe", "save"}  # these change nothing, and have a reply


def handle(store: Store, do: str, **arguments: object) -> Reply:
    return HANDLERS[do](store, **arguments)
