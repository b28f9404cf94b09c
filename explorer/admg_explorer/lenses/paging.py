"""Long lists: choosing among them, and turning their pages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeVar

from admg_explorer.lenses.phrases import say
from admg_explorer.lenses.report import Block, Button, Buttons, ask

Item = TypeVar("Item")


def listings(current: str, labels: Mapping[str, str]) -> tuple[str, Buttons]:
    """Which of a lens's lists is shown, by default the first, and the buttons that choose."""
    shown = current if current in labels else next(iter(labels))
    buttons = [
        Button(label, ask(listing=key, page=0), key == shown) for key, label in labels.items()
    ]
    return shown, Buttons(buttons)


def paged(items: Iterable[Item], page: int, size: int) -> tuple[list[Item], list[Block]]:
    """One page of a lazy list, or its last if it has fewer, and the buttons that turn it."""
    found = list(islice(items, (page + 1) * size + 1))
    page = min(page, max(0, len(found) - 1) // size)
    start, more = page * size, len(found) > (page + 1) * size
    shown = found[start : start + size]
    if not (page or more):
        return shown, []
    back = Button("‹ Previous", ask(page=page - 1) if page else None)
    on = Button("Next ›", ask(page=page + 1) if more else None)
    return shown, [Buttons([back, on], f"{start + 1:,}–{start + len(shown):,}")]


def cut_short(found: int, most: int) -> list[Block]:
    """What follows a list that has no pages, if some of it was left out."""
    return [say("note", "Only the first {} are listed.", most)] * (found > most)
