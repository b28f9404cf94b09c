"""While results are covered, the page shows just what has been revealed."""

import json

import pytest

from admg_explorer.lenses.table import LENSES
from admg_explorer.session.gallery import FOLDER_VARIABLE, examples

FIGURE_1A = "1 -> 2 -> 4; 2 <-> 3 <-> 4"


def covered(session, view, text=FIGURE_1A):
    return session(f'dag {{ view="{view}&hide=1"\n{text} }}')


def press(me, action):
    message = dict(me.scene["talk"]["messages"][action])
    me.send(message.pop("do"), **message)


def canvas(scene):
    """Each role with its vertices or edges, as in {"head": ["34"], "path edges": ["1->2"]}."""
    lit, found = scene["highlight"], {}
    for mark in lit["marks"]:
        if mark["vertices"]:
            found.setdefault(mark["role"], []).append("".join(mark["vertices"]))
    for role, edges in lit["edges"].items():
        if edges:
            found[f"{role} edges"] = ["".join(edge) for edge in edges]
    return found | ({"notes": "".join(sorted(lit["notes"]))} if lit["notes"] else {})


def results(scene):
    quiet = ("heading", "hint", "prompt", "question")
    return [
        block
        for block in scene["blocks"]
        if block["type"] in ("Row", "Figures", "Hasse")
        or (block["type"] == "Paragraph" and block["style"] not in quiet)
    ]


ASKED = {"a": ["1"], "b": ["3"], "c": ["2"]}
OPEN = ASKED | {"path": ["123"], "path edges": ["1->2", "2<->3"]}
# The canvas before any reveal and after each of the first few, from the paper's Figure 1(a).
STEPS = {
    "lens=districts": [{}, {"district": ["234"]}, {"district": ["234", "1"]}],
    "lens=districts&w=4": [
        {"chosen": ["4"]},
        {"chosen": ["4"], "faded": ["3"]},
        {"barren": ["4"], "blanket": ["2"], "faded": ["3"], "notes": "2"},
        {"district": ["1"], "chosen": ["4"], "faded": ["3"]},
        {"district": ["1", "2"], "chosen": ["4"], "faded": ["3"]},
    ],
    "lens=heads&h=3,4": [{"chosen": ["34"]}, {"head": ["34"], "tail": ["12"], "notes": "1234"}],
    "lens=heads&h=2,4": [
        {"chosen": ["24"]},
        {"chosen": ["24"], "path edges": ["2->4"], "notes": "24"},
    ],
    "lens=partition&w=2,3,4&step=2": [
        {"chosen": ["234"]},
        {"remaining": ["2"], "head": ["34"], "tail": ["12"], "notes": "1234"},
        {"taken": ["34"], "head": ["2"], "tail": ["1"], "notes": "12"},
        {"head": ["34", "2"], "notes": "24"},
    ],
    "lens=separation&a=1&b=3&c=2": [ASKED, OPEN, OPEN | {"notes": "2"}, {"a": ["1"], "b": ["3"]}],
    "lens=separation&a=1": [{"a": ["1"]}, {"connected": ["24"], "a": ["1"]}],
    "lens=compare": [{}, {"chosen": ["12"]}],
    "lens=parameters&cell=0,0,0,1": [
        {"notes": "1234"},
        {"notes": "1234"},
        {"head": ["23", "1"], "subset": ["123"]},
    ],
    "lens=fixing&fixed=4": [
        {"fixed": ["4"]},
        {"fixed": ["4"], "fixable": ["123"]},
        {"fixed": ["4"], "chosen": ["4"]},
    ],
    "lens=effect&x=2&y=4": [
        {"x": ["2"], "y": ["4"]},
        {"x": ["2"], "y": ["4"]},
        {"x": ["2"], "y": ["4"], "causal edges": ["2->4"]},
    ],
    "lens=mcdn": [{}, {}, {"district": ["1"]}],
}


@pytest.mark.parametrize("view", STEPS)
def test_canvas_and_panel_show_just_what_has_been_revealed(session, view):
    me = covered(session, view)
    for n, expected in enumerate(STEPS[view]):
        assert (canvas(me.scene), len(results(me.scene))) == (expected, n)
        press(me, "reveal")


@pytest.mark.parametrize("lens", sorted(LENSES.keys() - {"exercise"}))
def test_each_reveal_adds_one_thing_until_all_is_there(session, lens):
    me = session()
    me.send("example", key="simulated")
    me.send("act", action="conceal", vertices=me.graph.vertices[:1])
    me.send("act", action=lens)
    whole = me.scene
    me.send("act", action="hide")
    scene = me.scene
    assert not (results(scene) or scene["asides"] or me.session.builder.plots)
    assert scene["highlight"] == scene["question"]
    assert not ({"value", "shown", "change"} & scene["counts"].keys() or scene["counts"]["fit"])
    assert [(f["right"], f["latex"]) for f in scene["formulas"]] == [([], "")]
    for n in range(1, len(results(whole)) + 1):
        press(me, "reveal")
        scene = me.scene
        assert len(results(scene)) == n and not (scene["asides"] or me.session.builder.plots)
        own = results(scene)[-1].get("highlight")
        if own and lens not in ("districts", "separation"):
            assert scene["highlight"] == own
    while me.scene["talk"]["messages"]["reveal"]:
        press(me, "reveal")
    scene = me.scene
    assert all(scene[part] == whole[part] for part in ("asides", "formulas", "counts", "card"))
    assert "Covered" not in json.dumps(scene["blocks"])


def test_first_step_of_the_partition_does_not_tell_the_second(session):
    me = covered(session, "lens=partition&w=2,3,4")
    press(me, "reveal")
    assert '"{3, 4}"' in (panel := json.dumps(me.scene["blocks"])) and '"{2}"' not in panel


