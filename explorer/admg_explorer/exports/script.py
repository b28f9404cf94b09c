"""The Python that reproduces a view."""

from __future__ import annotations

import admg
from admg_explorer.exports.view import View
from admg_explorer.lenses import LENSES


def python(view: View) -> str:
    lines = [
        "import admg",
        "",
        "g = admg.parse(",
        *(f"    {line!r}" for line in admg.dumps(view.diagram).splitlines(keepends=True)),
        ")",
        "print(admg.factorization(g))",
        'print(admg.parameter_count(g), "parameters,", admg.head_count(g), "heads")',
        "",
        LENSES[view.query.lens].script(view.query),
    ]
    return "\n".join(lines)
