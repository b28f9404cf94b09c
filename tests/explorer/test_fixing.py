"""The nested model on the page."""

import json
import pickle
import re

import pytest

import admg
import literal_nested
from admg_explorer.lenses.parameters.options import name_of
from admg_explorer.session.teaching.glossary import GLOSSARY

VERMA = "1 -> 2 -> 3 -> 4 <-> 2"


def viewing(session, view, text=VERMA):
    return session(f'dag {{ view="{view}"\n{text} }}')


def marked(scene, role):
    return [frozenset(m["vertices"]) for m in scene["highlight"]["marks"] if m["role"] == role]


def edges(scene):
    return {"".join(edge["id"]) for edge in scene["picture"]["edges"]}


def verdicts(scene):
    return [block["style"] for block in scene["blocks"] if block.get("style") in ("yes", "no")]


def rows(scene):
    return [block for block in scene["blocks"] if block["type"] == "Row"]


@pytest.mark.parametrize("seed", range(12))
def test_lenses_show_what_the_definitions_say(session, seed):
    g = literal_nested.tangled(seed, 5, verma=True)
    me, random = session(admg.dumps(g)), frozenset(g.vertices)
    me.send("ask", changes={"model": "nested", "lens": "partition"})
    assert me.scene["counts"]["value"] == str(literal_nested.parameter_count(g))
    assert set(marked(me.scene, "head")) == set().union(*literal_nested.rounds(g, random))
    s = g.vertices[seed % 3 : 3 + seed % 2]
    me.send("ask", changes={"lens": "heads", "h": s})
    assert verdicts(me.scene) == ["yes" if frozenset(s) in literal_nested.heads(g) else "no"]
    me.send("ask", changes={"lens": "fixing", "listing": "closure", "s": s})
    assert verdicts(me.scene) == ["yes" if frozenset(s) in literal_nested.intrinsic(g) else "no"]
    assert set(re.findall(r'"term": "([^"]+)"', json.dumps(me.scene))) <= set(GLOSSARY)
    me.send("ask", changes={"listing": ""})
    while random:
        fixable = literal_nested.fixable(g, random)
        assert marked(me.scene, "fixable") == [fixable]
        left = literal_nested.left_by(g, random)
        assert edges(me.scene) == {
            *map("->".join, left.directed),
            *map("<->".join, left.bidirected),
        }
        for v in random - fixable:
            me.send("pick", vertex=v)
            assert verdicts(me.scene) == ["no"]
        me.send("pick", vertex=min(fixable))
        random -= {min(fixable)}
    assert me.graph == g


def test_ordinary_view_is_one_click_from_the_reason_and_two_from_its_replay(session):
    me = viewing(session, "lens=heads")
    (why,) = me.scene["counts"]["buttons"]
    assert "11" in why["label"]
    me.send(**why["action"])
    (constraint,) = rows(me.scene)
    me.send(**constraint["action"])
    assert verdicts(me.scene) == ["yes"] and marked(me.scene, "fixed") == [{"3"}]
    me.send("ask", changes={"fixed": ["3", "2", "1"]})
    assert "summed" not in json.dumps(me.scene["blocks"])
    assert "4 \\u22a5 1 | 3" in json.dumps(me.scene["blocks"])
    assert me.scene["formulas"][1]["latex"].endswith(
        r"\sum_{x_{2}} p(x_{4} \mid x_{1}, x_{2}, x_{3})\, p(x_{2} \mid x_{1})"
    )
    me.send("ask", changes={"undone": 3})
    assert verdicts(me.scene) == ["no"] and len(edges(me.scene)) == 4
    me.send("connect", source="1", kind="->", target="4")
    assert not me.scene["counts"]["buttons"]


def test_fixing_follows_a_rename_an_edit_and_the_link(session):
    me = viewing(session, "lens=fixing&fixed=3,2")
    me.send("rename", vertex="3", to="a,b")
    other = session()
    other.send("visit", address=me.scene["link"])
    assert marked(other.scene, "fixed") == [{"a,b", "2"}]
    me.send("pick", vertex="a,b")
    assert marked(me.scene, "fixed") == [set()]
    other.send("connect", source="a,b", kind="<->", target="4")
    assert marked(other.scene, "fixed") == [set()] and "no longer" in json.dumps(other.scene)


