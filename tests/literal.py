"""The definitions of Evans and Richardson (2014), written out with no thought for speed.

These are the reference for the library. They read only a graph's vertices, edges and levels.
"""

from itertools import chain, combinations
from math import prod


def subsets(s):
    s = sorted(s)
    return map(frozenset, chain.from_iterable(combinations(s, n) for n in range(len(s) + 1)))


def closure(start, step):
    found = frozenset(start)
    while more := step(found) - found:
        found |= more
    return found


def pa(g, w):
    return frozenset(a for a, b in g.directed if b in w)


def ch(g, w):
    return frozenset(b for a, b in g.directed if a in w)


def sib(g, w):
    return frozenset(v for a, b in g.bidirected for u, v in ((a, b), (b, a)) if u in w)


def an(g, w):
    return closure(w, lambda s: pa(g, s))


def de(g, w):
    return closure(w, lambda s: ch(g, s))


def dis(g, w, within):
    return closure(w, lambda s: sib(g, s) & frozenset(within))


def barren(g, w):
    return frozenset(v for v in w if de(g, {v}) & w == {v})


def mb(g, v, a):
    """Definition 2.3."""
    return pa(g, dis(g, {v}, a)) | (dis(g, {v}, a) - {v})


def in_one_district(g, s):
    return any(s <= dis(g, {v}, an(g, s)) for v in s)


def heads(g):
    """Definition 4.2."""
    return {h for h in subsets(g.vertices) if barren(g, h) == h and in_one_district(g, h)}


def tail(g, h):
    """Definition 4.4."""
    d = dis(g, h, an(g, h))
    return (d - h) | pa(g, d)


def precedes(g, h1, h2):
    """Definition 4.7."""
    return h1 != h2 and h1 <= an(g, h2)


def precedes_star(g, h1, h2):
    return precedes(g, h1, h2) and in_one_district(g, h1 | h2)


def rounds(g, w, order=precedes):
    """Section 3: Φ(W), Φ(ψ(W)), and so on."""
    found, every = [], heads(g)
    while w:
        inside = [h for h in every if h <= w]
        found.append({h for h in inside if not any(order(g, h, other) for other in inside)})
        w = w.difference(*found[-1])
    return found


def parameter_count(g):
    """Theorem 6.5, for any numbers of levels."""
    k = g.levels
    return sum(prod(k[v] - 1 for v in h) * prod(k[t] for t in tail(g, h)) for h in heads(g))


def steps(g):
    """Each way to walk an edge: (from, arrowhead there, arrowhead at the other end, to)."""
    for a, b in g.directed:
        yield from [(a, False, True, b), (b, True, False, a)]
    for a, b in g.bidirected:
        yield from [(a, True, True, b), (b, True, True, a)]
    for a, b in g.undirected:
        yield from [(a, False, False, b), (b, False, False, a)]


def paths(g, a, b):
    """Every path from a vertex of A to a vertex of B, as a tuple of steps."""
    every = list(steps(g))
    stack = [(step,) for step in every if step[0] in a]
    while stack:
        path = stack.pop()
        if path[-1][3] in b:
            yield path
        visited = {step[0] for step in path}
        stack += [(*path, s) for s in every if s[0] == path[-1][3] and s[3] not in visited]


def inner(path):
    """Each non-endpoint, and whether it is a collider."""
    return [(after[0], before[2] and after[1]) for before, after in zip(path, path[1:])]  # noqa: B905, RUF007


def blockers(g, path, c):
    """Definition 2.1."""
    return {v for v, collider in inner(path) if (v not in an(g, c) if collider else v in c)}


def m_separated(g, a, b, c):
    return all(blockers(g, path, c) for path in paths(g, a, b))


def separators(g, a, b, include=frozenset(), exclude=frozenset()):
    every = list(paths(g, a, b))
    return {
        c | include
        for c in subsets(set(g.vertices) - a - b - include - exclude)
        if all(blockers(g, path, c | include) for path in every)
    }


def ordered_local_markov(g, order):
    """Every statement (v, independent of, given) of the ordered local Markov property."""
    return {
        (v, a - mb(g, v, a) - {v}, mb(g, v, a))
        for i, v in enumerate(order)
        for a in subsets(order[: i + 1])
        if v in a and an(g, a) == a
    }
