"""Messages about data, the models fitted to it, and the values of parameters."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, InstanceOf

from admg import Graph
from admg.layout.placement import placed
from admg_explorer.lenses.context import model_with_heads
from admg_explorer.lenses.parameters.options import SEED, VALUES
from admg_explorer.session.messages.registry import message
from admg_explorer.session.options import EXAMPLE
from admg_explorer.session.store import Store
from admg_explorer.state import edits
from admg_explorer.state.document import CountColumn, ParameterName, ParameterValues
from admg_explorer.state.query import MODEL


@message
def forget_data(store: Store) -> None:
    """Leave no trace of it, for undo either."""
    store.document, store.incoming = store.document.without_any_data(), None
    store.undo.forget_data(store.document)
    store.jobs.forget()
    store.notice = (
        "The data is gone from this tab and from the server. Undo does not bring it back."
    )
    store.ask(store.query.changed({EXAMPLE: ""}))


@message
def count_by(store: Store, column: CountColumn) -> None:
    if data := store.document.data:
        store.commit(replace(store.document, data=replace(data, counts=column)))


@message
def choose_sheet(store: Store, sheet: str) -> None:
    if (data := store.document.data) and data.source is not None:
        store.incoming = replace(data, sheet=sheet, counts=None)


@message
def revisit(store: Store, index: Annotated[int, Field(ge=0)]) -> None:
    """Go back to a model of the history, with its order of levels and its column of counts."""
    document, context = store.document, store.context()
    for model in document.models[index : index + 1]:
        declared = {v: k for v, k in store.diagram.graph.levels.items() if v in model.graph}
        graph = Graph(model.graph.vertices, edges=model.graph.edges, levels=declared)
        diagram = placed(edits.all_observed(store.diagram, graph))
        for v, names in model.levels.items():
            if context.data.levels.get(v, names) != names:
                diagram = edits.set_levels(diagram, v, "|".join(names))
        if store.diagram.unobserved:
            store.notice = "That model is drawn on the observed variables. Undo shows the rest."
        if (
            document.data
            and context.data.counts
            and (context.data.counts.column or False) != model.counts
        ):
            document = replace(document, data=replace(document.data, counts=model.counts))
        store.commit(document.redrawn(diagram), store.query.changed({MODEL: model.family}))


@message
def values(store: Store, which: Literal["random", "uniform", "fitted"]) -> None:
    seed = (store.query[SEED] + (which == "random")) % (SEED.most + 1)
    query = store.query.changed({VALUES: "" if which == "fitted" else which, SEED: seed})
    store.commit(replace(store.document, parameters=None), query)


@message
def slide(
    store: Store,
    graph: InstanceOf[Graph],
    to: dict[ParameterName, FiniteFloat],
    shown: str = MODEL.default,
) -> None:
    """From the workbench's slider, which showed the parameters of this graph in one model."""
    diagram, model = store.context().diagram, model_with_heads(store.query)
    if diagram.observed == graph and model == shown:
        moved = replace(store.document, parameters=ParameterValues(diagram, to, model))
        store.commit(moved, burst="sliding")
