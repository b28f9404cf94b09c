"""Long lists: choosing among them, and turning their pages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeVar

from admg_explorer.report.blocks import Block, Button, Buttons, ask
from admg_explorer.report.phrases import say
from admg_explorer.state.options import Number, Word
from admg_explorer.state.query import Query

Item = TypeVar("Item")

PAGE = Number("page", 0, most=200, per_question=True, per_lens=True)  # a lazy list is walked anew
LISTING = Word("listing", "", per_lens=True)


def listings(query: Query, labels: Mapping[str, str]) -> tuple[str, Buttons]:
    """Which of a lens's lists is shown, by default the first, and the buttons that choose."""
    shown = query[LISTING] if query[LISTING] in labels else next(iter(labels))
    buttons = [
        Button(label, ask({LISTING: key, PAGE: 0}), key == shown) for key, label in labels.items()
    ]
    return shown, Buttons(buttons, is_question=True)


def paged(items: Iterable[Item], query: Query, size: int) -> tuple[list[Item], list[Block]]:
    """One page of a lazy list, or its last if it has fewer, and the buttons that turn it."""
    found = list(islice(items, needed(query, size)))
    page = min(query[PAGE], max(0, len(found) - 1) // size)
    start, more = page * size, len(found) > (page + 1) * size
    shown = found[start : start + size]
    if not (page or more):
        return shown, []
    back = Button("‹ Previous", ask({PAGE: page - 1}) if page else None)
    on = Button("Next ›", ask({PAGE: page + 1}) if more else None)
    return shown, [Buttons([back, on], f"{start + 1:,}–{start + len(shown):,}")]


def needed(query: Query, size: int) -> int:
    """How many items fill the pages up to this one, and tell whether there is another."""
    return (query[PAGE] + 1) * size + 1


def cut_short(found: int, most: int) -> list[Block]:
    """What follows a list that has no pages, if some of it was left out."""
    return [say("note", "Only the first {} are listed.", most)] if found > most else []
