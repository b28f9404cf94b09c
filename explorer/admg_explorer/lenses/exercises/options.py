"""Which exercise is asked, the answer so far, and the tally. No link holds the last two."""

from __future__ import annotations

from typing import Any

from admg_explorer.state.options import Number, Option, Renaming, Word
from admg_explorer.state.query import Changes

Sets = tuple[frozenset[str], ...]
Tally = tuple[tuple[str, bool], ...]


class _Sets(Option[Sets]):
    shape = Sets

    def renamed(self, value: Sets, name: Renaming) -> Sets:
        return tuple(frozenset(filter(None, map(name, members))) for members in value)


class _Tally(Option[Tally]):
    shape = Tally


ASK = Word("ask", "", per_lens=True)
"""The kind of exercise."""
SERIES = Word("series", "")
"""The seed of a series for practice."""
TOPIC = Word("topic", "")
"""The one kind of exercise in that series. If empty, it has them all."""
NUMBER = Number("number", 1)
"""The place in the series."""

_ANSWER: dict[str, Any] = {"per_question": True, "per_lens": True, "shared": False}
CHOSEN = _Sets("chosen", (frozenset(),), **_ANSWER)
FILLING = Number("filling", 0, **_ANSWER)
"""Which of those sets clicks go to."""
SAID = Word("said", "", **_ANSWER)
"""An answer that is no set: "yes", "no", "none" or a number."""
STAGE = Word("stage", "", **_ANSWER)
"""Either "checked", until the answer changes, or "given up"."""
TALLY = _Tally("tally", (), shared=False)
"""Each exercise that was tried, by a hash, and whether its first answer was right."""

NO_SERIES: Changes = {SERIES: "", TOPIC: "", NUMBER: 1}
NO_ANSWER: Changes = {CHOSEN: CHOSEN.default, FILLING: 0, SAID: "", STAGE: ""}
OPTIONS: list[Option[Any]] = [ASK, SERIES, TOPIC, NUMBER, CHOSEN, FILLING, SAID, STAGE, TALLY]
