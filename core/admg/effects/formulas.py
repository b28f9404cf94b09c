"""The formula of an identified effect, in terms of p."""

from __future__ import annotations

from admg.bitsets import members, only, up_to
from admg.cancellation import Stop, poll
from admg.effects.question import Question
from admg.formula.symbols import symbols_of
from admg.formula.tree import Do, Formula, Fraction, Kernel, Probability, Product, Sum
from admg.indexed import Indexed
from admg.nested.expressions import Expression, conditional, total
from admg.nested.kernels import symbolic


def effect_symbol(g: Indexed, x: int, y: int, given: int) -> Probability:
    """p(y | do(x), given)."""
    symbols = symbols_of(g.names)
    exposures, outcomes, others = (symbols.of(g.decode(s)) for s in (x, y, given))
    return Probability(outcomes, (Do(exposures), *others))


def by_adjustment(g: Indexed, x: int, y: int, given: int, z: int) -> Formula:
    """Σ_z p(y | x, given, z) p(z | given)."""
    symbols = symbols_of(g.names)
    exposures, outcomes, others, adjusted = (symbols.of(g.decode(s)) for s in (x, y, given, z))
    within = Probability(outcomes, exposures + others + adjusted)
    return Sum(adjusted, Product((within, Probability(adjusted, others)))) if z else within


def by_districts(joint: Question, y: int) -> Formula:
    """Σ_{Y* ∖ Y} ∏ q_D, with each kernel only named, and normalized over y."""
    g = joint.g
    symbols = symbols_of(g.names)
    kernels = tuple(
        Kernel(symbols.of(g.decode(d)), symbols.of(g.decode(g.parents(d) & ~d)))
        for d in g.districts(joint.upstream)
    )
    body = Product(kernels[::-1]) if kernels[1:] else kernels[0]

    def summed(over: int) -> Formula:
        return Sum(symbols.of(g.decode(over)), body) if over else body

    rest = joint.upstream & ~joint.y
    return summed(rest) if y == joint.y else Fraction(summed(rest), summed(rest | y))


def by_kernels(joint: Question, y: int, stop: Stop) -> Expression:
    """The same, with each kernel in terms of p."""
    g, kernels = joint.g, symbolic(joint.g, stop)
    untouched = _untouched(joint)
    q = Expression.of(
        power
        for d in g.districts(joint.upstream & ~untouched)
        for factor in kernels.of(d).values()
        for power in factor.powers
    )
    needed = untouched & (q.free | joint.y)
    q *= _margin(g, needed)
    poll(stop)
    if over := (joint.upstream & ~untouched | needed) & ~joint.y:
        inside = q.mentioning(over)
        q = q / inside * total(over, inside)
    return q if y == joint.y else kernels.given_the_rest(q, y)


def _untouched(joint: Question) -> int:
    """The largest ancestral union of districts of Y*. Their kernels multiply to its margin in p."""
    g, touched, grown = joint.g, 0, joint.x
    while grown != touched:
        touched = grown
        grown = touched | g.district(g.descendants(touched) & joint.upstream, joint.upstream)
    return joint.upstream & ~touched


def _margin(g: Indexed, s: int) -> Expression:
    """p(s) by the chain rule, within each of the parts that the graph makes independent."""
    parts: dict[int, int] = {}  # each with its ancestors
    for v in members(s):
        part, above = only(v), g.an[v]
        near = above | g.siblings(above)
        for other in [other for other, theirs in parts.items() if theirs & near]:
            part, above = part | other, above | parts.pop(other)
        parts[part] = above
    links = (conditional(v, part & up_to(v) & ~only(v)) for part in parts for v in members(part))
    return Expression.of(power for link in links for power in link.powers)
