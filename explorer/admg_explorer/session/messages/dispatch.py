"""Finding a message's handler, and turning its failure into a refusal."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from typing import Any

from admg import AdmgError

# Importing these fills the table of handlers.
from admg_explorer.session.messages import asking, data, editing, exercises, opening  # noqa: F401
from admg_explorer.session.messages.registry import HANDLERS, Reply
from admg_explorer.session.store import Store

_UNASKED = ("probe", "refresh")  # these leave a refusal or a notice where it is


def dispatch(store: Store, message: Mapping[str, Any]) -> Reply:
    """Do what a message asks. A refusal is shown, not raised."""
    arguments = dict(message)
    do = arguments.pop("do", None)
    if do not in _UNASKED:
        store.refusal = store.notice = ""
    try:
        if (reply := HANDLERS[do](store, **arguments)) is None:
            store.take_in_results()
        return reply
    except AdmgError as error:
        store.refusal = str(error)
    except Exception:
        logging.getLogger(__name__).exception("An action failed")
        store.refusal = "That did not work. Your drawing is as it was."
    return None
