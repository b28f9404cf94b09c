"""Undo, Open, the tour and a reload keep what the user made."""

from dataclasses import replace

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import admg
from admg_explorer.lenses.parameters.options import name_of
from admg_explorer.session import link
from admg_explorer.state.text import says_the_same

TABLE = "a,b,c,cases,controls\n" + "".join(
    f"{a},{b},{c},{5 + (7 * a + 3 * b + c + 4 * a * b) % 11},{30 - a - 2 * b * c}\n"
    for a in range(3)
    for b in range(2)
    for c in range(2)
)
CASES = "a,b\n" + "x,0\nx,1\ny,1\ny,1\nz,0\n" * 4


def seen(me):
    """All that the page shows, except what is about the last message."""
    scene = me.scene
    for aside in scene["asides"]:  # it may come from an equal graph with another order of vertices
        aside["picture"]["vertices"].sort(key=str)
    passing = ("lastMessageId", "refusal", "notice", "viewportResets", "kept")
    return {key: scene[key] for key in scene.keys() - passing} | {
        "counts": scene["counts"] | {"change": ""}
    }


def fitting(session):
    me = session("a -> b; c").open("t.csv", TABLE)
    assert me.scene
    me.send("count_by", column="controls")
    for target in "ab":
        assert me.scene
        me.send("connect", source="c", kind="<->", target=target)
    me.send("ask", changes={"listing": "history"})
    return me


def slide(me, value=0.25):
    graph = me.store.context().graph
    values = {name_of(p): value for p in admg.Parametrization(graph).parameters}
    me.session.handle({"do": "slide", "graph": graph, "to": values})


def test_reload_keeps_data_history_values_and_undo(session):
    me = fitting(session)
    slide(me)
    other = me.reloaded()
    assert seen(other) == seen(me) and len(other.store.document.models) == 3
    for _ in range(4):
        for each in (me, other):
            each.send("act", action="undo")
        assert seen(other) == seen(me) and other.store.document == me.store.document


def test_file_that_the_browser_could_not_keep_comes_back_with_its_settings(session):
    me = fitting(session)
    other = me.reloaded(keeps_files=False)
    assert other.scene["counts"]["value"] == me.scene["counts"]["value"]
    assert "t.csv" in str(other.scene["blocks"])
    assert seen(other.open("t.csv", TABLE)) == seen(me)


def test_reload_while_a_file_is_being_read_goes_on_reading_it(session):
    me, other = session("a -> b"), session()
    me.open("t.csv", CASES)
    kept = me.send("refresh")["kept"]
    other.send("restore", snapshot=kept["snapshot"], files=me.packed(kept["files"]), address=None)
    assert other.scene["counts"]["value"] == "5"


@pytest.mark.parametrize("snapshot", ["", "junk", "eJwDAAAAAAE="])
def test_snapshot_that_cannot_be_read_leaves_the_link(session, snapshot):
    me = session()
    me.send("restore", snapshot=snapshot, files={}, address="#g=a->b")
    assert me.graph == admg.parse("a -> b") and "could not be read" in me.scene["refusal"]


def test_removed_data_leaves_no_trace(session):
    me = fitting(session)
    me.send("tour", step=1)
    me.send("act", action="fit")
    me.send(**me.scene["blocks"][-1]["buttons"][0]["action"])
    assert me.scene["kept"]["files"] == []


def test_unreadable_files_replace_nothing(session):
    me = fitting(session)
    before = seen(me)
    for name in ("one.xlsx", "two.xlsx"):
        assert f"not loaded. {name}" in me.open(name, b"PK\x03\x04 broken").scene["refusal"]
    assert seen(me) == before


def test_slider_is_undone(session):
    me = session("a -> b")
    me.send("act", action="parameters")
    before = seen(me)
    slide(me, 0.2)
    slide(me, 0.3)
    assert seen(me) != before
    me.send("act", action="undo")
    assert seen(me) == before


def test_file_opens_as_it_was_saved_whatever_is_showing(session):
    saved = session('dag { title="Week 3" note="Click b." a <-> b }').scene["file"]
    me = session("x -> y")
    me.send("pin")
    me.send("ask", changes={"lens": "heads", "model": "mcdn"})
    scene = me.open("graph.dag", saved).scene
    assert scene["lens"] == "districts" and "&" not in scene["link"]
    assert (scene["card"]["title"], scene["card"]["text"]) == ("Week 3", ["Click b."])
    me.send(**scene["card"]["close"]["action"])
    assert me.scene["card"] is None and me.scene["file"] == saved


