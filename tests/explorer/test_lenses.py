import re

import pytest
from hypothesis import given, settings

import admg
import literal
from admg_explorer.jobs.cache import JobCache
from admg_explorer.lenses.context import LensContext
from admg_explorer.lenses.table import LENSES
from admg_explorer.report.blocks import Hasse, Paragraph, Span
from admg_explorer.report.phrases import text
from admg_explorer.session.gallery import examples
from admg_explorer.session.options import EXAMPLE
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.teaching.glossary import GLOSSARY
from admg_explorer.session.teaching.tour import TOUR
from admg_explorer.state.document import Document
from admg_explorer.state.query import A, B, C, H, Query, W
from graphs import FIGURE_1A, graphs_with_sets
from shapes import complete_bidirected


def look(lens, graph, query):
    diagram = admg.Diagram(graph, {v: 200 * i for i, v in enumerate(graph.vertices)})
    return LENSES[lens].report(LensContext(Document(diagram), query, JobCache()))


def marked(report, role):
    return {mark.vertices for mark in report.highlight.marks if mark.role == role}


def verdicts(report):
    styles = (block.style for block in report.blocks if isinstance(block, Paragraph))
    return [style for style in styles if style in ("yes", "no", "never")]


@settings(max_examples=100)
@given(graphs_with_sets(3, nonempty=2, most=6))
def test_lenses_show_what_the_definitions_say(case):
    g, a, b, c = case
    w = a | c
    query = Query({W: w, H: w, A: a, B: b, C: c})
    report = {name: look(name, g, query) for name in LENSES}
    ancestors = literal.an(g, w)
    assert marked(report["districts"], "district") == {
        literal.dis(g, {v}, ancestors) for v in ancestors
    }
    assert verdicts(report["heads"]) == ["yes" if w in literal.heads(g) else "no"]
    assert marked(report["partition"], "head") == set().union(*literal.rounds(g, w))
    expected = ["yes" if literal.m_separated(g, a, b, c) else "no"]
    assert verdicts(report["separation"]) == expected + ["never"] * (
        not literal.separators(g, a, b)
    )
    assert set(
        re.findall(r'"term":"([^"]+)"', to_json([r.blocks for r in report.values()]))
    ) <= set(GLOSSARY)


def test_hasse_diagram_has_the_covers_of_example_4_10():
    hasse = look("partition", FIGURE_1A, Query()).blocks[-1]
    names = [re.sub(r"\D", "", node.text[0]) for row in hasse.rows for node in row]
    covers = {f"{names[lower]}<{names[upper]}" for upper, lower in hasse.covers}
    assert covers == {"1<2", "2<23", "23<34", "2<4", "4<34", "3<23"}


def test_hasse_diagram_is_capped():
    blocks = look("partition", complete_bidirected(12), Query()).blocks
    assert isinstance(blocks[-1], Hasse) and sum(map(len, blocks[-1].rows)) == 1


def test_separation_clicks_fill_a_then_b_then_c(session):
    me = session("p -> q -> r -> s")
    me.send("act", action="separation")
    for vertex in "psqrq":
        me.send("pick", vertex=vertex)
    query = me.store.query
    assert (query[A], query[B], query[C]) == ({"p"}, {"s"}, {"r"})
    me.send("ask", changes={"slot": "a"})
    me.send("pick", vertex="r")
    assert (me.store.query[A], me.store.query[C]) == ({"p", "r"}, set())


def test_names_are_never_read_as_a_template():
    assert text("*W* has {}", "*x* [a|b] {}") == [Span("W", "math"), " has ", "*x* [a|b] {}"]


@pytest.mark.parametrize("key", examples())
def test_example_opens_with_a_note_that_goes_when_the_graph_changes(session, key):
    me = session()
    me.send("example", key=key)
    assert (
        len(
            re.findall(
                r"\.( |$)",
                "".join(part for part in me.scene["card"]["answer"] if isinstance(part, str)),
            )
        )
        == 2
    )
    assert me.store.query != Query({EXAMPLE: key})
    me.send("add", at=(900, 900))
    assert me.scene["card"] is None


def test_examples_are_the_papers_graphs():
    counts = {key: admg.parameter_count(e.saved.diagram.graph) for key, e in examples().items()}
    known = {"figure-1a": 12, "figure-2a": 10, "figure-2b": 22, "sbt-2a": 10, "sbt-3a": 23}
    assert (
        counts.items() >= (known | {"verma": 13, "instrument": 7, "bidirected-cycle": 13}).items()
    )


def test_every_term_of_the_tour_is_defined():
    terms = {span.term for step in TOUR for span in text(step.text) if isinstance(span, Span)}
    assert terms - {""} <= set(GLOSSARY)


def test_tiny_probability_is_not_shown_as_zero(session):
    me = session("; ".join(f"v{i}" for i in range(20)))
    me.send("ask", changes={"lens": "parameters", "values": "uniform"})
    result = next(block for block in me.scene["blocks"] if block.get("style") == "result")
    assert result["text"][-1] == "9.54×10⁻⁷"  # 2⁻²⁰


def words(scene):
    """The findings as they read on the page."""

    def plain(spans):
        return "".join(span if isinstance(span, str) else span.get("text", "") for span in spans)

    return "\n".join(
        plain([*b.get("text", ()), " ", *b.get("detail", ())]) for b in scene["blocks"]
    )


def test_every_lens_speaks_of_the_selected_population(session):
    me = session("X -> S <- Y; Y -> Z")
    me.send("ask", changes={"a": ["X"], "b": ["Y"], "w": ["S"]})
    me.send("act", action="condition", vertices=["S"])
    assert "S [selected]" in me.store.document.text and me.scene["counts"]["value"] == "5"
    for lens in LENSES.keys() - {"mcdn", "fixing", "effect"}:
        me.send("act", action=lens)
        assert "In the population selected on {S}." in words(me.scene)
    me.send("act", action="separation")
    assert "Not m-separated" in words(me.scene)
    assert me.scene["picture"]["behind"] == [
        [["X", "--", "Y"], [["X", "->", "S"], ["Y", "->", "S"]]]
    ]
    me.send("act", action="conceal", vertices=["S"])
    assert (me.store.diagram.hidden, me.store.diagram.selected) == ({"S"}, set())


def test_blocked_paths_are_all_marked_and_a_short_list_says_that_it_is_short(session):
    def separated(n):
        me = session("; ".join(f"a -> m{i} -> b" for i in range(n)))
        given = [f"m{i}" for i in range(n)]
        me.send("ask", changes={"lens": "separation", "a": ["a"], "b": ["b"], "c": given})
        return me

    me = separated(6)
    assert "Every path" in words(me.scene) and words(me.scene).count("non-collider, in C") == 6
    me = separated(9)
    assert (
        "The 6 shortest of 9 paths" in words(me.scene) and len(me.scene["highlight"]["notes"]) == 9
    )
    me = separated(20)
    assert "The 4 shortest of more than 4 paths" in words(me.scene)
    me.send("ask", changes={"paths": True})
    assert "Every path" in words(me.scene) and len(me.scene["highlight"]["notes"]) == 20


@pytest.mark.parametrize(
    ("graph", "assumed"),
    [
        ("a -> b", "if all are binary"),
        ("a [levels=3] a -> b", "if the rest are binary"),
        ('a [levels=3] b [levels="no|yes"] a -> b', ""),
    ],
)
def test_count_says_which_levels_it_assumes(session, graph, assumed):
    assert session(graph).scene["counts"]["assumed"] == assumed


@pytest.mark.parametrize(
    ("graph", "second", "reason"), [("a <-> b", 0, "two different"), ("a -- b", 1, "a λ may")]
)
def test_region_that_cannot_be_drawn_says_why(session, graph, second, reason):
    me = session(graph)
    me.send("ask", changes={"lens": "parameters", "listing": "region", "second": second})
    assert me.scene and reason in me.session.builder.plots.region
