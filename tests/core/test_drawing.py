from itertools import combinations, product

import numpy as np
from hypothesis import given, settings

import admg
from admg.layout.notes import note_places
from admg.layout.placement import in_pixels, placed
from admg.layout.routing import routes
from admg.layout.shapes import RADIUS, gap, stretch
from graphs import graphs


def overlapping(diagram):
    at = diagram.positions
    return [
        (u, v) for u, v in combinations(at, 2) if gap(at[u] - at[v], stretch(u) + stretch(v)) < 10
    ]


@settings(max_examples=60)
@given(graphs(most=12))
def test_layout_is_layered_and_nothing_overlaps(g):
    diagram = placed(admg.Diagram(g))
    steps = [diagram.positions[b] - diagram.positions[a] for a, b in g.directed]
    assert all(step.imag > 0 for step in steps) or all(step.real > 0 for step in steps)
    assert set(diagram.positions) == set(g.vertices) and not overlapping(diagram)


def test_new_vertices_leave_the_others_where_they_are():
    text = 'a [pos="0,0"] b [pos="0,150"] c [pos="150,150"] a -> {b c "a long name" e}'
    diagram = placed(admg.parse_diagram(text))
    assert [diagram.positions[v] for v in "abc"] == [0, 150j, 150 + 150j]
    assert not overlapping(diagram)


def test_drawing_in_small_units_is_enlarged_and_ours_is_not():
    text = '"a very long name" [pos="0,0"] "another long name" [pos="0.1,0"] c [pos="0,0.1"]'
    enlarged = in_pixels(admg.parse_diagram(text))
    assert not overlapping(enlarged) and in_pixels(enlarged) == enlarged


def test_edges_clear_the_vertices_in_their_way():
    places = " ".join(f'{v} [pos="{160 * i},0"]' for i, v in enumerate("abcde"))
    diagram = admg.parse_diagram(places + " a -> {c e}; a <-> {c d}; b -> e")
    t = np.linspace(0, 1, 100)
    for edge, route in routes(diagram).items():
        a, b = (diagram.positions[end] for end in edge.ends)
        curve = (1 - t) ** 2 * a + 2 * t * (1 - t) * (a + route.bend * (b - a)) + t**2 * b
        others = [p for v, p in diagram.positions.items() if v not in edge.ends]
        assert min(abs(curve - p).min() for p in others) > RADIUS + 8


def test_notes_keep_clear_of_vertices_and_of_each_other():
    at = {"a": 0j, "b": 110 + 0j, "c": 220 + 0j, "d": 110 - 70j}
    places = note_places(at, [], [(v, "collider, not in an(C)") for v in "abc"])
    half = 75  # of that text in TeX's script size, in pixels
    for p, q in combinations(places, 2):
        assert abs((p - q).real) >= 2 * half or abs((p - q).imag) >= 16
    for p, q in product(places, at.values()):
        assert abs((p - q).real) >= half + 28 or abs((p - q).imag) >= 8 + 28
