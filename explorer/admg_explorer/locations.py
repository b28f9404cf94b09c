"""Where the scripts, styles and examples are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "assets", _PACKAGE.parents[1] / "assets"
ASSETS = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT
