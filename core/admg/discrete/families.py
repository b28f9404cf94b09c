"""The table of models: each way in which a graph stands for a set of distributions.

The page, the command, fitting and the exports ask a row of this table, and never test its name.
Nothing here loads NumPy until parameters are wanted.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from admg.cancellation import Stop, never
from admg.discrete.models.mcdn import networks
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formula.tree import Equation
from admg.graph import Graph
from admg.names import Vertices
from admg.ordinary import counting, factorizing
from admg.ordinary.counting import CountCache

if TYPE_CHECKING:
    from admg.discrete.data.levels import LevelNames
    from admg.discrete.models.model import Model


@dataclass(frozen=True, kw_only=True)
class ModelFamily:
    """One kind of model. `name` is its value of `model=`, and `noun` is for sentences."""

    name: str
    title: str
    noun: str
    edge_kinds: frozenset[Kind]
    parameter_count: Callable[..., int]
    """Called as `parameter_count(graph, stop=, cache=)`."""
    head_count: Callable[..., int] | None = None
    """Called in the same way. It is None where parameters do not belong to heads."""
    factorization: Callable[[Graph, Vertices, Stop], Equation]
    """Called with a graph, an ancestral set of its vertices, and `stop`."""
    further_constraints: str = ""
    """What constrains a graph with ↔ edges besides its independences, in a few words."""
    model_class: str
    """The `Model` that has the blocks to fit, as "module:Class". It is imported when needed."""
    identifiable: bool = True
    """Whether the dimension is always the number of parameters."""

    def check(self, graph: Graph) -> Graph:
        """Return the graph, unless it has an edge that this model cannot take."""
        for kind in set(Kind) - self.edge_kinds:
            for a, b in graph.pairs(kind):
                edge = f'the {kind.name.lower()} edge "{a} {kind.value} {b}"'
                raise AdmgError(f"The {self.noun} cannot have {edge}.")
        return graph

    def parametrize(self, graph: Graph, levels: LevelNames | None = None) -> Model:
        model: Model = resolve_name(self.model_class)(self.check(graph), levels)
        return model


ORDINARY = ModelFamily(
    name="ordinary",
    title="Ordinary",
    noun="ordinary model",
    edge_kinds=frozenset(Kind),
    parameter_count=counting.parameter_count,
    head_count=counting.head_count,
    factorization=lambda graph, within, stop: factorizing.margin(graph, within),
    model_class="admg.discrete.models.ordinary.parametrization:Parametrization",
)
MCDN = ModelFamily(
    name="mcdn",
    title="MCDN",
    noun="MCDN",
    edge_kinds=frozenset({Kind.DIRECTED, Kind.BIDIRECTED}),
    parameter_count=lambda graph, stop, cache: networks.copula_parameter_count(graph, stop=stop),
    factorization=networks.copula_factorization,
    further_constraints="the MCDN's copula form",
    model_class="admg.discrete.models.mcdn.copula_network:CopulaNetwork",
    identifiable=False,
)
MODELS = {family.name: family for family in (ORDINARY, MCDN)}


def model_family(name: str) -> ModelFamily:
    if name not in MODELS:
        raise AdmgError(f'There is no model "{name}". Choose from: {", ".join(MODELS)}.')
    return MODELS[name]


def parameter_count(
    graph: Graph, *, model: str = "ordinary", stop: Stop = never, cache: CountCache | None = None
) -> int:
    """Return the number of parameters of one of a graph's models, exactly.

    >>> g = parse("2->1 5->3 4->2 1<->3 2<->3 3<->4 4<->5")
    >>> parameter_count(g), parameter_count(g, model="mcdn")
    (23, 12)
    """
    family = model_family(model)
    return family.parameter_count(family.check(graph), stop=stop, cache=cache)


def factorization(
    graph: Graph,
    ancestral_set: Vertices | None = None,
    *,
    model: str = "ordinary",
    stop: Stop = never,
) -> Equation:
    """Return p(x_A) as a product, in one of a graph's models. A is V by default.

    The equation holds only for ancestral sets, so any other set is refused: see `margin`.

    >>> print(factorization(parse("1 -> 2 -> 4 <-> 3 <-> 2"), {"1", "2", "3"}))
    p(x1, x2, x3) = p(x2, x3 | x1) p(x1)
    """
    family, g = model_family(model), graph.indexed
    return family.factorization(
        family.check(graph), g.decode(g.encode_ancestral(ancestral_set)), stop
    )
