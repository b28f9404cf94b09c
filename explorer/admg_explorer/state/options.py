"""Options: the settings that make up a query. Each is declared once, by whatever it belongs to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import quote, unquote_plus

from pydantic import TypeAdapter

from admg import AdmgError, Diagram, in_order

Value = TypeVar("Value")
Renaming = Callable[[str], str | None]
"""The new name of each vertex, or None for one that is gone."""


@dataclass(frozen=True)
class Option(Generic[Value]):
    """`key` names it in links and messages. A subclass says what kind of value it has."""

    key: str
    default: Value
    _: KW_ONLY
    per_question: bool = False  # it goes back to its default when other vertices are chosen
    per_lens: bool = False  # and when another lens is opened
    asks: bool = True  # whether it is part of the question, and not just of how that is shown
    shared: bool = True  # whether links and files hold it, and not just this tab

    shape: ClassVar[Any]  # the type that a value from the browser must have

    def checked(self, sent: object) -> Value:
        """The value that the browser has sent as JSON."""
        value: Value = _adapter(self.shape).validate_python(sent)
        return value

    def read(self, text: str, diagram: Diagram) -> Value:
        """The value that a link has. Its text is percent-encoded."""
        return self.checked(decoded(text))

    def write(self, value: Value, diagram: Diagram) -> str:
        return quote(str(value), safe="")

    def renamed(self, value: Value, name: Renaming) -> Value:
        """The value once vertices have been renamed or removed."""
        return value


class Word(Option[str]):
    shape = str


@dataclass(frozen=True)
class Number(Option[int]):
    most: int = 9_999
    shape = int

    def checked(self, sent: object) -> int:
        if not 0 <= (number := super().checked(sent)) <= self.most:
            raise AdmgError(f'"{self.key}" goes from 0 to {self.most:,}.')
        return number

    def read(self, text: str, diagram: Diagram) -> int:
        return self.checked(whole_number(self.key, text))


class Switch(Option[bool]):
    shape = bool

    def read(self, text: str, diagram: Diagram) -> bool:
        return bool(whole_number(self.key, text))

    def write(self, value: bool, diagram: Diagram) -> str:
        return str(int(value))


@dataclass(frozen=True)
class VertexSet(Option[frozenset[str]]):
    default: frozenset[str] = frozenset()
    shape = frozenset[str]

    def read(self, text: str, diagram: Diagram) -> frozenset[str]:
        g = diagram.graph.indexed
        return g.decode(g.encode(map(decoded, filter(None, text.split(",")))))

    def write(self, value: frozenset[str], diagram: Diagram) -> str:
        return ",".join(quote(name, safe="") for name in in_order(value))

    def renamed(self, value: frozenset[str], name: Renaming) -> frozenset[str]:
        return frozenset(filter(None, map(name, value)))


def whole_number(key: str, text: str) -> int:
    if not (text.isdecimal() and len(text) < 5):
        raise AdmgError(f'"{key}" needs a small whole number, not "{text[:40]}".')
    return int(text)


def decoded(text: str) -> str:
    try:
        return unquote_plus(text, errors="strict")
    except UnicodeDecodeError:
        raise AdmgError("Its percent-encoding is broken.") from None


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
