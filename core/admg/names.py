"""Vertex names: which are allowed, their order, and how they are printed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import TypeVar

from admg.errors import AdmgError

Vertices = str | Iterable[str]
"""A set of vertices. A lone string is one vertex, never its letters."""

Result = TypeVar("Result")

_LONG_NAME = 1_000  # characters
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DIGITS = re.compile(r"([0-9]+)")


def listed(vertices: Vertices) -> tuple[str, ...]:
    if isinstance(vertices, str):
        return (vertices,)
    if not isinstance(vertices, Iterable):
        raise AdmgError(f"Expected a vertex name or several, not {vertices!r}.")
    return tuple(vertices)


def check_name(name: object) -> None:
    """Refuse what cannot be a name: anything but a line of text that is not blank."""
    if not isinstance(name, str):
        raise AdmgError(f'A vertex is a string: write "{name}", not {name!r}.')
    if not name.strip():
        raise AdmgError("A vertex name cannot be blank.")
    if _UNPRINTABLE.search(name):
        raise AdmgError(f"The name {name!r} holds a line break or another control character.")


def remembered(function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Cache a function of a name. One long name is kept, as many could fill a server's memory."""

    @lru_cache(maxsize=8192)
    def cached(name: str) -> Result:
        if len(name) > _LONG_NAME:
            cached.cache_clear()
        return function(name)

    return wraps(function)(cached)


@remembered
def _natural_key(name: str) -> tuple[list[tuple[int, str]], str]:
    # Digits compare by length and then as text, as int() refuses very long numbers.
    parts = [
        (len(part.lstrip("0")), part.lstrip("0")) if i % 2 else (0, part.casefold())
        for i, part in enumerate(_DIGITS.split(name))
    ]
    return parts, name


def in_order(vertices: Iterable[str]) -> list[str]:
    """Sort names as people do. Everything that is printed uses this order.

    >>> in_order({"x10", "Y", "x9"})
    ['x9', 'x10', 'Y']
    """
    return sorted(vertices, key=_natural_key)


def braces(vertices: Iterable[str]) -> str:
    """Print a set of vertices.

    >>> braces({"10", "9"}), braces(())
    ('{9, 10}', '∅')
    """
    return "{" + text + "}" if (text := ", ".join(in_order(vertices))) else "∅"


def random_variable(name: str) -> str:
    """How a vertex is written in an event, where "1 = 0" would be absurd.

    >>> random_variable("1"), random_variable("age")
    ('X₁', 'age')
    """
    return "X" + name.translate(_SUBSCRIPTS) if _DIGITS.fullmatch(name) else name
