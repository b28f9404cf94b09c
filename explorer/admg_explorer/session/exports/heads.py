"""The table of heads."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from decimal import Decimal
from functools import partial
from itertools import islice

import admg
from admg import AdmgError
from admg.text.spreadsheet import cell_of
from admg.text.tex import engine_note, tex_text
from admg_explorer.lenses.context import model_with_heads
from admg_explorer.session.exports.view import View
from admg_explorer.state.query import LENS, H

MOST_HEADS = 5_000
_HEADER = ("Head", "Tail", "Parameters")


def note(view: View) -> str:
    noun = admg.MODELS[model_with_heads(view.query)].noun
    return f"Every head of the {noun}, or those that contain H while the Heads lens is open."


def csv_text(view: View) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER)
    writer.writerows((_cell(head), _cell(tail), count) for head, tail, count in _rows(view))
    return out.getvalue()


def _cell(names: Iterable[str]) -> str:
    return cell_of(", ".join(admg.in_order(names)))


def latex(view: View) -> str:
    def braces(names: frozenset[str]) -> str:
        return tex_text(admg.braces(names))

    rows = [rf"{braces(head)} & {braces(tail)} & {count} \\" for head, tail, count in _rows(view)]
    lines = [
        r"% Needs \usepackage{longtable}." + engine_note(view.diagram.graph.vertices),
        r"\begin{longtable}{p{0.3\linewidth}p{0.42\linewidth}r}",
        " & ".join(_HEADER) + r" \\ \hline \endhead",
        *rows,
        r"\end{longtable}",
    ]
    return "\n".join(lines) + "\n"


def _rows(view: View) -> list[tuple[frozenset[str], frozenset[str], Decimal]]:
    query, model = view.query, model_with_heads(view.query)
    graph = admg.MODELS[model].check(view.diagram.observed)
    wanted = query[H] if query[LENS] == "heads" else ()
    heads = list(islice(admg.heads(graph, containing=wanted, model=model), MOST_HEADS + 1))
    if len(heads) > MOST_HEADS:
        raise AdmgError(
            f"There are more than {MOST_HEADS:,} heads. Choose vertices in the Heads lens to "
            "narrow them down, or list them from Python."
        )
    share = partial(admg.head_parameter_count, graph, model=model)
    return [(h, admg.tail(graph, h, model=model), Decimal(share(h))) for h in heads]
