"""Scripts and style sheets, sent with the page so that it asks no other server for anything."""

from __future__ import annotations

from base64 import b64encode
from functools import cache

from admg_explorer.locations import ASSETS


@cache
def stylesheet(*names: str) -> str:
    return "\n".join((ASSETS / "css" / f"{name}.css").read_text("utf-8") for name in names)


def import_map() -> dict[str, str]:
    """Panel sends a component's script as text, so its imports are `data:` URLs, not paths."""
    scripts = ASSETS / "js"
    return {
        f"admg/{path.relative_to(scripts).as_posix()}": "data:text/javascript;base64,"
        + b64encode(path.read_bytes()).decode()
        for path in sorted(scripts.rglob("*.js"))
    }
