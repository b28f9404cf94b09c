"""Distributions and formulas from the papers' definitions, cell by cell, for `admg.discrete`."""

from itertools import product
from math import prod

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import admg
import literal
from graphs import graphs


@st.composite
def small_graphs(draw, least=1, most=5, summary=False):
    """Mostly binary, so that the joint table stays small."""
    g = draw(graphs(least, most, summary=summary))
    random = draw(st.randoms(use_true_random=True))
    levels = {v: random.choice([2, 2, 2, 3]) for v in g.vertices}
    return admg.Graph(g.vertices, edges=g.edges, levels=levels)


def cells(g):
    for state in product(*map(range, g.levels.values())):
        yield dict(zip(g.vertices, state, strict=True))


def latent_joint(g, seed=0):
    """The margin of a random DAG model with a hidden parent for each bidirected edge."""
    random = np.random.default_rng(seed)
    axis = {item: i for i, item in enumerate((*g.vertices, *g.bidirected))}
    size = dict(g.levels) | dict.fromkeys(g.bidirected, 2)
    lined = {v for pair in g.undirected for v in pair}
    operands = []
    for pair in g.undirected:
        operands += [random.uniform(0.2, 1, [size[v] for v in pair]), [axis[v] for v in pair]]
    for v in axis:
        if v not in lined:
            above = [*sorted(literal.pa(g, {v})), *(pair for pair in g.bidirected if v in pair)]
            table = random.dirichlet(np.full(size[v], 1.5), [size[u] for u in above])
            operands += [table, [axis[u] for u in (*above, v)]]
    joint = np.einsum(*operands, list(range(len(g.vertices))), optimize="greedy")
    return joint / joint.sum()


def probability(g, joint, event, given=None):
    def mass(values):
        return joint[tuple(values.get(v, slice(None)) for v in g.vertices)].sum()

    return mass(event | (given or {})) / mass(given or {})


def dependence(g, joint, a, b, c):
    """The largest |p(a, b | c) − p(a | c) p(b | c)|."""

    def margin(keep):
        return joint.sum(tuple(i for i, v in enumerate(g.vertices) if v not in keep), keepdims=True)

    given = margin(c)
    return abs(margin({*a, *b, *c}) / given - margin({*a, *c}) * margin({*b, *c}) / given**2).max()


def mobius_joint(g, q):
    """Theorem 5.1 and section 7.1. `q` maps (head with its levels, tail with its) to a value."""
    tails = {h: literal.tail(g, h) for h in literal.heads(g)}
    partitions = {c: set().union(*literal.rounds(g, c)) for c in literal.subsets(g.vertices)}

    def cell(x):
        below_last = {v for v in x if x[v] < g.levels[v] - 1}
        for c, heads in partitions.items():
            if below_last <= c:
                rest = sorted(c - below_last)
                for state in product(*(range(g.levels[v] - 1) for v in rest)):
                    y = x | dict(zip(rest, state, strict=True))
                    yield (-1) ** len(rest) * prod(
                        q[frozenset((v, y[v]) for v in h), frozenset((v, x[v]) for v in tails[h])]
                        for h in heads
                    )

    return np.reshape([sum(cell(x)) for x in cells(g)], tuple(g.levels.values()))


def count_frame(g, counts):
    return pd.DataFrame(list(cells(g))).assign(count=np.ravel(counts))


def differences(function, point, step=1e-6):
    """A Jacobian by central differences."""
    shifts = step * np.eye(len(point))
    return np.array([np.ravel(function(point + h) - function(point - h)) for h in shifts]).T / (
        2 * step
    )


def chain(n):
    return admg.parse(" <-> ".join(f"v{i}" for i in range(n)))