def test_hidden_cause_loses_its_arrow_into_a_fixed_vertex(session):
    me = viewing(session, "lens=fixing&fixed=3,2", "u [latent]; 1 -> 2 -> 3 -> 4 <- u -> 2")
    assert edges(me.scene) == {"3->4", "u->4"} and edges(me.scene["asides"][0]) == {"3->4"}
    assert me.export("tikz")["text"].count("\\draw[directed") == 2
    assert admg.parse(me.export("dagitty")["text"]) == admg.parse(VERMA)


def test_compare_tells_nested_models_apart(session):
    me = viewing(session, "lens=compare")
    flagged = [row["text"] for row in rows(me.scene) if row["detail"]]
    assert ["add 1 → 4"] in flagged and ["change 1 → 2 to 1 ↔ 2"] not in flagged
    me.send("pin")
    me.send("connect", source="1", kind="->", target="4")
    assert all(word in json.dumps(me.scene["blocks"]) for word in ("Equivalent", " differ, in a "))
    me.send("ask", changes={"model": "nested"})
    said = json.dumps(me.scene["blocks"])
    assert all(word in said for word in ("Supermodel", "does not depend on", "numerical"))


@pytest.mark.parametrize(("model", "verdict"), [("nested", "holds"), ("ordinary", "fails")])
def test_constraint_is_checked_in_numbers(session, model, verdict):
    (row,) = rows(viewing(session, f"lens=parameters&listing=check&model={model}").scene)
    assert row["aside"].startswith(verdict)


def test_values_moved_by_hand_belong_to_their_model(session):
    me = viewing(session, "lens=parameters&model=nested")
    assert me.scene
    values = dict.fromkeys(map(name_of, me.session.builder.plots.parameters), 0.25)
    me.session.handle({"do": "slide", "graph": me.graph, "to": values, "shown": "nested"})
    for model, by_hand in [("ordinary", False), ("nested", True)]:
        me = me.reloaded()
        me.send("ask", changes={"model": model})
        assert ("by hand" in json.dumps(me.scene["blocks"])) == by_hand


def test_data_decide_between_graphs_with_the_same_independences(session):
    me = session()
    me.send("example", key="two-treatments")
    assert "on 2 df, p < 0.001" in json.dumps(me.scene["blocks"])
    assert rows(me.scene)[0]["text"] == ["add first \u2192 outcome"]
    me.send("ask", changes={"model": "ordinary"})
    assert not rows(me.scene)


def test_exports_follow_the_model(session):
    me = viewing(session, "model=nested")
    assert '"2, 4","1, 3",4' in me.export("heads-csv")["text"]
    assert "q(x_{2}, x_{4}" in me.export("formula")["text"]


def test_selection_is_refused_even_where_it_leaves_no_undirected_edge(session):
    text = f"s [selected]; 1 -> s; {VERMA}"
    graph = pickle.loads(pickle.dumps(admg.parse(text).with_levels({"1": 3})))
    for ask in (admg.fix, admg.verma_constraints, lambda g: admg.tail(g, "1", model="nested")):
        with pytest.raises(admg.AdmgError, match=r"selected vertices, here \{s\}"):
            ask(graph)
    me = viewing(session, "model=nested", text)
    assert "selected vertices" in me.scene["counts"]["failure"]
    me.send("adopt", which="projection")
    assert "value" in me.scene["counts"]


def test_tour_of_the_nested_model_gives_the_drawing_back(session):
    me = session("mine -> yours")
    me.send("tour", step=1, tour="nested")
    for step in range(1, 5):
        buttons = me.scene["card"]["buttons"]
        assert buttons["caption"] == f"{step} of 4" and not me.store.refusal
        me.send(**buttons["buttons"][1]["action"])
    assert me.graph == admg.parse("mine -> yours")


def test_edge_that_fixing_takes_out_of_view_is_announced(session):
    me = viewing(session, "lens=fixing&fixed=3")
    me.send("connect", source="1", kind="->", target="3")
    assert "1 → 3 is in the graph" in me.scene["notice"]


def test_script_of_a_refused_graph_is_refused_in_the_dialog(session):
    assert "undirected" in viewing(session, "lens=fixing", "a -- b").export("python")["refusal"]


def test_fixed_vertex_stays_square_while_the_kernel_is_revealed(session):
    me = viewing(session, "lens=fixing&fixed=3&hide=1")
    me.send("ask", changes={"revealed": "rrl"})
    assert marked(me.scene, "fixed") == [{"3"}] and marked(me.scene, "head") == [{"4"}]
