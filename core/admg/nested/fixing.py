"""Fixing, one vertex at a time: Richardson, Evans, Robins and Shpitser (2023)."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from admg.bitsets import only, reach
from admg.cancellation import Stop, never
from admg.edges import Path
from admg.errors import AdmgError
from admg.formula.tree import Equation, Formula, Fraction, Sum
from admg.graph import Graph
from admg.names import Vertices, braces, in_order, listed
from admg.nested.expressions import Expression
from admg.nested.intrinsic import fixable, indexed
from admg.nested.kernels import conditional_formula, named, product, symbolic
from admg.structure.ancestry import descendants, directed_path, district
from admg.structure.separation import connecting_path


@dataclass(frozen=True)
class Obstacle:
    """Why a vertex cannot be fixed: another member of its district descends from it."""

    vertex: str
    descendant: str
    directed_path: Path
    bidirected_path: Path

    def __str__(self) -> str:
        return (
            f'"{self.vertex}" cannot be fixed: "{self.descendant}" descends from it by '
            f"{self.directed_path}, and is in its district by {self.bidirected_path}."
        )


@dataclass(frozen=True)
class FixingStep:
    """What fixing one vertex does to the kernel. The kernels are numbered q1, q2, and so on.

    `rule` gives the new kernel from the one before. A vertex with no child is summed out, unless
    the kernel's formula still holds it, as where a Verma constraint is at work. Any other is
    divided out by its conditional given its Markov `blanket`, which `divisor` gives in terms of p,
    unless it is written in p already. `kernel` is the result in terms of p.
    """

    vertex: str
    blanket: frozenset[str]
    summed: bool
    rule: Equation
    divisor: Equation | None
    kernel: Equation


@dataclass(frozen=True, repr=False)
class ConditionalGraph:
    """A graph after some vertices were fixed, in this order. Make it with `fix`."""

    original: Graph
    fixed: tuple[str, ...]

    @cached_property
    def graph(self) -> Graph:
        """All the vertices, without the edges that have an arrowhead at a fixed one."""
        whole, fixed = self.original, set(self.fixed)
        edges = [e for e in whole.edges if not any(map(e.has_arrowhead_at, fixed & {*e.ends}))]
        return Graph(whole.vertices, edges=edges, levels=whole.levels)

    @property
    def random(self) -> frozenset[str]:
        return self.original.indexed.decode(self._random)

    @cached_property
    def fixable(self) -> frozenset[str]:
        """The random vertices from which no other member of their district descends."""
        g = self.original.indexed
        return g.decode(fixable(g, self._random))

    def obstacle(self, vertex: str) -> Obstacle | None:
        """Return why a random vertex cannot be fixed, or None if it can."""
        if vertex in self.fixed:
            raise AdmgError(f'"{vertex}" is fixed already.')
        graph = self.graph
        below = descendants(graph, [vertex]) & district(graph, [vertex]) - {vertex}
        if not (down := directed_path(graph, vertex, below)):
            return None
        # With every other vertex given, a path of ↔ edges is open.
        end, confounding = down.vertices[-1], Graph(graph.vertices, bidirected=graph.bidirected)
        across = connecting_path(confounding, vertex, end, self.random - {vertex, end})
        assert across is not None
        return Obstacle(vertex, end, down, across)

    def fix(self, vertices: Vertices) -> ConditionalGraph:
        """Fix more vertices, in the order given, except that each waits until it can be fixed."""
        g, random, fixed = self.original.indexed, self._random, list(self.fixed)
        names = listed(vertices)
        g.encode(names)
        waiting = in_order(names) if isinstance(vertices, Set) else list(dict.fromkeys(names))

        def can_go(v: int) -> bool:
            return reach(g.ch, v, random) & g.district(v, random) & random == v

        while waiting:
            vertex = next((name for name in waiting if can_go(g.encode(name))), None)
            if vertex is None:
                stuck = ConditionalGraph(self.original, tuple(fixed))
                raise AdmgError(str(stuck.obstacle(waiting[0])))
            waiting.remove(vertex)
            fixed.append(vertex)
            random &= ~g.encode(vertex)
        return ConditionalGraph(self.original, tuple(fixed))

    def kernel(self, *, stop: Stop = never) -> Equation:
        """Return the random vertices' kernel as a formula in p, as the last step leaves it."""
        g = self.original.indexed
        *_, (random, factors) = self._stages(stop)
        q = product(factors)
        return Equation(named(g, random, q.free, len(self.fixed)), q.formula(g))

    def steps(self, *, stop: Stop = never) -> Iterator[FixingStep]:
        """Yield what each fixing did to the kernel."""
        g = self.original.indexed
        kernels, stages = symbolic(g, stop), self._stages(stop)
        random, factors = next(stages)
        before = named(g, random, 0, 0)
        for i, (left, narrowed) in enumerate(stages):
            v, q = random & ~left, product(narrowed)
            after, blanket = named(g, left, q.free, i + 1), g.blanket(v, random)
            summed, divisor = not (g.children(v) & random or v & q.free), None
            rule: Formula = Sum(named(g, v, 0).of, before)
            if not summed:
                own, by = g.district(v, random), named(g, v, blanket, i)
                factor = product(kernels.narrowed(factors, own))
                _, formula = conditional_formula(kernels, factor, own, v)
                rule, divisor = Fraction(before, by), Equation(by, formula) if i else None
            result = Equation(after, q.formula(g))
            yield FixingStep(
                self.fixed[i], g.decode(blanket), summed, Equation(after, rule), divisor, result
            )
            random, factors, before = left, narrowed, after

    def connecting_path(self, a: Vertices, b: Vertices, given: Vertices = ()) -> Path | None:
        """Return a shortest open path from A to B in the graph that is left, or None.

        A kernel is a function of the fixed vertices, so those outside A and B are always given.
        None means that the kernel has A ⊥ B given those and C.
        """
        g, fixed = self.original.indexed, frozenset(self.fixed)
        first, second, c = (g.decode(g.encode(s)) for s in (a, b, given))
        if first & fixed and second & fixed:
            raise AdmgError(
                f"A holds {braces(first & fixed)} and B holds {braces(second & fixed)}. "
                "Fixed vertices have no distribution, so only one of the two sets may hold any."
            )
        return connecting_path(self.graph, first, second, c | (fixed - first - second))

    def is_m_separated(self, a: Vertices, b: Vertices, given: Vertices = ()) -> bool:
        """Say whether there is no `connecting_path`."""
        return self.connecting_path(a, b, given) is None

    def __str__(self) -> str:
        return f"{self.graph}, with {braces(self.fixed)} fixed"

    def __repr__(self) -> str:
        return f"<ConditionalGraph {self}>"

    @property
    def _random(self) -> int:
        g = self.original.indexed
        return g.everything & ~g.encode(self.fixed)

    def _stages(self, stop: Stop) -> Iterator[tuple[int, dict[int, Expression]]]:
        """The random vertices and the factors of their kernel, at first and after each fixing."""
        g = self.original.indexed
        kernels, random = symbolic(g, stop), g.everything
        yield random, (factors := kernels.of(random))
        for name in self.fixed:
            random &= ~only(g.number[name])
            yield random, (factors := kernels.narrowed(factors, random))


def fix(graph: Graph, vertices: Vertices = ()) -> ConditionalGraph:
    """Fix vertices in turn: each loses its arrowheads, and the kernel is divided by q(v | mb(v)).

    >>> left = fix(parse("1 -> 2 -> 3 -> 4 <-> 2"), "3")
    >>> left, left.is_m_separated("4", "1")
    (<ConditionalGraph 1 → 2, 3 → 4, 2 ↔ 4, with {3} fixed>, True)
    >>> print(left.kernel())
    q1(x1, x2, x4 | x3) = p(x4 | x1, x2, x3) p(x2 | x1) p(x1)
    """
    indexed(graph)
    return ConditionalGraph(graph, ()).fix(vertices)
