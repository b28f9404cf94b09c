from itertools import combinations

from hypothesis import given

import admg
import literal
from graphs import graphs_with_sets


@given(graphs_with_sets(1, most=7, summary=True))
def test_separations_are_those_given_the_selected(case):
    g, selected = case
    conditioned = admg.condition_on(g, selected)
    assert set(conditioned.vertices) == set(g.vertices) - selected
    for a, b in combinations(conditioned.vertices, 2):
        answers = [
            (admg.is_m_separated(conditioned, a, b, c), admg.is_m_separated(g, a, b, c | selected))
            for c in literal.subsets(set(conditioned.vertices) - {a, b})
        ]
        assert all(ours == theirs for ours, theirs in answers)
        assert len(conditioned.edges_between(a, b)) == (not any(ours for ours, _ in answers))


@given(graphs_with_sets(2, most=6))
def test_edges_are_those_of_richardson_and_spirtes(case):
    g, hidden, selected = case
    observed = admg.Diagram(g, hidden=hidden, selected=selected).observed
    expected = set()
    for a, b in combinations(observed.vertices, 2):
        if not literal.m_separated(g, {a}, {b}, literal.an(g, {a, b} | selected) - {a, b} - hidden):
            at_a, at_b = (u not in literal.an(g, {v} | selected) for u, v in ((a, b), (b, a)))
            expected |= {(a, at_a, at_b, b), (b, at_b, at_a, a)}
    assert set(literal.steps(observed)) == expected


def test_selection_can_leave_an_arrow_where_there_is_no_effect():
    g = admg.parse("x -> S; u -> S; u -> y")
    diagram = admg.Diagram(g, hidden=frozenset("u"), selected=frozenset("S"))
    assert diagram.observed == admg.parse("x -> y")
