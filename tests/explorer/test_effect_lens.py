"""Causal effects on the page."""

import json
import re

import pytest

import admg
import literal_effects
from admg_explorer.session.teaching.glossary import GLOSSARY
from admg_explorer.state.query import X, Y, Z

FLAGGED = "dag { x [exposure] y [outcome] u [adjusted] h [latent, adjusted] x <- u -> y <- x; h }"


def viewing(session, text, view=""):
    me = session()
    me.send("visit", address=f"#g={text}&lens=effect&x=x&y=y&{view}")
    return me


def verdicts(me):
    styles = (block.get("style") for block in me.scene["blocks"])
    return [style for style in styles if style in ("yes", "no", "never")]


def rows(me):
    return [block for block in me.scene["blocks"] if block["type"] == "Row"]


def roles(me):
    diagram, query = me.store.diagram, me.store.query
    assert (query[X], query[Y]) == (diagram.exposures, diagram.outcomes)
    return ["".join(sorted(query[role])) for role in (X, Y, Z)]


@pytest.mark.parametrize("seed", range(40))
def test_lens_shows_what_the_definitions_say(session, seed):
    g, x, y, z = literal_effects.question(seed)
    me = session(admg.dumps(g))
    me.send("ask", changes={"lens": "effect", "x": x, "y": y, "z": z})
    assert verdicts(me)[1] == ("yes" if literal_effects.adjusts(g, x, y, z) else "no")
    assert bool(rows(me)) != ("never" in verdicts(me))
    for row in rows(me):
        me.send(**row["action"])
        assert literal_effects.adjusts(g, x, y, me.store.query[Z]) and verdicts(me)[1] == "yes"
    for listing in ("formula", "instruments", "data"):
        me.send("ask", changes={"listing": listing})
        assert set(re.findall(r'"term": "([^"]+)"', json.dumps(me.scene))) <= set(GLOSSARY)
    assert len(me.scene["formulas"]) == 1 + (verdicts(me)[0] == "yes")


def test_file_with_flags_opens_on_its_effect_and_saves_the_clicks(session):
    me = session().open("model.txt", FLAGGED)
    assert me.scene["lens"] == "effect" and roles(me) == ["x", "y", "u"]
    assert verdicts(me) == ["yes", "yes"]
    me.send("pick", vertex="u")
    assert verdicts(me) == ["yes", "no"]
    assert me.scene["highlight"]["edges"]["biasing"] == [["u", "->", "x"], ["u", "->", "y"]]
    assert admg.parse_diagram(me.scene["file"]).adjusted == {"h"}
    me.send("pick", vertex="y")
    me = me.reloaded()
    for expected in (["x", "y", ""], ["x", "y", "u"]):
        me.send("act", action="undo")
        assert roles(me) == expected


def test_flags_follow_typing_renaming_and_hiding(session):
    me = session()
    me.type("# mine\na -> b; a [exposure]")
    me.type("# mine\na -> b; a [exposure]; c")
    me.send("act", action="effect")
    me.send("pick", vertex="b")
    me.send("rename", vertex="b", to="d")
    assert roles(me) == ["a", "d", ""] and me.scene["text"].startswith("# mine")
    me.send("act", action="conceal", vertices=["d"])
    me.send("pick", vertex="c")
    me.send("act", action="conceal", vertices=["d"])
    assert roles(me) == ["a", "cd", ""]


def test_link_may_give_other_roles_than_its_graph(session):
    me = viewing(session, "y [exposure]; x [adjusted]; x -> y")
    assert roles(me) == ["x", "y", ""] and not me.store.refusal


def test_vertices_that_must_be_in_or_out_narrow_the_sets(session):
    me = viewing(session, "s->b b->x s->d d->y x->y")
    assert sorted(row["text"][0] for row in rows(me)[:3]) == ["{b}", "{d}", "{s}"]
    me.send("ask", changes={"slot": "out"})
    for vertex in "bd":
        me.send("pick", vertex=vertex)
    assert [row["text"] for row in rows(me)] == [["{s}"]]
    me.send("pick", vertex="s")
    assert verdicts(me)[-1] == "never"
    me.send("drop", vertex="s", key="out")
    assert roles(me) == ["x", "y", ""] and len(rows(me)) == 1


