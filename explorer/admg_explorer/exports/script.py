"""The Python that reproduces a view."""

from __future__ import annotations

import admg
from admg import Diagram
from admg_explorer.lenses import LENSES
from admg_explorer.lenses.subject import Subject


def python(diagram: Diagram, subject: Subject) -> str:
    """`diagram` has the levels that the user gave. The script reads the rest from the data."""
    lines = [
        "import admg",
        "",
        "g = admg.parse(",
        *(f"    {line!r}" for line in admg.dumps(diagram).splitlines(keepends=True)),
        ")",
        f"levels = {diagram.observed_level_names!r}",
    ]
    if (study := subject.study).source is not None and diagram.observed.vertices:
        sheet = "" if study.sheet is None else f", sheet={study.sheet!r}"
        lines += [
            f"table = admg.read_table({study.name or 'data.csv'!r}{sheet})  # or a DataFrame",
            f"counts = admg.tabulate(g, table, counts={study.counts_column!r}, levels=levels)",
            "g, levels = counts.with_levels(g), counts.levels",
        ]
    lines += [
        "print(admg.factorization(g))",
        'print(admg.parameter_count(g), "parameters,", admg.head_count(g), "heads")',
        "",
        LENSES[subject.query.lens].script(subject),
    ]
    return "\n".join(lines)
