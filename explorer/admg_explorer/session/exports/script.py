"""The Python that reproduces a view."""

from __future__ import annotations

import admg
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.table import LENSES
from admg_explorer.session.link import OF_EXAMPLE
from admg_explorer.state.document import PASTED
from admg_explorer.state.query import LENS, MODEL


def python(context: LensContext) -> str:
    """The script has the levels that the user gave, and reads the rest from the data."""
    diagram, data, model = context.document.diagram, context.document.data, context.query[MODEL]
    lines = [
        "import admg",
        "",
        "g = admg.parse(",
        *(f"    {line!r}" for line in admg.dumps(diagram).splitlines(keepends=True)),
        ")",
        f"levels = {diagram.observed_level_names!r}",
    ]
    if data and diagram.observed.vertices:
        sheet = "" if data.sheet is None else f", sheet={data.sheet!r}"
        # The user has no file of an example's data, nor of a table that was pasted.
        has_no_file = data.key.startswith(OF_EXAMPLE) or data.name == PASTED
        source = data.source if has_no_file and data.source else data.name or "data.csv"
        lines += [
            f"table = admg.read_table({source!r}{sheet})  # or a DataFrame",
            f"counts = admg.tabulate(g, table, counts={data.counts!r}, levels=levels)",
            "g, levels = counts.with_levels(g), counts.levels",
        ]
    heads = (
        f', admg.head_count(g, model={model!r}), "heads"' if admg.MODELS[model].head_count else ""
    )
    lines += [
        f"print(admg.factorization(g, model={model!r}))",
        f'print(admg.parameter_count(g, model={model!r}), "parameters"{heads})',
        "",
        LENSES[context.query[LENS]].script(context),
    ]
    return "\n".join(lines)
