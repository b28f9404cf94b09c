"""The table of lenses, grouped by the question that each answers."""

from typing import NamedTuple

import admg
from admg import Graph
from admg.cancellation import Stop, never
from admg.formula.tree import Equation
from admg_explorer.lenses.compare import COMPARE
from admg_explorer.lenses.districts import DISTRICTS
from admg_explorer.lenses.effect.lens import EFFECT
from admg_explorer.lenses.exercises.lens import EXERCISE
from admg_explorer.lenses.fit.lens import FIT
from admg_explorer.lenses.fixing.lens import FIXING
from admg_explorer.lenses.heads import HEADS
from admg_explorer.lenses.lens import Lens
from admg_explorer.lenses.mcdn.lens import MCDN
from admg_explorer.lenses.parameters.lens import PARAMETERS
from admg_explorer.lenses.partition.lens import PARTITION
from admg_explorer.lenses.separation.lens import SEPARATION
from admg_explorer.state.query import LENS, MODEL, Query


class Entry(NamedTuple):
    name: str  # the value of `lens` in a link
    lens: Lens
    key: str
    group: str
    shows: str  # a few words for the menu
    has_tab: bool = False


GROUPS = ("Structure", "Independence", "Effects", "Data")
ENTRIES = (
    Entry("districts", DISTRICTS, "1", "Structure", "Districts and Markov blankets", has_tab=True),
    Entry("heads", HEADS, "2", "Structure", "Heads, tails and parameters", has_tab=True),
    Entry("separation", SEPARATION, "3", "Independence", "Paths and separators", has_tab=True),
    Entry("partition", PARTITION, "4", "Structure", "A set, split into heads", has_tab=True),
    Entry("compare", COMPARE, "5", "Independence", "This model against another"),
    Entry("fixing", FIXING, "9", "Independence", "Kernels and Verma constraints"),
    Entry("effect", EFFECT, "I", "Effects", "Adjustment, identification, instruments"),
    Entry("parameters", PARAMETERS, "6", "Data", "From parameters to a table"),
    Entry("fit", FIT, "7", "Data", "The fit to your data"),
    Entry("mcdn", MCDN, "8", "Data", "The model as a product of CDFs"),
)
LENSES = {entry.name: entry.lens for entry in ENTRIES} | {"exercise": EXERCISE}  # from the header


def grouped() -> dict[str, list[Entry]]:
    """The lenses of each group that has any."""
    groups: dict[str, list[Entry]] = {group: [] for group in GROUPS}
    for entry in ENTRIES:
        groups[entry.group].append(entry)
    return {group: entries for group, entries in groups.items() if entries}


def shown_equations(graph: Graph, query: Query, stop: Stop = never) -> dict[str, Equation]:
    """The formulas under the canvas, by title: the chosen model's factorization, and the lens's."""
    if not graph.vertices:
        return {}
    own = LENSES[query[LENS]].formulas(graph, query, stop)
    return {"Factorization": admg.factorization(graph, model=query[MODEL], stop=stop), **own}
