"""The definitions behind causal effects, written out with no thought for speed."""

from random import Random
from types import SimpleNamespace

import numpy as np

import admg
from literal import an, blockers, closure, de, dis, m_separated, paths
from literal_nested import tangled


def question(seed, most=6, single=False, levels=(2,)):
    """A seeded graph with X, Y and a third set. Most often Y comes after X."""
    random = Random(seed)
    g = tangled(seed, random.randint(3, most), levels)
    kept = random.choice([0.3, 0.6, 1])
    confounded = [pair for pair in g.bidirected if random.random() < kept]
    g = admg.Graph(g.vertices, g.directed, confounded, levels=g.levels)
    sizes = (1, 1) if single else random.choice([(1, 1), (1, 1), (2, 1), (1, 2)])
    names = random.sample(g.vertices, sum(sizes))
    if random.random() < 0.85:
        names.sort(key=admg.topological_order(g).index)
    third = {v for v in g.vertices if v not in names and random.random() < 0.35}
    return g, frozenset(names[: sizes[0]]), frozenset(names[sizes[0] :]), frozenset(third)


def without(g, arrows=(), into=()):
    return SimpleNamespace(
        vertices=g.vertices,
        directed=[(a, b) for a, b in g.directed if (a, b) not in arrows and b not in into],
        bidirected=[pair for pair in g.bidirected if set(pair).isdisjoint(into)],
        undirected=[],
    )


def proper_paths(g, x, y):
    return [path for path in paths(g, x, y) if not any(step[3] in x for step in path)]


def is_causal(path):
    return all(step[1:3] == (False, True) for step in path)


def edges_of(found):
    return {
        admg.Edge.of(a, admg.Kind.BIDIRECTED, b)
        if at_a and at_b
        else admg.Edge(b, admg.Kind.DIRECTED, a)
        if at_a
        else admg.Edge(a, admg.Kind.DIRECTED, b)
        for path in found
        for a, at_a, at_b, b in path
    }


def carriers(g, x, y):
    return {step[3] for path in proper_paths(g, x, y) if is_causal(path) for step in path}


def adjusts(g, x, y, z):
    """The adjustment criterion of Shpitser, VanderWeele and Robins (2010)."""
    biasing = (path for path in proper_paths(g, x, y) if not is_causal(path))
    forbidden = de(without(g, into=x), carriers(g, x, y))
    return not z & forbidden and all(blockers(g, path, z) for path in biasing)


def adjusts_directly(g, x, y, z):
    return not z & de(g, y) and m_separated(without(g, [(*x, *y)]), x, y, z)


def is_instrument(g, x, y, z, w):
    m = carriers(g, x, y)
    cut = without(g, [(*x, v) for v in m])
    return not (z | w) & de(g, m) and m_separated(cut, z, y, w) and not m_separated(g, z, x, w)


def is_hedge(g, x, y, hedge):
    """Shpitser and Pearl (2006): two C-forests with the same roots, only one of which meets X."""
    drawn = admg.Graph(hedge.vertices, edges=hedge.edges)

    def is_forest(vertices):
        part = drawn.subgraph(vertices)
        parents = [a for a, _ in part.directed]
        return (
            dis(part, {min(vertices)}, vertices) == vertices
            and len(parents) == len(set(parents))
            and vertices - set(parents) == hedge.roots
        )

    return (
        all(edge in g for edge in hedge.edges)
        and hedge.district < hedge.vertices
        and is_forest(hedge.vertices)
        and is_forest(hedge.district)
        and hedge.vertices & x
        and not hedge.district & x
        and hedge.roots <= an(without(g, into=x), y)
    )


def moved_by_rule_2(g, x, y, given):
    def movable(done):
        return {
            z
            for z in given - done
            if m_separated(
                without(g, [pair for pair in g.directed if pair[0] == z], into=x | done),
                {z},
                y,
                x | given - {z},
            )
        }

    return closure((), movable)


class HiddenModel:
    """A seeded DAG model with a hidden parent for each ↔."""

    def __init__(self, g, seed):
        random = np.random.default_rng(seed)
        self.g, self.tables = g, {}
        axis = {item: i for i, item in enumerate((*g.vertices, *g.bidirected))}
        size = dict(g.levels) | dict.fromkeys(g.bidirected, 2)
        for v in axis:
            above = [a for a, b in g.directed if b == v] + [p for p in g.bidirected if v in p]
            table = random.dirichlet(np.ones(size[v]), [size[u] for u in above])
            self.tables[v] = 0.1 / size[v] + 0.9 * table, [axis[u] for u in (*above, v)]

    def joint(self, do=()):
        """The truncated factorization: an axis for each vertex, whether it is set or not."""
        operands = [
            part
            for v, (table, axes) in self.tables.items()
            for part in (np.ones_like(table) if v in set(do) else table, axes)
        ]
        return np.einsum(*operands, list(range(len(self.g.vertices))), optimize="greedy")

    def effect(self, x, y, given=()):
        """p(y | do(x), given), flat, with y changing fastest."""
        order = [self.g.vertices.index(v) for s in (x, given, y) for v in sorted(s)]
        table = np.einsum(self.joint(x), range(len(self.g.vertices)), order)
        return (table / table.sum(tuple(range(-len(y), 0)), keepdims=True)).ravel()
