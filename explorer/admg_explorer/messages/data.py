"""Messages about data and the values of parameters."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, InstanceOf

from admg import Graph
from admg.drawing.layout import placed
from admg_explorer.messages.registry import message
from admg_explorer.state import edits
from admg_explorer.state.store import Store
from admg_explorer.state.study import CountColumn, Study, Values


@message
def forget_data(store: Store) -> None:
    store.use_data(None)
    store.history.forget_data()


@message
def count_by(store: Store, column: CountColumn) -> None:
    store.study = replace(store.study, counts_column=column)


@message
def choose_sheet(store: Store, sheet: str) -> None:
    store.edit(store.diagram, study=Study(store.study.source, store.study.name, sheet=sheet))


@message
def revisit(store: Store, index: Annotated[int, Field(ge=0)]) -> None:
    """Go back to a model of the history. Its levels came from the data, and stay with the data."""
    for fit in list(store.study.log.tried.values())[index : index + 1]:
        declared = {v: k for v, k in store.diagram.graph.levels.items() if v in fit.graph}
        graph = Graph(fit.graph.vertices, edges=fit.graph.edges, levels=declared)
        if store.diagram.unobserved:
            store.notice = "That model is drawn on the observed variables. Undo shows the rest."
        store.edit(placed(edits.all_observed(store.diagram, graph)))


@message
def values(store: Store, which: Literal["random", "uniform", "fitted"]) -> None:
    seed = (store.query.seed + (which == "random")) % 10_000
    store.ask(store.query.changed(values="" if which == "fitted" else which, seed=seed))
    store.study = replace(store.study, values=None)


@message
def slide(store: Store, graph: InstanceOf[Graph], q: tuple[FiniteFloat, ...]) -> None:
    """From the workbench's slider, which showed this graph's parameters."""
    if (diagram := store.leveled(store.diagram)).observed == graph:
        store.study = replace(store.study, values=Values.of(diagram, q))
