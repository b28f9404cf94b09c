"""The definitions of the nested Markov model, written out with no thought for speed.

Richardson, Evans, Robins and Shpitser (2023), and Evans and Richardson (2019). A conditional graph
is a graph with the set of its vertices that are still random.
"""

from functools import lru_cache
from itertools import combinations
from math import prod
from random import Random
from types import SimpleNamespace

import admg
from literal import ch, de, dis, pa


def left_by(g, random):
    """Fixing removes each edge that has an arrowhead at the vertex."""
    return SimpleNamespace(
        vertices=g.vertices,
        directed=[(a, b) for a, b in g.directed if b in random],
        bidirected=[pair for pair in g.bidirected if random.issuperset(pair)],
        undirected=[],
    )


def fixable(g, random):
    left = left_by(g, random)
    return {v for v in random if de(left, {v}) & dis(left, {v}, random) == {v}}


@lru_cache(maxsize=4)
def reachable(g):
    found, level = set(), {frozenset(g.vertices)}
    while level:
        found |= level
        level = {random - {v} for random in level for v in fixable(g, random)}
    return found


def closure(g, s):
    return frozenset.intersection(*(r for r in reachable(g) if s <= r))


def intrinsic(g):
    return {dis(left_by(g, r), {v}, r) for r in reachable(g) for v in r}


@lru_cache(maxsize=4)
def heads(g):
    """Each recursive head, with its intrinsic set."""
    return {frozenset(v for v in s if not ch(g, {v}) & s): s for s in intrinsic(g)}


def rounds(g, w):
    found, sets = [], heads(g)
    while w:
        inside = [h for h in sets if h <= w]
        found.append({h for h in inside if not any(sets[h] < sets[other] for other in inside)})
        w = w.difference(*found[-1])
    return found


def parameter_count(g):
    k = g.levels
    return sum(
        prod(k[v] - 1 for v in h) * prod(k[t] for t in pa(g, s)) for h, s in heads(g).items()
    )


def conditional(g, table, of, given, random):
    """q(of | given) in a kernel, which is a table with an axis for each vertex."""

    def summed(values, over):
        return values.sum(tuple(map(g.vertices.index, over)), keepdims=True)

    margin = summed(table, random - of - given)
    return margin / summed(margin, of)


def kernel(g, joint, sequence):
    """Fixing v divides the kernel by q(v | mb(v))."""
    random = frozenset(g.vertices)
    for v in sequence:
        assert v in fixable(g, random)
        district = dis(left_by(g, random), {v}, random)
        joint = joint / conditional(g, joint, {v}, (district | pa(g, district)) - {v}, random)
        random -= {v}
    return joint


def tangled(seed, n, levels=(2,), verma=False):
    """A seeded graph with arrows inside and through its districts, if asked with a constraint."""
    random = Random(seed)
    while True:
        names = random.sample("abcdefghijkl", n)
        pairs = list(combinations(names, 2))
        chances = random.uniform(0.2, 0.6), random.uniform(0.15, 0.5)
        edges = ([pair for pair in pairs if random.random() < chance] for chance in chances)
        g = admg.Graph(sorted(names), *edges, levels={v: random.choice(levels) for v in names})
        if not verma or admg.parameter_count(g) > admg.parameter_count(g, model="nested"):
            return g