def test_pinned_graph_follows_a_rename_and_levels(session):
    me = session("a -> b")
    me.send("pin")
    me.send("rename", vertex="a", to="z")
    me.send("set_levels", vertex="b", text="lo, mid, hi")
    me.type(me.scene["text"] + "\nz [levels=4]")
    assert me.store.document.pinned.graph == me.graph and me.graph.levels == {"z": 4, "b": 3}


@pytest.mark.parametrize(
    "detour",
    [{"do": "refresh"}, {"do": "example", "key": "bow"}, {"do": "act", "action": "clear"}],
)
def test_tour_puts_all_the_work_aside_and_gives_it_back(session, detour):
    me = fitting(session)
    before = seen(me)
    me.send("tour", step=8)
    assert me.scene["counts"]["value"] == "12" and not me.scene["counts"]["fit"]
    assert me.scene["link"].endswith("&lens=heads&tour=8")
    me.send(**detour)
    me = me.reloaded()
    me.send(**me.scene["card"]["buttons"]["buttons"][-1]["action"])
    assert seen(me) == before


def test_data_that_is_loaded_in_the_tour_is_for_the_users_drawing(session):
    me = session("a -> b")
    me.send("tour", step=1)
    assert me.open("t.csv", CASES).scene["counts"]["value"] == "5"


def test_second_tour_keeps_both_drawings(session):
    me = session("first -> one")
    me.send("tour", step=1)
    me.send("act", action="clear")
    me.type("second -> one")
    me.send("tour", step=1)
    me.open("bad.xlsx", b"PK\x03\x04")
    assert me.scene["card"]["title"] == "m-separation"
    for text in ("second -> one", "first -> one"):
        me.send("tour", step=0)
        assert me.scene["text"] == text


def test_link_gives_the_pinned_graph_the_datas_levels_too(session):
    me, elsewhere = session("a -> b").open("t.csv", CASES), session()
    assert me.scene
    me.send("pin")
    elsewhere.send("visit", address=me.scene["link"])
    assert elsewhere.store.document.pinned.graph == elsewhere.graph


def test_example_has_no_data_but_its_own(session):
    me = session()
    me.send("example", key="simulated")
    me.send("ask", changes={"example": ""})
    elsewhere = session()
    elsewhere.send("visit", address=me.scene["link"])
    assert seen(elsewhere) == seen(me)
    assert not elsewhere.open("g.dag", "p -> q").scene["counts"]["fit"]
    me.send("example", key="figure-1a")
    assert me.scene["counts"]["value"] == "12" and not me.scene["counts"]["fit"]


def test_rejected_levels_are_not_dropped_in_silence(session):
    me = session("a -> b")
    me.send("act", action="levels")
    me.send("set_levels", vertex="a", text="low high")
    me.send("set_levels", vertex="b", text="3")
    (reason,) = me.scene["dialog"]["rejected"]
    me.send("close")
    assert "commas" in reason and reason in me.scene["refusal"]


def test_graph_too_large_for_a_link_says_so_and_is_kept(session, monkeypatch):
    monkeypatch.setattr(link, "MOST_CHARACTERS", 60)
    me, elsewhere = session("a -> b -> c"), session()
    assert me.scene["link"] == "too-large" and "Save" in me.scene["notice"]
    assert me.reloaded().graph == me.graph
    elsewhere.send("visit", address="#too-large")
    assert "too large for a link" in elsewhere.scene["refusal"]


LINES = st.sampled_from(
    [
        "a -> b", "b -> c  # why", "c -> a", "a <-> c [beta=1]", "d; e", "a -> {d e}", "# a note",
        "a [levels=3]", 'b [levels="no|yes", outcome]', "e [latent]", "d [selected]", "a => b",
        '"x y" -> a', "d -- f", 'c [pos="300,500"]', "", "b ->",
    ]
)  # fmt: skip
FILES = st.sampled_from(
    ['dag { a [pos="0,0"] b [pos="1,2"] a -> b }', "digraph { c -> a }", "b ~ a + c", CASES, "word"]
)
PLACE = st.integers(0, 99)


