"""A scene as JSON text."""

from __future__ import annotations

import json
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from admg.formula.tree import Formula
from admg_explorer.report.mathematics import typeset

Data = dict[str, Any]
_UNSENT = {"statement", "revealing", "is_question"}


def to_json(data: object) -> str:
    return json.dumps(data, default=_plain, separators=(",", ":"), check_circular=False)


def _plain(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Formula):
        return {"math": typeset(value)}
    if is_dataclass(value):
        fields = {k: v for k, v in vars(value).items() if v is not None and k not in _UNSENT}
        return {"type": type(value).__name__, **fields}
    raise TypeError(f"{value!r} does not belong in a scene")