def test_hedge_is_drawn_and_one_click_removes_it(session):
    me = viewing(session, "z -> x -> y <-> x", "listing=formula")
    assert me.scene["highlight"]["edges"]["path"] == [["x", "->", "y"], ["x", "<->", "y"]]
    me.send(**rows(me)[1]["action"])
    assert verdicts(me) == ["yes"]


def test_derivation_is_stepped_through_in_the_fixing_lens(session):
    me = viewing(session, "x -> m -> y <-> x", "listing=formula")
    assert me.scene["formulas"][1]["latex"].endswith(r"\sum_{x'} p(y \mid m, x')\, p(x')")
    me.send(**rows(me)[-1]["action"])
    assert "step 1 of 2" in json.dumps(me.scene["blocks"])
    me.send("ask", changes={"undone": 0})
    assert me.scene["formulas"][1]["latex"].endswith(r"\sum_{x} p(y \mid m, x)\, p(x)")


def test_estimate_is_the_adjustment_formula_and_is_plotted(session):
    """By hand: p(y = 1 | do(x)) is (10/40 + 10/20) / 2 = 3/8, and (10/20 + 30/40) / 2 = 5/8."""
    counts = [30, 10, 10, 10, 10, 10, 10, 30]
    table = "u,x,y,count\n" + "".join(
        f"{i >> 2},{i >> 1 & 1},{i & 1},{n}\n" for i, n in enumerate(counts)
    )
    me = viewing(session, "x <- u -> y <- x", "listing=data").open("t.csv", table)
    assert [row["aside"] for row in rows(me)] == ["0.250", "1.667", "0.375", "0.625"]
    plotted = me.session.builder.plots
    assert [value for value, *_ in plotted.unadjusted] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("text", "table", "said"),
    [
        ("x <- z -> y <- x", "0,0,0 0,0,1 0,1,1 0,1,0 1,1,0 1,1,1", "never shows"),
        ("z -> x -> y <-> x", "0,0,0 0,0,1 1,0,0 1,1,1", "0.000 to 0.500"),
        ("z -> x -> y <-> x", "0,0,0 " * 9 + "1,0,1 " * 9 + "0,1,0 1,1,1", "refute"),
        ("z; x -> y <-> x", "0,0,0 0,0,1 1,0,0 1,1,1", "no instrument"),
    ],
)
def test_what_the_data_cannot_give_is_said(session, text, table, said):
    me = viewing(session, text, "listing=data")
    me.open("t.csv", "\n".join(["z,x,y", *table.split()]), role="data")
    assert said in json.dumps(me.scene["blocks"])


def test_roles_stay_with_their_graph_and_stand_once_in_a_file(session):
    me = session().open("model.txt", FLAGGED)
    me.send("pin")
    me.send("ask", changes={"x": ["u"], "z": []})
    me.send("adopt", which="pinned")
    assert roles(me) == ["x", "y", "u"] and me.store.document.pinned.exposures == {"u"}
    me.send("unpin")
    assert roles(session(me.scene["file"].replace("adjusted", "other"))) == ["x", "y", ""]
    assert roles(viewing(session, "u [adjusted]; x -> y", "z=")) == ["x", "y", ""]
    me.send("act", action="exercise")
    me.send(**next(row for row in rows(me) if row["text"] == ["Adjustment set"])["action"])
    assert roles(me) == ["x", "y", "u"]


def test_flags_clicked_while_a_brace_is_open_are_kept(session):
    me = session()
    me.type("x -> y")
    me.type("dag {\nx -> y")
    me.send("ask", changes={"lens": "effect", "x": ["x"], "y": ["y"]})
    me.type(me.scene["text"] + "\n}")
    assert roles(me) == ["x", "y", ""]


def test_covered_page_is_the_same_whether_or_not_the_effect_is_identified(session):
    one, other = (viewing(session, f"x -> m -> y; x <-> {v}", "hide=1").scene for v in "ym")
    assert all(one[part] == other[part] for part in ("blocks", "formulas", "highlight"))


def test_every_contrast_is_on_some_page(session):
    table = "x,y\n" + "".join(f"{x},0\n{x},1\n" for x in range(7))
    me, listed = viewing(session, "x -> y", "listing=data").open("t.csv", table, role="data"), []
    for page in range(3):
        me.send("ask", changes={"page": page})
        listed += [row["aside"] for row in rows(me)]
    assert listed == ["0.000"] * 6 + ["1.000"] * 6 + ["0.500"] * 7
