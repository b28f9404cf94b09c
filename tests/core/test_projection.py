from itertools import combinations

from hypothesis import given

import admg
import literal
from graphs import graphs_with_sets


def test_hidden_mediator():
    assert admg.latent_projection(admg.parse("a->L->b L->c"), "L") == admg.parse("a->b a->c b<->c")


@given(graphs_with_sets(1))
def test_projection_keeps_exactly_the_separations_of_the_observed(case):
    g, hidden = case
    projected = admg.latent_projection(g, hidden)
    assert set(projected.vertices) == set(g.vertices) - hidden
    for a, b in combinations(projected.vertices, 2):
        for c in literal.subsets(set(projected.vertices) - {a, b}):
            assert admg.is_m_separated(projected, a, b, c) == admg.is_m_separated(g, a, b, c)


@given(graphs_with_sets(1, most=6))
def test_edges_are_the_hidden_paths_without_colliders(case):
    g, hidden = case
    projected = admg.latent_projection(g, hidden)
    expected = {
        (path[0][0], path[0][1], path[-1][2], path[-1][3])
        for path in literal.paths(g, set(projected.vertices), set(projected.vertices))
        if all(v in hidden and not collider for v, collider in literal.inner(path))
    }
    assert set(literal.steps(projected)) == expected
    for edge in projected.edges:
        path = admg.path_behind(g, hidden, edge)
        assert (path.vertices[0], path.vertices[-1]) == edge.ends
        assert set(path.inner) <= hidden and not path.colliders
        assert all(step in g for step in path.edges)
        marks = (
            path.edges[0].has_arrowhead_at(edge.source),
            path.edges[-1].has_arrowhead_at(edge.target),
        )
        assert marks == edge.kind.arrowheads
