"""Products, ratios and sums of conditionals of p, which simplify as they are built.

Each rule is an identity for every positive p, so none needs the graph. Sets are ints.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from admg.bitsets import members, only
from admg.formula.symbols import symbols_of
from admg.formula.tree import Formula, Fraction, Probability, Product, Sum, Variable
from admg.indexed import Indexed
from admg.limits import check_limit

MAX_WRITTEN = 10_000


class Conditional(NamedTuple):
    """p(of | given)."""

    of: int
    given: int

    @property
    def length(self) -> int:
        return 1

    @property
    def free(self) -> int:
        return self.of | self.given


@dataclass(frozen=True)
class Total:
    """Σ_over body."""

    over: int
    body: Expression

    @property
    def free(self) -> int:
        return self.body.free & ~self.over

    @property
    def length(self) -> int:
        return self.body.length


Atom = Conditional | Total
Power = tuple[Atom, int]
Marks = Mapping[str, str]
"""The primes on each vertex that is in use."""


@dataclass(frozen=True)
class Expression:
    """A product of atoms, each to a whole power. Each of its conditionals is of one vertex."""

    powers: frozenset[Power] = frozenset()

    @classmethod
    def of(cls, powers: Iterable[Power]) -> Expression:
        combined: dict[Atom, int] = {}
        for atom, n in powers:
            combined[atom] = combined.get(atom, 0) + n
        return cls(frozenset(power for power in combined.items() if power[1]))

    @cached_property
    def free(self) -> int:
        """The vertices that it is written as a function of."""
        return reduce(or_, (atom.free for atom, _ in self.powers), 0)

    @cached_property
    def mentioned(self) -> int:
        """Those, and the vertices that it sums over."""
        sums = (atom.body.mentioned for atom, _ in self.powers if isinstance(atom, Total))
        return reduce(or_, sums, self.free)

    @cached_property
    def length(self) -> int:
        """The number of conditionals, once it is written out."""
        return sum(atom.length * abs(n) for atom, n in self.powers)

    def __mul__(self, other: Expression) -> Expression:
        return Expression.of([*self.powers, *other.powers])

    def __truediv__(self, other: Expression) -> Expression:
        return Expression.of([*self.powers, *((atom, -n) for atom, n in other.powers)])

    def mentioning(self, s: int) -> Expression:
        return Expression(frozenset(power for power in self.powers if power[0].free & s))

    def in_order(self) -> list[Power]:
        """As a factorization is written: from the last vertex, and then the sums."""

        def place(power: Power) -> tuple[int, ...]:
            atom = power[0]
            if isinstance(atom, Conditional):
                return 0, -atom.of, atom.given
            return 1, -atom.free, atom.over, atom.length

        return sorted(self.powers, key=place)

    def formula(self, g: Indexed) -> Formula:
        """Write it out. A summed vertex that is also in use outside its sum gets a prime."""
        check_limit(self.length, MAX_WRITTEN, "factors in the formula")
        symbols = symbols_of(g.names)

        def variables(s: int, marks: Marks) -> tuple[Variable, ...]:
            plain = symbols.of(g.decode(s))
            return tuple([replace(x, mark=m) if (m := marks[x.vertex]) else x for x in plain])

        def factor(atom: Atom, marks: Marks) -> Formula:
            if isinstance(atom, Conditional):
                return Probability(variables(atom.of, marks), variables(atom.given, marks))
            bound = {v: marks[v] + "′" if v in marks else "" for v in g.decode(atom.over)}
            return Sum(variables(atom.over, bound), written(atom.body, {**marks, **bound}))

        def written(q: Expression, marks: Marks) -> Formula:
            sides = []
            for sign in (1, -1):
                atoms = [atom for atom, n in q.in_order() for _ in range(sign * n)]
                factors = [factor(atom, marks) for atom in (atoms if q is self else _merged(atoms))]
                sides.append(factors[0] if len(factors) == 1 else Product(tuple(factors)))
            return Fraction(*sides) if atoms else sides[0]

        return written(self, dict.fromkeys(g.decode(self.free), ""))


def summed(q: Expression, over: int) -> Expression:
    """The sum of a kernel over some of its random vertices."""
    for v in sorted(members(over), reverse=True):
        inside = q.mentioning(only(v))
        q = q / inside * total(only(v), inside)
    return q


def total(over: int, body: Expression) -> Expression:
    """A sum, joined with those inside it, less what the chain rule sums, and split into parts."""
    for atom, n in body.in_order():
        if isinstance(atom, Total) and n == 1 and not atom.over & body.free:
            over |= atom.over
            body = body / _alone(atom) * atom.body
    while v := _chain_start(over, body):
        over &= ~v
        chain = body.mentioning(v)
        shorter = (Conditional(link.of, link.given & ~v) for link in _links(chain)[1:])
        body = body / chain * Expression.of((link, 1) for link in shorter)
    while pair := _to_reverse(over, body):
        bound, free = pair
        turned = Conditional(free.of, bound.given), Conditional(bound.of, bound.given | free.of)
        body *= Expression.of([*((link, -1) for link in pair), *((link, 1) for link in turned)])
    for u in members(over):
        linked, grown = 0, only(u) & body.free
        while grown != linked:
            linked, inside = grown, body.mentioning(grown)
            grown = inside.free & over
        if linked:
            body = body / inside * _alone(Total(linked, inside))
    return body


def _chain_start(over: int, q: Expression) -> int:
    """The first v that is only in p(v | C) p(a | v, C) p(b | a, v, C) …: in one conditional."""
    for atom, n in q.powers:
        if n != 1 or isinstance(atom, Total):
            over &= ~atom.free
    links = [(link.free, link) for link in _links(q)]
    for v in map(only, members(over)):
        chain = [link for free, link in links if free & v]
        if chain[0].of == v and all(b.given == a.free for a, b in pairwise(chain)):
            return v
    return 0


def _to_reverse(over: int, q: Expression) -> tuple[Conditional, Conditional] | None:
    """p(v | C) p(a | v, C) with just v summed. As p(a | C) p(v | a, C), it lets a factor out."""
    links = _links(q)
    kept = {link.given: link for link in reversed(links) if not link.of & over}
    for first in links:
        if first.of & over and (second := kept.get(first.free)):
            return first, second
    return None


def _links(q: Expression) -> list[Conditional]:
    """The conditionals that are plain factors, from the one that is given least."""
    plain = (atom for atom, n in q.powers if isinstance(atom, Conditional) and n == 1)
    return sorted(plain, key=lambda link: (link.given, link.of))


def conditional(v: int, given: int) -> Expression:
    return _alone(Conditional(only(v), given))


def _alone(atom: Atom) -> Expression:
    return Expression(frozenset({(atom, 1)}))


def _merged(atoms: list[Atom]) -> list[Atom]:
    """Write p(b | a, C) p(a | C) as p(a, b | C)."""
    merged: list[Atom] = []
    for atom in atoms:
        match merged[-1:], atom:
            case [Conditional(of, given)], Conditional() as earlier if given == earlier.free:
                merged[-1] = Conditional(of | earlier.of, earlier.given)
            case _:
                merged.append(atom)
    return merged
