"""Messages about data and the values of parameters."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

import admg
from admg import Graph
from admg.drawing.layout import placed
from admg_explorer.distribution import check_size
from admg_explorer.messages.registry import message
from admg_explorer.state.store import Store


@message
def forget_data(store: Store) -> None:
    store.use_data(None)


@message
def count_by(store: Store, column: str | None) -> None:
    store.study = replace(store.study, counts_column=column)


@message
def revisit(store: Store, index: Annotated[int, Field(ge=0)]) -> None:
    """Go back to a model of the history. Its levels came from the data, and stay with the data."""
    for fit in list(store.study.log.tried.values())[index : index + 1]:
        declared = {v: k for v, k in store.diagram.graph.levels.items() if v in fit.graph}
        graph = Graph(fit.graph.vertices, edges=fit.graph.edges, levels=declared)
        store.edit(placed(replace(store.diagram.with_graph(graph), hidden=frozenset())))


@message
def values(store: Store, which: Literal["random", "uniform", "fitted"]) -> None:
    graph, held = store.leveled(store.diagram).observed, None
    if which == "random":
        store.query = store.query.changed(seed=(store.query.seed + 1) % 10_000)
    elif which == "uniform":
        check_size(graph, admg.after(0.1))
        held = graph, tuple(admg.Parametrization(graph).uniform().tolist())
    elif fits := [fit for fit in store.study.log.tried.values() if fit.graph == graph]:
        held = fits[-1].graph, tuple(fits[-1].values.tolist())
    store.study = replace(store.study, values=held)
