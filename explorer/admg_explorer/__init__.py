"""The ADMG Explorer: a Panel app, and the `admg` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from admg_explorer.page.explorer import Explorer

__all__ = ["Explorer"]


def __getattr__(name: str) -> object:
    # The command and the worker processes import this package, and must not wait for Panel.
    if name == "Explorer":
        from admg_explorer.page.explorer import Explorer

        return Explorer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
