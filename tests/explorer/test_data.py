import asyncio
import io
import json
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest

import admg

TABLE = "a,b,c,d,count\n" + "".join(
    f"{a},{b},{c},{d},{5 + (7 * a + 3 * b + c + 5 * d + 4 * a * b + 9 * c * d) % 11}\n"
    for a in range(3)
    for b in range(2)
    for c in range(2)
    for d in range(2)
)


def with_data(session, text, table=TABLE):
    me = session(text).open("t.csv", table, role="data")
    assert not me.scene["refusal"]
    return me


def current_fit(me):
    assert me.scene
    return me.store.context().fit().value


def test_link_and_file_have_the_numbers_of_levels_and_the_name_of_the_data(session):
    me = with_data(session, "a -> b", "a,b\nill,1\nwell,2\ndead,1\n")
    by_link, by_file = session(), session(me.scene["file"])
    by_link.send("visit", address=me.scene["link"])
    assert "ill" not in me.scene["link"] + me.scene["file"] and me.scene["text"] == "a -> b"
    for other in (by_link, by_file):
        assert other.scene["counts"]["value"] == "5" and "t.csv" in other.scene["notice"]
        assert '"This view needs the file ", "t.csv"' in blocks_text(other)
    me.send("forget_data")
    assert me.scene["counts"]["value"] == "3" and "data" not in me.scene["link"]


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
        me.type(text)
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
    me.send("ask", changes={"cell": []})
    result = next(block for block in me.scene["blocks"] if block.get("style") == "result")
    assert re.findall(r'"mtext", "(\w+)"', json.dumps(result)) == ["yes", "no"]
    assert result["text"][-1] == "0.0500"


def test_vertex_without_a_column_leaves_the_others_their_levels(session):
    assert with_data(session, "a -> b; z").scene["counts"]["value"] == "6"


def test_example_does_not_cost_the_users_data(session):
    me = with_data(session, "a -> b")
    me.send("example", key="simulated")
    me.send("act", action="undo")
    assert current_fit(me).graph.vertices == ("a", "b") and me.store.document.data.name == "t.csv"


def test_exported_graph_has_the_datas_numbers_of_levels_but_not_their_names(session):
    me = with_data(session, "a -> b", "a,b\nill,1\nwell,2\ndead,1\n")
    assert 'levels="3"' in (text := me.export("dagitty")["text"]) and "ill" not in text


def saved(write, **options):
    write(stream := io.BytesIO(), **options)
    return stream.getvalue()


def blocks_text(me):
    return json.dumps(me.scene["blocks"], ensure_ascii=False)


def figures(me):
    (block,) = (block for block in me.scene["blocks"] if block["type"] == "Figures")
    return {label: value for _, label, value in block["figures"]}


def click(me, label):
    buttons = [b for block in me.scene["blocks"] for b in block.get("buttons", [])]
    me.send(**next(button["action"] for button in buttons if button["label"] == label))


CASES = pd.DataFrame({"smokes": ["no", "no", "yes", "yes"] * 5, "coughs": [0, 1, 1, 1] * 5})


@pytest.mark.parametrize("drawn", ["", "x -> y", "smokes -> coughs"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CASES.to_csv(index=False)),
        ("t.txt", CASES.to_csv(sep="\t", lineterminator="\r\n").encode("utf-16")),
        ("t.txt", CASES.to_csv(sep=" ", index=False)),
        ("The pasted text", CASES.to_csv(sep="\t", index=False)),
        ("t.csv", "A survey\n\n" + CASES.to_csv(sep=";", index=False)),
        ("t.xlsx", saved(CASES.to_excel, index=False)),
        ("t.dta", saved(CASES.to_stata, write_index=False)),
    ],
    ids=["csv", "unicode text", "spaces", "pasted", "title", "excel", "stata"],
)
def test_table_that_is_opened_anywhere_is_data(session, drawn, name, content):
    me = session(drawn).open(name, content)
    assert f'"{name}", ": ", "20 rows"' in blocks_text(me) or figures(me)["Cases"] == "20"
    assert me.scene["lens"] == "fit" and me.graph.edges == admg.parse(drawn).edges


@pytest.mark.parametrize(
    "text", ["a,b\na,c\nb,c", "from,to\na,b\na,c\nb,c", "a,b,c\n0,1,1\n0,0,1\n0,0,0"]
)
def test_edge_list_and_matrix_are_graphs_even_where_they_name_the_vertices(session, text):
    assert session("a; b; c").open("g.csv", text).graph == admg.parse("a -> {b -> c}")


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nb,c\nc,a",
        "a -> b\nb -> c\nc -> a",
        'dag {\nbb="0,0,1,1"\na [pos="0,1"]\nb [pos="1,1"]\na -> b -> a }',
    ],
)
def test_graph_with_a_mistake_is_not_taken_for_data(session, text):
    assert "cycle" in session().open("g.csv", text).scene["refusal"]


