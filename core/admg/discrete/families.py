"""The table of models: each way in which a graph stands for a set of distributions.

The page, the command, fitting and the exports ask a row of this table, and never test its name.
Nothing here loads NumPy until parameters are wanted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from admg.cancellation import Stop, never
from admg.discrete.models.mcdn import networks
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formula.tree import Equation
from admg.graph import Graph
from admg.head_sums import CountCache
from admg.head_system import HeadSystem
from admg.names import Vertices
from admg.nested import intrinsic
from admg.nested.head_tail import RECURSIVE_HEADS
from admg.ordinary import factorizing
from admg.ordinary.head_tail import ORDINARY_HEADS

if TYPE_CHECKING:
    from admg.discrete.data.levels import LevelNames
    from admg.discrete.models.model import Model
    from admg.nested.comparison import Verdict
    from admg.nested.constraints import VermaConstraint


@dataclass(frozen=True, kw_only=True)
class ModelFamily:
    """One kind of model. `name` is its value of `model=`, and `noun` is for sentences."""

    name: str
    title: str
    noun: str
    edge_kinds: frozenset[Kind]
    parameter_count: Callable[..., int]
    """Called as `parameter_count(graph, stop=, cache=)`."""
    heads: HeadSystem | None = None
    """It is None where parameters do not belong to heads."""
    factorization: Callable[[Graph, Vertices, Stop], Equation]
    """Called with a graph, an ancestral set of its vertices, and `stop`."""
    further_constraints: str = ""
    """What constrains a graph with ↔ edges besides its independences, in a few words."""
    untested: str = "an instrument's inequality or Verma constraints"
    """Examples of what hidden variables imply and this model does not hold."""
    verma_constraints: Callable[..., Iterator[VermaConstraint]] | None = None
    """Called as `verma_constraints(graph, stop=)`, where the model holds them."""
    only_in: Callable[[Graph, Graph, Stop], Verdict] | None = None
    """Seeks one of those that fails in a second graph, which has all the first's independences."""
    maximal_graph: Callable[..., Graph] | None = None
    """Called as `maximal_graph(graph, stop=)`, for a simple graph that has the same model."""
    takes_selection: bool = True
    """Whether the graph that conditioning on selected vertices leaves has all of the model."""
    model_class: str
    """The `Model` that has the blocks to fit, as "module:Class". It is imported when needed."""
    identifiable: bool = True
    """Whether the dimension is always the number of parameters."""

    @property
    def head_count(self) -> Callable[..., int] | None:
        """Called like `parameter_count`."""
        return self.heads.head_count if self.heads else None

    @cached_property
    def _refused_kinds(self) -> list[Kind]:
        return [kind for kind in Kind if kind not in self.edge_kinds]

    def check(self, graph: Graph) -> Graph:
        """Return the graph, unless it has an edge or a selection that this model cannot take."""
        if not self.takes_selection:
            graph.refuse_selection(self.noun)
        for kind in self._refused_kinds:
            graph.refuse(kind, self.noun)
        return graph

    def parametrize(self, graph: Graph, levels: LevelNames | None = None) -> Model:
        model: Model = resolve_name(self.model_class)(self.check(graph), levels)
        return model


def _deferred(name: str) -> Callable[..., Any]:
    """The function "module:name", imported when it is called, so that other models do not wait."""
    return lambda *arguments, **options: resolve_name(name)(*arguments, **options)


ORDINARY = ModelFamily(
    name="ordinary",
    title="Ordinary",
    noun="ordinary model",
    edge_kinds=frozenset(Kind),
    parameter_count=ORDINARY_HEADS.parameter_count,
    heads=ORDINARY_HEADS,
    maximal_graph=_deferred("admg.structure.equivalents:maximal_ancestral_graph"),
    factorization=lambda graph, within, stop: factorizing.margin(graph, within, ORDINARY_HEADS),
    model_class="admg.discrete.models.ordinary.parametrization:Parametrization",
)
NESTED = ModelFamily(
    name="nested",
    title="Nested",
    noun=intrinsic.NOUN,
    edge_kinds=frozenset({Kind.DIRECTED, Kind.BIDIRECTED}),
    parameter_count=RECURSIVE_HEADS.parameter_count,
    heads=RECURSIVE_HEADS,
    maximal_graph=_deferred("admg.nested.arid:maximal_arid_graph"),
    factorization=lambda graph, within, stop: factorizing.margin(graph, within, RECURSIVE_HEADS),
    further_constraints="its Verma constraints",
    untested="an instrument's inequality",
    verma_constraints=_deferred("admg.nested.constraints:verma_constraints"),
    only_in=partial(
        _deferred("admg.nested.comparison:only_in"),
        first_broken=_deferred("admg.discrete.models.nested.parametrization:first_broken"),
    ),
    takes_selection=False,
    model_class="admg.discrete.models.nested.parametrization:NestedParametrization",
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
MODELS = {family.name: family for family in (ORDINARY, NESTED, MCDN)}


def model_family(name: str) -> ModelFamily:
    if name not in MODELS:
        raise AdmgError(f'There is no model "{name}". Choose from: {", ".join(MODELS)}.')
    return MODELS[name]


def head_system(graph: Graph, model: str) -> HeadSystem:
    """The heads of a model, unless it has none or cannot take the graph."""
    family = model_family(model)
    if family.heads is None:
        raise AdmgError(f"The {family.noun} has no heads.")
    family.check(graph)
    return family.heads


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
