"""What a process that serves many visitors needs, under `admg serve` and `panel serve` alike."""

from __future__ import annotations

import gc
import logging
import sys
from functools import cache
from itertools import count

from tornado.websocket import WebSocketClosedError

from admg_explorer.server import workers

_SWITCH_SECONDS = 0.0003
_COLLECTION_THRESHOLDS = (2_000, 10, 5_000)
_TABS_TO_A_COLLECTION = 30

_closed = count(1)


@cache
def prepare_process() -> None:
    workers.warm_up()
    # The server gives up the interpreter at each read and write, and must soon have it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection stops a class for 0.2 s, so it waits until tabs have closed, which is when
    # there is garbage. It need not walk all the imported libraries.
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.freeze()
    logging.getLogger("asyncio").addFilter(_is_worth_logging)


def count_closed_tab() -> None:
    """Panel collects garbage only after five seconds in which no tab closes, which may not come."""
    if next(_closed) % _TABS_TO_A_COLLECTION == 0:
        gc.collect()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A tab that closes while something is being sent to it is no error."""
    return not (record.exc_info and isinstance(record.exc_info[1], WebSocketClosedError))
