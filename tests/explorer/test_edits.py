import re
from itertools import pairwise

import pytest

import admg
from admg.layout.shapes import gap, stretch
from admg_explorer.session.actions import GROUPS
from admg_explorer.state.naming import next_name
from admg_explorer.state.query import LENS, W
from shapes import complete_bidirected

PLACED = 'a [pos="0,0"] b [pos="200,0"] c [pos="400,0"] '


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("", "1"),
        ("0 1 2", "3"),
        ("X1 X3 X2", "X4"),
        ("x_9", "x_10"),
        ("v01 v02", "v03"),
        ("a b c", "d"),
        ("X Y Z", "W"),
        ("age sex HbA1", "1"),
        ("age 1", "2"),
    ],
)
def test_new_names_continue_the_series(names, expected):
    assert next_name(admg.Graph(names.split())) == expected


def test_drag_that_outruns_the_scene_finds_the_vertex(session):
    me = session()
    me.send("connect", source=(0, 0), kind="->", target=(200, 0))
    me.send("connect", source=(203, 4), kind="<->", target=(400, 0))
    assert me.graph == admg.parse("1 -> 2 <-> 3")


def test_reversal_that_would_close_a_cycle_changes_nothing(session):
    me = session("a -> b -> c; a -> c")
    me.send("act", action="reverse", edges=[("a", "->", "c")])
    assert "a → b → c → a" in me.store.refusal
    assert me.graph == admg.parse("a -> b -> c; a -> c") and not me.store.undo.past


def test_bidirected_edge_becomes_the_arrow_that_closes_no_cycle(session):
    me = session("c -> b -> a; a <-> c")
    me.send("act", action="kind", edges=[("a", "<->", "c")])
    assert me.graph == admg.parse("c -> b -> a; c -> a")


def test_rename_keeps_everything(session):
    me = session(PLACED + 'a [levels=3, exposure] a <-> b [pos="100,90", beta=2]')
    me.send("pick", vertex="a")
    me.send("rename", vertex="a", to=" z ")
    assert 'z [exposure,levels="3",pos="0,0"]' in admg.dumps(me.store.diagram)
    assert 'b <-> z [beta="2",pos="100,90"]' in admg.dumps(me.store.diagram)
    assert me.store.query[W] == {"z"}


def test_bend_follows_its_ends(session):
    me = session(PLACED + 'a -> b [pos="100,50"]')
    me.send("move", to=[("b", (0, 400))])
    assert list(me.store.diagram.controls.values()) == [-100 + 200j]


def test_name_that_is_gone_for_a_keystroke_comes_back_whole(session):
    me = session(PLACED + "a -> b -> c")
    before = me.store.diagram
    for text in ["a -> b ->", "a -> b", "", "a -> b -> c"]:
        me.type(text)
    assert me.store.diagram == before


def test_renaming_in_the_text_keeps_the_vertex_in_its_place(session):
    me = session(PLACED + "a -> b -> c")
    for text in ["a -> b -> ca", "a -> b -> cat"]:
        me.type(text)
    assert me.store.diagram.positions["cat"] == 400


def test_undoing_a_deletion_brings_back_the_choice(session):
    me = session("a -> b")
    me.send("pick", vertex="b")
    me.send("act", action="delete", vertices=["b"])
    assert not me.store.query[W]
    me.send("act", action="undo")
    assert me.store.query[W] == {"b"} and me.graph == admg.parse("a -> b")


def test_undoing_an_edge_leaves_the_lens_alone(session):
    me = session("a -> b; c")
    me.send("connect", source="b", kind="->", target="c")
    me.send("act", action="heads")
    me.send("act", action="undo")
    assert me.store.query[LENS] == "heads" and me.graph == admg.parse("a -> b; c")


def test_cutting_and_pasting_the_text_keeps_the_query(session):
    me = session("a -> b")
    me.send("pick", vertex="b")
    for text in ["", "a -> b"]:
        me.type(text)
    assert me.store.query[W] == {"b"}


def test_marks_come_from_the_text_alone(session):
    me = session("L [latent] a [levels=3] L -> a")
    assert me.scene["text"] == "L -> a\na [levels=3]\nL [latent]"
    me.type("L -> a\nL -> b\nL [latent]")
    assert me.store.diagram.hidden == {"L"} and me.graph.levels["a"] == 2
    me.type("L -> a\nL -> b")
    assert not me.store.diagram.hidden