class Afternoon(RuleBasedStateMachine):
    """Any run of typing, pasting, drawing, data, undo and reloading."""

    def __init__(self, session):
        super().__init__()
        self.me = session("a -> b")

    def act(self, change):
        """If it changes the document, one Undo restores all of it, and Redo brings it back."""
        me = self.me
        assert me.scene
        me.store.undo.end_burst()
        before = made(me)
        change(me)
        assert me.scene
        if (after := made(me)) != before:
            me.send("act", action="undo")
            assert made(me) == before
            me.send("act", action="redo")
            assert made(me) == after

    def one(self, items, place):
        return items[place % len(items)] if items else None

    @rule(line=LINES, place=PLACE, replaces=st.booleans())
    def type_a_line(self, line, place, replaces):
        lines = self.me.scene["text"].split("\n")
        i = place % len(lines)
        lines[i : i + replaces] = [line]
        self.act(lambda me: me.type("\n".join(lines)))

    @rule(file=FILES, in_the_text=st.booleans())
    def paste(self, file, in_the_text):
        if in_the_text and file != CASES:
            self.act(lambda me: me.paste(file))
        else:
            self.act(lambda me: me.open("", file))

    @rule(i=PLACE, j=PLACE, kind=st.sampled_from(["->", "<->"]))
    def connect(self, i, j, kind):
        ends = [self.one([*self.me.graph.vertices, (90 * k, 700)], k) for k in (i, j)]
        self.act(lambda me: me.send("connect", source=ends[0], kind=kind, target=ends[1]))

    @rule(i=PLACE, action=st.sampled_from(["reverse", "kind", "delete"]))
    def change_an_edge(self, i, action):
        if edge := self.one(self.me.graph.edges, i):
            self.act(lambda me: me.send("act", action=action, edges=[edge]))

    @rule(i=PLACE, action=st.sampled_from(["conceal", "condition", "delete", "align"]))
    def change_a_vertex(self, i, action):
        if vertex := self.one(self.me.graph.vertices, i):
            self.act(lambda me: me.send("act", action=action, vertices=[vertex]))

    @rule(i=PLACE, name=st.sampled_from(["a", "z", "levels", "node", "two words", "# 1"]))
    def rename(self, i, name):
        if vertex := self.one(self.me.graph.vertices, i):
            self.act(lambda me: me.send("rename", vertex=vertex, to=name))

    @rule(i=PLACE, lens=st.sampled_from(["districts", "separation", "parameters", "compare"]))
    def ask(self, i, lens):
        self.me.send("act", action=lens)
        if vertex := self.one(self.me.graph.vertices, i):
            self.me.send("pick", vertex=vertex)

    @rule(
        message=st.sampled_from(
            [
                {"do": "pin"},
                {"do": "unpin"},
                {"do": "count_by", "column": False},
                {"do": "tour", "step": 2},
                {"do": "tour", "step": 0},
                {"do": "example", "key": "simulated"},
                {"do": "act", "action": "clear"},
            ]
        )
    )
    def press(self, message):
        self.act(lambda me: me.send(**message))

    @rule()
    def move_the_slider(self):
        if 0 < len(self.me.store.diagram.observed.vertices) < 5:
            self.act(slide)

    @rule(action=st.sampled_from(["undo", "redo"]))
    def travel(self, action):
        self.me.send("act", action=action)

    @rule()
    def reload(self):
        other = self.me.reloaded()
        assert seen(other) == seen(self.me) and other.store.document == self.me.store.document
        steps = [
            [made_of(step.document) for step in each.store.undo.past] for each in (self.me, other)
        ]
        assert steps[0][-20:] == steps[1]
        self.me = other

    @invariant()
    def text_and_graph_agree(self):
        scene = self.me.scene
        if scene["problem"]:
            with pytest.raises(admg.AdmgError):
                _ = admg.parse_diagram(scene["text"]).observed
        else:
            typed = admg.parse_diagram(scene["text"])
            assert says_the_same(typed, self.me.store.diagram) and not typed.positions


def made_of(document):
    """Without what fitting has added, which is no step of undo."""
    return replace(document, models=(), data_levels={})


def made(me):
    return made_of(me.store.document)


def test_any_afternoon(session):
    run_state_machine_as_test(
        lambda: Afternoon(session), settings=settings(max_examples=60, stateful_step_count=25)
    )
