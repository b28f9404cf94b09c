"""The kernels that fixing leaves, in terms of p.

A kernel is a product over districts, and fixing a vertex sums it out of its own district's factor
(Tian and Pearl 2002). So the way to any reachable set is to sum out what is no ancestor of it, and
take the factors of its districts, in turn.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import mul
from typing import Any, Generic, Protocol, Self, TypeVar

from admg.bitsets import members, only, only_first, reach, up_to
from admg.cancellation import Stop, never, poll
from admg.errors import AdmgError
from admg.formula.symbols import Symbols
from admg.formula.tree import Constant, Equation, Formula, Function, Kernel, Probability
from admg.graph import Graph
from admg.indexed import Indexed
from admg.names import Vertices, braces
from admg.nested.expressions import Expression, conditional, summed
from admg.nested.intrinsic import encode_reachable, indexed


class Quantity(Protocol):
    def __mul__(self, other: Any, /) -> Self: ...
    def __truediv__(self, other: Any, /) -> Self: ...


Value = TypeVar("Value", bound=Quantity)


@dataclass(frozen=True)
class Kernels(Generic[Value]):
    """Works out kernels, as expressions or as tables, for a p that obeys the m-separations.

    A kernel is held as its factors, each under the union of districts that it is the kernel of.
    """

    g: Indexed
    conditional: Callable[[int, int], Value]
    """p(v | a set)."""
    summed: Callable[[Value, int], Value]
    stop: Stop = never

    def of(self, reachable: int) -> dict[int, Value]:
        factors, left = {}, reachable
        while left:
            inside = left & self.g.district(only_first(left), self.g.everything)
            left &= ~inside
            hull = _hull(self.g, inside)
            factors[hull] = self._plain(hull)
        return self.narrowed(factors, reachable)

    def narrowed(self, factors: dict[int, Value], reachable: int) -> dict[int, Value]:
        """What is left of a kernel once all is fixed that lies outside a reachable set."""
        g, done, stack = self.g, {}, list(factors.items())
        while stack:
            poll(self.stop)
            room, q = stack.pop()
            if (s := reachable & room) == room:
                done[room] = q
            elif not s:
                continue
            elif (hull := _hull(g, s)) != room and not hull & ~room:
                stack.append((hull, self._plain(hull)))
            elif (above := reach(g.pa, s, room)) != room:
                stack.append((above, self.summed(q, room & ~above)))
            else:
                stack += self._by_district(room, q).items()
        return done

    def given_the_rest(self, q: Value, s: int) -> Value:
        return q / self.summed(q, s)

    def _plain(self, hull: int) -> Value:
        """For districts of an ancestral set, it is ∏ p(v | mb(v) among the earlier vertices)."""
        blanket = self.g.blanket
        return reduce(
            mul, (self.conditional(v, blanket(only(v), hull & up_to(v))) for v in members(hull))
        )

    def _by_district(self, room: int, q: Value) -> dict[int, Value]:
        """A district's factor is ∏ q(v | the earlier vertices)."""
        first, *later = members(room)
        factors = {}
        for v in reversed(later):
            margin = self.summed(q, only(v))
            factors[v], q = q / margin, margin
        factors[first] = q
        return {
            d: reduce(mul, map(factors.__getitem__, members(d))) for d in self.g.districts(room)
        }


def kernel(
    graph: Graph, reachable_set: Vertices, *, of: Vertices | None = None, stop: Stop = never
) -> Equation:
    """Return the kernel that is left once all the other vertices are fixed, as a formula in p.

    In a DAG with hidden variables it is p(x_R | do(the rest)). With `of`, it is the conditional of
    those vertices given the others, such as a recursive head's factor in its intrinsic set. The
    formula may hold a variable on which, in the model, its value does not depend.

    >>> print(kernel(parse("x -> m -> y <-> x -> c"), {"c", "y"}))
    q(c, y | m, x) = p(c | x) Σ_{x′} p(y | m, x′) p(x′)
    """
    g = indexed(graph)
    r = encode_reachable(g, reachable_set)
    s = r if of is None else g.encode(of)
    if outside := s & ~r:
        raise AdmgError(f"{braces(g.decode(outside))} lies outside {braces(g.decode(r))}.")
    kernels = symbolic(g, stop)
    q = product(kernels.of(r))
    if s == r:
        return Equation(named(g, s, q.free), q.formula(g))
    given, formula = conditional_formula(kernels, q, r, s)
    return Equation(named(g, s, given), formula)


def symbolic(g: Indexed, stop: Stop) -> Kernels[Expression]:
    return Kernels(g, conditional, summed, stop)


def product(factors: dict[int, Expression]) -> Expression:
    return Expression.of(power for q in factors.values() for power in q.powers)


def conditional_formula(
    kernels: Kernels[Expression], q: Expression, random: int, s: int
) -> tuple[int, Formula]:
    """The conditional of s in a kernel: the vertices that it is a function of, and its formula."""
    g = kernels.g
    if _hull(g, random) == random and not s & ~g.barren(random):
        given = g.blanket(s, random)
        return given, named(g, s, given, step=0)
    found = kernels.given_the_rest(q, s)
    return found.free, found.formula(g)


def named(g: Indexed, s: int, given: int, step: int | None = None) -> Function:
    """q(s | given), numbered if it is what a step of fixing leaves. Before the first, it is p."""
    symbols = Symbols(g.names)
    arguments = symbols.of(g.decode(s)), symbols.of(g.decode(given & ~s))
    if step == 0:
        return Probability(*arguments)
    return Kernel(*arguments, index=(Constant(str(step)),) if step else ())


def _hull(g: Indexed, s: int) -> int:
    """The districts of s among its ancestors, whose kernel needs no sum."""
    return g.district(s, g.ancestors(s))
