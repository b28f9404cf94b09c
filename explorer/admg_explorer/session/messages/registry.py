"""The table of handlers. Each checks its arguments against its annotations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, validate_call

from admg.limits import MAX_COORDINATE

Reply = dict[str, Any] | None
Handler = TypeVar("Handler", bound=Callable[..., Reply])
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE / 10, le=MAX_COORDINATE / 10)]
Point = tuple[Coordinate, Coordinate]

HANDLERS: dict[str, Callable[..., Reply]] = {}


def message(handler: Handler) -> Handler:
    check = validate_call(
        config=ConfigDict(arbitrary_types_allowed=True, hide_input_in_errors=True)
    )
    HANDLERS[handler.__name__] = check(handler)
    return handler
