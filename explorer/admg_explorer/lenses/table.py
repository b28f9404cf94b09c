"""The table of lenses, in the order of their tabs. Its keys are the values of `lens` in a link."""

import admg
from admg import Graph
from admg.cancellation import Stop, never
from admg.formula.tree import Equation
from admg_explorer.lenses.compare import COMPARE
from admg_explorer.lenses.districts import DISTRICTS
from admg_explorer.lenses.fit.lens import FIT
from admg_explorer.lenses.heads import HEADS
from admg_explorer.lenses.mcdn.lens import MCDN
from admg_explorer.lenses.parameters.lens import PARAMETERS
from admg_explorer.lenses.partition.lens import PARTITION
from admg_explorer.lenses.separation.lens import SEPARATION
from admg_explorer.state.query import LENS, MODEL, Query

LENSES = {
    "districts": DISTRICTS,
    "heads": HEADS,
    "separation": SEPARATION,
    "partition": PARTITION,
    "compare": COMPARE,
    "parameters": PARAMETERS,
    "fit": FIT,
    "mcdn": MCDN,
}


def shown_equations(graph: Graph, query: Query, stop: Stop = never) -> dict[str, Equation]:
    """The formulas under the canvas, by title: the chosen model's factorization, and the lens's."""
    if not graph.vertices:
        return {}
    own = LENSES[query[LENS]].formulas(graph, query)
    return {"Factorization": admg.factorization(graph, model=query[MODEL], stop=stop), **own}