def test_controls_never_choose_a_hidden_vertex(session):
    me = session("L [latent] L -> {a b}; b -> c")
    me.send("control", label="All")
    assert me.store.query[W] == set("abc") and not me.store.refusal


def test_saved_view_that_no_longer_fits_does_not_cost_the_graph(session):
    saved = 'dag { view="w=gone" a [pos="0,0"] b [pos="200,0"] a -> b }'
    opened, pasted = session(saved), session()
    pasted.type(saved)
    for me in (opened, pasted):
        assert me.graph == admg.parse("a -> b") and "gone" not in me.scene["file"]


def test_pinning_is_a_step_of_undo(session):
    me = session("a -> b")
    me.send("pin")
    me.send("unpin")
    me.send("act", action="undo")
    assert me.store.document.pinned.graph == me.graph and "pinned=" in me.scene["link"]
    me.send("act", action="undo")
    assert me.store.document.pinned is None


def test_large_graph_is_looked_at_in_a_worker_and_its_formula_is_capped(session):
    me = session("\n".join(f"{i} -> {i + 1}; {i} <-> {i + 1}" for i in range(400)))
    assert me.send("refresh")["blocks"][0].style == "running"
    (formula,) = me.scene["formulas"]
    assert (
        sum(isinstance(piece, dict) for piece in formula["right"]) + formula["omitted"] == 401
        and not formula["latex"]
    )
    assert "district" in str(me.scene["blocks"])


def test_no_two_actions_share_a_name_or_a_key():
    actions = [action for group in GROUPS.values() for action in group]
    for names in ([a.id for a in actions], [key for a in actions for key in a.keys]):
        assert len(set(names)) == len(names)


def test_many_edges_are_reversed_together_with_their_bends(session):
    me = session(PLACED + 'a -> b -> c; a -> c [pos="200,90"]')
    me.send("act", action="reverse", edges=me.graph.edges)
    assert me.graph == admg.parse("c -> b -> a; c -> a")
    assert {str(e): p for e, p in me.store.diagram.controls.items()} == {"c -> a": 200 + 90j}
    me.send("act", action="reverse", edges=[("c", "->", "b"), ("b", "->", "a")])
    assert "a -> b -> c -> a" in me.store.refusal and len(me.store.undo.past) == 1


def test_undo_keeps_fewer_steps_of_a_large_graph(session):
    me = session(admg.dumps(complete_bidirected(100)))  # 5,050 vertices and edges
    for x in range(60):
        me.send("move", to=[("0", (x, -500))])
    assert len(me.store.undo.past) == 250_000 // 5_050
    me.send("act", action="undo")
    assert me.store.diagram.positions["0"] == 58 - 500j


def test_scene_that_cannot_be_made_leaves_the_last_one_and_says_so(session, monkeypatch, errors):
    errors += ["A scene failed"] * 3
    me = session("a -> b")
    before = me.scene["picture"]
    with monkeypatch.context() as patch:
        patch.setattr("admg_explorer.session.scene.builder.picture", None)
        me.send("add", at=(500, 500))
        assert me.scene["picture"] == before and "could not be drawn" in me.scene["refusal"]
    assert len(me.scene["picture"]["vertices"]) == 3


@pytest.mark.parametrize("typed", [False, True])
def test_long_name_makes_room_for_its_edges(session, typed):
    me = session(PLACED + 'd [pos="200,300"] a -> b -> c; b -> d')
    for old, new in (("a", "socioeconomic status"), ("b", "tar deposits")):
        if typed:
            me.type(re.sub(rf"\b{old}\b", f'"{new}"', me.store.document.text))
        else:
            me.send("rename", vertex=old, to=new)
    at = me.store.diagram.positions
    for left, right in pairwise(["socioeconomic status", "tar deposits", "c"]):
        assert at[left].imag == at[right].imag
        assert gap(at[right] - at[left], stretch(left) + stretch(right)) >= 80
    assert at["d"].real == at["tar deposits"].real


def test_name_that_fits_moves_nothing_and_undo_takes_room_back(session):
    me = session(PLACED + "a -> b -> c")
    me.send("rename", vertex="b", to="age")
    fitting = {"a": 0, "age": 200, "c": 400}
    assert me.store.diagram.positions == fitting
    me.send("rename", vertex="age", to="socioeconomic status")
    me.send("act", action="undo")
    assert me.store.diagram.positions == fitting
