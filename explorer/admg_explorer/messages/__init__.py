"""What the browser may ask. Each message is `{"do": name, …arguments}`."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from typing import Any

from admg import AdmgError

# Importing these fills the table of handlers.
from admg_explorer.messages import asking, data, editing, opening  # noqa: F401
from admg_explorer.messages.registry import HANDLERS, Reply
from admg_explorer.state.store import Store

_QUESTIONS = ("probe", "save")  # these have a reply, and leave even a refusal where it is


def hear(store: Store, message: Mapping[str, Any]) -> Reply:
    """Do what a message asks. A refusal is shown, not raised."""
    arguments = dict(message)
    do = arguments.pop("do", None)
    if do not in _QUESTIONS:
        store.refusal = store.notice = ""
    try:
        return HANDLERS[do](store, **arguments)
    except AdmgError as error:
        store.refusal = str(error)
    except Exception:
        logging.getLogger(__name__).exception("An action failed")
        store.refusal = "That did not work. Your drawing is as it was."
    return None
