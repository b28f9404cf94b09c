"""The papers' graphs, and random ones."""

from itertools import combinations

from hypothesis import strategies as st

import admg

FIGURE_1A = admg.parse("1->2 2->4 2<->3 3<->4")
FIGURE_2A = admg.parse("1->3 2->4 1<->4 2<->3")
FIGURE_2B = admg.parse("1->3 2->4 0<->1 0<->2 1<->4 2<->3")
SBT_2A = admg.parse("1->3 4->2 1<->2 3<->4")
SBT_3A = admg.parse("2->1 5->3 4->2 1<->3 2<->3 3<->4 4<->5")
VERMA = admg.parse("1->2 2->3 3->4 2<->4")
INSTRUMENT = admg.parse("z->x x->y x<->y")


def sets(text):
    """Sets of one-letter names: "34 2" is {{3, 4}, {2}}."""
    return {frozenset(word) for word in text.split()}


@st.composite
def graphs(draw, least=1, most=7, levels=False, summary=False):
    random = draw(st.randoms(use_true_random=True))
    names = random.sample("abcdefghijkl", random.randint(least, most))
    graph = random_graph(random, names, summary)
    counts = {name: random.randint(2, 4) for name in names} if levels else None
    return admg.Graph(graph.vertices, edges=graph.edges, levels=counts)


def random_graph(random, names, summary=False):
    """The names come in a topological order. In a summary graph, a few have no arrowhead."""
    directed, bidirected = (random.choice([0, 0.2, 0.3, 0.5, 0.7]) for _ in range(2))
    plain = set(names[: random.randint(0, len(names))] if summary else ())
    pairs = list(combinations(names, 2))
    return admg.Graph(
        sorted(names),
        [(a, b) for a, b in pairs if b not in plain and random.random() < directed],
        [(a, b) for a, b in pairs if a not in plain and random.random() < bidirected],
        [(a, b) for a, b in pairs if b in plain and random.random() < 0.6],
    )


@st.composite
def graphs_with_sets(draw, count, nonempty=0, most=7, summary=False):
    """A graph and some disjoint sets of its vertices, of which the first few are not empty."""
    graph = draw(graphs(max(nonempty, 1), most, summary=summary))
    random = draw(st.randoms(use_true_random=True))
    names = random.sample(graph.vertices, len(graph.vertices))
    weights = [1 if i < nonempty else 3 for i in range(count)] + [6 if nonempty else 2]
    owners = [*range(nonempty), *random.choices(range(count + 1), weights, k=len(names) - nonempty)]
    return graph, *(
        frozenset(name for name, owner in zip(names, owners, strict=True) if owner == i)
        for i in range(count)
    )