def test_open_path_of_the_augmented_graph_waits_for_the_verdict(session):
    me = covered(session, "lens=separation&a=1&b=3&c=2&augmented=1")
    assert {e["role"] for e in me.scene["picture"]["edges"]} == {"cut", "added"}
    assert "avoids" not in json.dumps(me.scene["blocks"])
    press(me, "reveal")
    assert {e["role"] for e in me.scene["picture"]["edges"]} == {"cut", "path added"}


def test_dragging_an_edge_does_not_tell_the_count(session):
    me = covered(session, "lens=heads")
    assert me.send("probe", source="1", kind="->", target="3") == {"label": ""}


def test_cover_outlasts_a_reload_and_the_end_of_presenting(session):
    me = covered(session, "lens=heads")
    me.send("act", action="present")
    press(me, "reveal")
    me.send("act", action="present")
    assert len(results(me.scene)) == len(results(me.reloaded().scene)) == 1
    other = session()
    other.send("visit", address=me.scene["link"])
    assert "hide=1" in me.scene["link"] and not results(other.scene)


@pytest.mark.parametrize(
    "change",
    [
        {"do": "pick", "vertex": "3"},
        {"do": "act", "action": "districts"},
        {"do": "connect", "source": "1", "kind": "->", "target": "3"},
        {"do": "type_text", "text": "a -> b"},
        {"do": "example", "key": "verma"},
        {"do": "tour", "step": 1},
        {"do": "type_text", "text": "dag { a -> b }", "pasted": "dag { a -> b }"},
    ],
)
def test_new_question_is_covered(session, change):
    me = covered(session, "lens=heads")
    press(me, "reveal")
    me.send("move", to=[("1", (500, 500))])
    assert len(results(me.scene)) == 1
    me.send(**change)
    assert not results(me.scene) and me.scene["talk"]["hiding"]
    me.send("act", action="exercise")
    assert "value" not in me.scene["counts"]


def test_teachers_question_stays_and_the_answer_is_covered(session):
    me = covered(session, "lens=heads", r'note="Is $X_1 \perp b$, at $5?" answer="No." a -> b')
    card = me.scene["card"]
    assert card["text"][1]["math"][0] == ["msub", ["mrow", ["mi", "X"]], ["mrow", ["mtext", "1"]]]
    assert (card["text"][2], card["answer"]) == (", at $5?", [])
    me.send(**card["covered"]["action"])
    assert me.scene["card"]["answer"] == ["No."]


@pytest.mark.parametrize("note", [r"$\input{x}$", "$a^^5c$", "$a}{b$", "$a_$", "$50%$"])
def test_what_is_not_plain_mathematics_stays_text(session, note):
    assert session(f'dag {{ note="{note}" a }}').scene["card"]["text"] == [note]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    for week in (1, 2, 10):
        (tmp_path / f"week{week}.dag").write_text(f'dag {{ view="lens=heads" a -> w{week} }}')
    (tmp_path / "week3.dag").write_text("a -> b -> a")
    (tmp_path / "README.txt").write_text("These are for the autumn, one for each week.")
    return tmp_path


def test_clicker_walks_through_a_folder_and_its_results(session, folder):
    assert [key for key in examples() if "/" in key] == [f"own/week{n}.dag" for n in (1, 2, 3, 10)]
    me = session()
    me.send("act", action="present")
    me.send("act", action="hide")
    seen = []
    for _ in range(7):
        press(me, "forward")
        seen.append((me.graph.vertices[-1], len(results(me.scene))))
    assert seen == [(week, n) for week in ("w1", "w2", "w10") for n in range(3)][:7]
    assert me.scene["talk"]["messages"]["next"] is None
    press(me, "forward")
    for expected in [("w10", 0), ("w2", 0)]:
        press(me, "back")
        assert (me.graph.vertices[-1], len(results(me.scene))) == expected


def test_data_put_beside_an_example_is_found(session, folder):
    me = session()
    for table in ("", "a,w1\n0,0\n1,1\n0,1\n", "a,w1\n0,0\n1,1\n0,1\n1,0\n"):
        if table:
            (folder / "week1.csv").write_text(table)
        me.send("example", key="own/week1.dag")
        assert me.scene
        counts = me.store.context().data.counts
        assert (counts.weights.sum() if counts else 0) == max(0, table.count("\n") - 1)


def test_link_may_name_just_an_example(session):
    me = session()
    me.send("visit", address="#example=verma&b=3")
    assert me.graph == examples()["verma"].saved.diagram.graph
    assert canvas(me.scene)["b"] == ["3"] and me.scene["card"]["title"] == "The Verma graph"
    me.type("")
    assert "example" not in me.scene["link"]
    me.send("act", action="hide")
    me.send("visit", address="#example=nope")
    assert me.scene["talk"]["hiding"]
    assert me.store.refusal == 'There is no example "nope".'


def test_teachers_example_keeps_its_notes_when_edited_and_saved(session, folder):
    (folder / "week1.dag").write_text('dag { title="One" note="Why?" answer="So." a -> b }')
    me = session()
    me.send("example", key="own/week1.dag")
    me.send("add", at=(900, 900))
    card = session(me.scene["file"]).scene["card"]
    assert (card["title"], card["text"], card["answer"]) == ("One", ["Why?"], ["So."])


def test_clicker_reveals_the_kernel_before_it_goes_on(session):
    me = session()
    me.send("visit", address="#example=fixing&hide=1")
    while me.scene["talk"]["messages"]["forward"]["do"] == "ask":
        press(me, "forward")
    assert ["covered" in formula for formula in me.scene["formulas"]] == [True, False]