def test_unclear_counts_are_asked_about_with_buttons_and_no_flag(session):
    table = "a,b,cases,controls\n0,0,30,12\n0,1,10,17\n1,0,11,25\n1,1,34,9\n"
    me = session("a; b").open("t.csv", table)
    assert not re.search(r"--[a-z]|counts=", blocks_text(me)) and "Figures" not in blocks_text(me)
    click(me, "Count by controls")
    assert figures(me)["Cases"] == "63"
    me.send("count_by", column=False)
    assert figures(me)["Cases"] == "4"


def test_sheet_can_be_chosen(session):
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        CASES.to_excel(book, sheet_name="all", index=False)
        CASES[:8].to_excel(book, sheet_name="pilot", index=False)
    me = session("smokes -> coughs").open("t.xlsx", stream.getvalue())
    assert figures(me)["Cases"] == "20"
    me.send("ask", changes={"listing": "data"})
    click(me, "pilot")
    assert figures(me)["Cases"] == "8"


def test_sparse_table_gets_its_p_value_from_a_bootstrap(session):
    rows = np.random.default_rng(1).integers(3, size=(25, 5))
    table = pd.DataFrame(rows, columns=list("abcde"))
    me = with_data(session, "a -> b -> c -> d -> e", table.to_csv(index=False))
    assert figures(me)["Test"] == "none" and figures(me)["Plain χ²"].startswith("p ")
    click(me, "Bootstrap the p-value")
    expected = admg.deviance_test(admg.fit(me.graph, table), bootstrap=199).p_value
    assert figures(me)["Bootstrap"] == f"p = {expected:.3f}"
    assert json.loads(me.export("fit-json")["text"])["p_value"] == expected


def test_mcdn_asks_for_the_order_of_text_levels_and_is_exported_as_itself(session):
    grades = ["low", "medium", "high"]
    table = "a,b,count\n" + "".join(
        f"{grades[i]},{grades[j]},{[90, 40, 10][abs(i - j)]}\n"
        for i, j in product(range(3), repeat=2)
    )
    me = with_data(session, "a <-> b", table)
    me.send("act", action="mcdn")
    click(me, "Give the order…")
    assert me.scene["dialog"]["name"] == "levels"
    for vertex in "ab":
        me.send("set_levels", vertex=vertex, text="low, medium, high")
    found = json.loads(me.export("fit-json")["text"])
    assert (found["model"], found["parameter_count"]) == ("mcdn", 5)
    assert found["levels"]["a"] == grades and "a <-> b" in found["graph"]


def test_mcdn_shows_its_dimension(session):
    me = session("a -> b; a <-> b")
    me.send("act", action="mcdn")
    assert figures(me) == {"MCDN dimension": "3", "Ordinary model": "3"}


def test_hidden_variables_are_said_to_be_untested(session):
    me = with_data(session, "u [latent]; a -> b -> c; u -> {b c}")
    assert "nothing was tested" in blocks_text(me) and "inequality" in blocks_text(me)
    assert ["saturated", "nothing is tested"] in me.scene["counts"]["fit"]


def test_separation_tests_the_data_on_a_large_graph(session):
    names = [f"v{i}" for i in range(260)]
    table = pd.DataFrame(np.random.default_rng(0).integers(2, size=(200, 260)), columns=names)
    me = session(" -> ".join(names)).open("t.csv", table.to_csv(index=False))
    asyncio.run(me.session.jobs.run())  # just the reading: the Fit lens would go on to rank edits
    me.send("refresh")
    me.send("act", action="separation")
    assert blocks_text(me).count("In the data: G²") == 8


def test_selected_vertex_whose_column_varies_is_refused(session):
    me = with_data(session, "a -> c <- b; c [selected]")
    assert "is marked as selected, but its column has 2 values" in blocks_text(me)
    assert not current_fit(me)


@pytest.mark.parametrize(
    "table",
    ["parent,child,count\nx,u,5\nx,v,6\ny,u,7\ny,v,9", "source,target\n" + "x,u\nx,v\ny,u\n" * 9],
)
def test_data_that_is_headed_like_an_edge_list_is_data(session, table):
    me = session("p -> q").open("t.csv", table)
    assert me.scene["lens"] == "fit" and me.graph == admg.parse("p -> q")


def test_history_tells_orders_of_levels_apart_and_goes_back_to_one(session):
    me = with_data(session, "a <-> b")
    me.send("ask", changes={"model": "mcdn", "listing": "history"})
    before = figures(me)
    me.send("set_levels", vertex="a", text="1, 0, 2")
    assert figures(
        me
    ) != before and "as the ordinary model, with other levels for a" in blocks_text(me)
    me.send("revisit", index=1)
    assert figures(me) == before


def test_script_holds_data_that_the_user_has_no_file_of(session, capsys):
    pasted, example = session("a -> b").open("", TABLE), session()
    example.send("example", key="simulated")
    for me in (pasted, example):
        exec(me.export("python")["text"], {})
        assert re.search(rf"Cases +{figures(me)['Cases']}\n", capsys.readouterr().out)
