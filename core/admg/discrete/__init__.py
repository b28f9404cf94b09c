"""Discrete distributions: data, models and fitting. Its public names are those of `admg`."""

from typing import Any

import admg


def __getattr__(name: str) -> Any:
    if name not in dir(admg):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(admg, name)
