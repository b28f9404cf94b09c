"""Every option that a link or a message may set, and the rules that a query must obey."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import admg
from admg import AdmgError
from admg_explorer.lenses.exercises.answers import topic_named
from admg_explorer.lenses.exercises.options import ASK, SERIES, TOPIC
from admg_explorer.lenses.table import LENSES
from admg_explorer.report.paging import LISTING, PAGE
from admg_explorer.state.options import Option, Switch, Word
from admg_explorer.state.query import (
    EFFECT_SETS,
    HIDE,
    LENS,
    MODEL,
    SEPARATION_SETS,
    TOUR_STEP,
    VERTEX_SETS,
    Changes,
    Query,
)

CAUSES = Switch("causes", False, asks=False)
"""Whether each ↔ is drawn as a hidden common parent."""
EXAMPLE = Word("example", "")
"""The example that was opened."""
NOTE_CLOSED = Switch("closed", False, asks=False)
"""Whether the title and note of an example or an opened file have been closed."""
REVEALED = Word("revealed", "", asks=False, shared=False)
"""Of covered results: for each reveal so far, the letter of its part of the page."""
RESULT, SIDE, NOTE, LENS_FACTOR, FACTOR, COUNT = "rsnlfc"

_ALL: list[Option[Any]] = [
    LENS,
    MODEL,
    *VERTEX_SETS,
    *EFFECT_SETS,
    PAGE,
    LISTING,
    CAUSES,
    EXAMPLE,
    TOUR_STEP,
    NOTE_CLOSED,
    HIDE,
    REVEALED,
]
_ALL += [option for lens in LENSES.values() for option in lens.options]
OPTIONS = {option.key: option for option in _ALL}


def is_guided(query: Query) -> bool:
    """Whether the drawing is the tour's or practice's, and not the user's own."""
    return bool(query[TOUR_STEP] or query[SERIES])


def option_named(key: str) -> Option[Any]:
    if key not in OPTIONS:
        raise AdmgError(f'"{key[:40]}" is not one of its keys.')
    return OPTIONS[key]


def checked_changes(sent: Mapping[str, object]) -> Changes:
    """The options that the browser has sent as JSON, by their keys."""
    options = {option_named(key): value for key, value in sent.items()}
    return {option: option.checked(value) for option, value in options.items()}


def checked(query: Query) -> Query:
    """Refuse a query that no gesture could have made."""
    if query[LENS] not in LENSES:
        raise AdmgError(f'There is no lens "{query[LENS]}". Choose from: {", ".join(LENSES)}.')
    admg.model_family(query[MODEL])
    for name in filter(None, (query[ASK], query[TOPIC])):
        topic_named(name)
    for one, other in (*combinations(SEPARATION_SETS, 2), *combinations(EFFECT_SETS, 2)):
        if shared := query[one] & query[other]:
            raise AdmgError(
                f"{admg.braces(shared)} is in both {one.key.upper()} and {other.key.upper()}."
            )
    return query
