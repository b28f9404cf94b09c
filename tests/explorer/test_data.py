import base64
import json

import admg
from admg_explorer.state.evidence import gather

TABLE = "a,b,c,d,count\n" + "".join(
    f"{a},{b},{c},{d},{5 + (7 * a + 3 * b + c + 5 * d + 4 * a * b + 9 * c * d) % 11}\n"
    for a in range(3)
    for b in range(2)
    for c in range(2)
    for d in range(2)
)


def with_data(session, text, table=TABLE):
    me = session(text)
    me.send(
        "open_file", name="t.csv", content=base64.b64encode(table.encode()).decode(), role="data"
    )
    return me


def current_fit(me):
    assert me.scene
    return gather(me.store.diagram, me.store.study, me.store.work).fit


def test_count_follows_the_data_but_the_link_does_not(session):
    me = with_data(session, "a -> b")
    link = session("a -> b").scene["link"]
    assert me.scene["counts"]["value"] == "5" and me.scene["link"] == link + "&lens=fit"
    me.send("forget_data")
    assert me.scene["counts"]["value"] == "3"


def test_edit_refits_only_the_districts_that_it_affects(session):
    me = with_data(session, "a <-> b; c; d")
    me.send("act", action="districts")
    assert len(current_fit(me).refitted) == 3
    me.send("connect", source="c", kind="->", target="d")
    assert current_fit(me).refitted == ({"d"},)


def test_history_tests_only_nested_models_on_the_same_rows(session):
    me = with_data(session, "a\nb")
    for text in ["a\nb\nc", "a -> c; b", "a -> b; c"]:
        assert me.scene
        me.store.type(text)
    me.send("ask", changes={"listing": "history"})
    details = ["".join(block["detail"]) for block in me.scene["blocks"] if block["type"] == "Row"]
    assert ["G²" in detail for detail in details] == [False, False, True, False]
    assert "Not nested" in details[1] and "other rows or variables" in details[3]
    me.send("revisit", index=2)
    assert me.graph == admg.parse("a -> c; b")


def test_hidden_variable_needs_no_column(session):
    assert current_fit(with_data(session, "L [latent] L -> {a b}")).graph.bidirected == (
        ("a", "b"),
    )


def test_missing_column_is_named(session):
    assert 'no column \\"z\\"' in json.dumps(with_data(session, "a -> z").scene["blocks"])


def test_what_cannot_take_undirected_edges_refuses_by_name(session):
    me = session("a -- b -> c")
    me.send("act", action="mcdn")
    assert "a -- b" in json.dumps(me.scene["blocks"])
    me.send("act", action="conceal", vertices=["c"])
    assert "a -- b" in me.store.refusal and not me.store.diagram.hidden


def test_fitted_values_are_those_of_the_current_order_of_levels(session):
    me = with_data(session, "a -> b", "a,b,count\nno,no,80\nno,yes,10\nyes,no,5\nyes,yes,5\n")
    assert me.scene
    me.send("set_levels", vertex="a", text="yes, no")
    me.send("act", action="parameters")
    assert me.scene
    me.send("values", which="fitted")
    assert '"a = yes, b = no", ") = ", "0.0500"' in json.dumps(me.scene["blocks"])


def test_vertex_without_a_column_leaves_the_others_their_levels(session):
    assert with_data(session, "a -> b; z").scene["counts"]["value"] == "6"


def test_example_does_not_cost_the_users_data(session):
    me = with_data(session, "a -> b")
    me.send("example", key="simulated")
    me.send("act", action="undo")
    assert current_fit(me).graph.vertices == ("a", "b") and me.store.study.name == "t.csv"


def test_exported_graph_has_the_datas_numbers_of_levels_but_not_their_names(session):
    me = with_data(session, "a -> b", "a,b\nill,1\nwell,2\ndead,1\n")
    me.store.dialog, me.store.export = "export", "dagitty"
    assert 'levels="3"' in (text := me.scene["dialog"]["text"]) and "ill" not in text
