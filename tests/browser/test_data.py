"""Parameters, data and the other models."""

import json
import re

from playwright.sync_api import expect

from visitor import FIGURE_1A, link

TWO = 'a [pos="0,0"] b [pos="220,0"] '
CASES = "My survey\n\nid;a;b\n" + "".join(
    f"{i};{a};{b}\n"
    for i, (a, b) in enumerate(
        [("<i>lo", "n")] * 30
        + [("<i>lo", "y")] * 10
        + [("hi", "n")] * 10
        + [("hi", "y")] * 30
        + [("mid", "")]
    )
)


def load(visitor, path, text):
    path.write_text(text, "utf-8")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.button("Load data").click()
    chooser.value.set_files(path)


def plotted(visitor, column):
    script = """(column) => [...Bokeh.documents[0].all_models]
        .filter((model) => model.type === "ColumnDataSource" && model.get_column(column))
        .flatMap((source) => [...source.get_column(column)])"""
    return visitor.page.evaluate(script, column)


def test_cell_is_written_out_and_its_terms_light_the_canvas(visit):
    me = visit(link(FIGURE_1A, "lens=parameters"))
    me.button("Uniform").click()
    me.click("2", "4")
    expect(me.findings).to_contain_text("= 0.0625")
    expect(me.findings.locator(".row .aside")).to_have_text(
        ["0.2500", "−0.1250", "−0.1250", "0.0625"]
    )
    me.row("C = {1, 3, 4}").hover()
    me.expect_role("head", "134")


def test_slider_shows_its_valid_interval_and_marks_negative_cells(visit):
    me = visit(link(TWO + "a <-> b", "lens=parameters&listing=region"))
    me.button("Uniform").click()
    me.page.locator(".first select").select_option(label="P(a = 0, b = 0)")
    slider = me.page.locator(".parameter-slider")
    expect(slider).to_contain_text("Valid from 0.0000 to 0.5000")
    track = slider.locator(".noUi-target")
    track.click(position={"x": 0.8 * track.bounding_box()["width"], "y": 5})
    expect(me.findings).to_contain_text("These parameters are not valid")
    expect(me.page.locator(".workbench .bk-Figure")).to_have_count(2)
    expect(me.findings.locator(".row", has_text="in the factor of")).to_have_count(2)
    me.page.wait_for_function(
        "() => [...Bokeh.documents[0].all_models].some((m) => /2 negative/.test(m.text))"
    )
    assert [p < 0 for p in plotted(me, "p")] == [False, True, True, False]


def test_independence_is_checked_in_numbers_beside_the_graph(visit):
    me = visit(link(FIGURE_1A, "lens=parameters&listing=check"))
    me.click("1", "3")
    expect(me.findings).to_contain_text("This distribution: independent")
    me.click("2")
    expect(me.findings).to_contain_text("The graph: not m-separated")
    expect(me.findings).to_contain_text("This distribution: dependent")


def test_levels_are_set_and_named(visit):
    me = visit(link(TWO + "a -> b", "lens=parameters"))
    me.button("Levels…").click()
    me.page.get_by_role("dialog").get_by_label("a", exact=True).fill("low, mid, high")
    me.press("Enter", "Escape")
    me.expect_count(5)
    me.page.reload()
    expect(me.findings).to_contain_text("p(a=high,b=1)")


def test_fit_is_live_from_an_empty_canvas_to_an_export(visit, tmp_path):
    me = visit("#lens=fit")
    expect(me.findings).to_contain_text("up to 10 MB")
    load(me, tmp_path / "survey.csv", CASES)
    me.button("All 2").click()
    figures = me.page.get_by_test_id("fit")
    # G² of the table 30, 10, 10, 30 is 2 (60 log 1.5 + 20 log 0.5).
    expect(figures).to_have_text(re.compile(r"deviance 20\.93.*1 row dropped"))
    me.expect_count(2)
    expect(me.page.locator(".workbench .bk-Figure")).to_be_visible()
    me.lens("Separation")
    expect(me.row("b ⊥ a")).to_contain_text("G² = 20.93 on 1 df")
    me.lens("Fit")
    me.row("add a → b").click()
    expect(figures).to_contain_text("deviance 0.00")
    me.button("History").click()
    expect(me.row("without a → b")).to_contain_text("G² = 20.93 on 1 df")
    assert max(map(abs, plotted(me, "residual"))) < 1e-4
    me.button("Estimates").click()
    expect(me.row("b=n|a=<i>lo")).to_contain_text("0.7500 ± 0.0685")
    assert "hi" not in me.page.url.replace("history", "")
    me.button("Export").click()
    me.button("Fit, JSON").click()
    expect(me.page.get_by_role("dialog")).to_contain_text('"deviance"')
    assert json.loads(me.download(me.button("Download").click).read_text("utf-8"))["n"] == 80


def test_doubtful_counts_and_large_files_are_refused_by_name(visit, tmp_path):
    me = visit(link(TWO, "lens=fit"))
    load(me, tmp_path / "big.csv", "a,b\n" + "0,1\n" * 2_500_000)
    expect(me.alert).to_contain_text("limit of 10 MB")
    load(me, tmp_path / "p.csv", "a,b,Freq\n0,0,0.4\n0,1,0.6\n1,0,0.1\n1,1,0.9\n")
    expect(me.alert).to_contain_text('"Freq" may hold counts, but')


def test_file_of_the_largest_size_gets_through(visit, tmp_path):
    me = visit(link(TWO, "lens=fit"))
    load(me, tmp_path / "big.csv", "a,b\n" + "0,0\n0,1\n1,0\n1,1\n" * 624_999)
    expect(me.findings).to_contain_text("2,499,996", timeout=90_000)


def test_mcdn_beside_the_ordinary_model(visit):
    me = visit()
    me.row("An MCDN’s extra constraint").click()
    expect(me.findings.locator("dd")).to_have_text(["12", "23"])
    expect(me.page.get_by_test_id("aside")).to_contain_text("5*")
    me.row("1 ⊥ 5 | {2, 3, 4}").hover()
    me.expect_role("c", "234")
    me.button("Factors").click()
    me.row("F(x3|x5)").hover()
    me.expect_role("parent", "5")
    me.button("A cell").click()
    expect(me.findings.locator(".row")).to_have_count(4)
    me.click("2")
    expect(me.findings.locator(".row")).to_have_count(8)
    value = me.findings.locator(".result").text_content().rpartition(" = ")[2]
    expect(me.page.get_by_test_id("aside")).to_contain_text(f"gives the same: {value}")


def test_simulated_example_fits_both_models_and_survives_a_reload(visit):
    me = visit()
    me.row("Simulated data").click()
    me.expect_count(13)
    me.press("8")
    me.page.reload()
    number = re.compile(r"\d")
    expect(me.findings.locator("dd")).to_have_text(["10", number, number, "13", number, number])


def test_effect_is_drawn_as_z_is_clicked_and_its_estimate_plotted(visit):
    me = visit("#example=back-door")
    expect(me.edge("p->x")).to_have_attribute("data-role", "biasing")
    me.click("p")
    me.expect_role("z", "mp")
    expect(me.canvas.locator('[data-role="biasing"]')).to_have_count(0)
    me.page.goto(me.page.url.partition("#")[0] + "#example=smoking")
    expect(me.row("Risk difference")).to_contain_text("0.160")
    expect(me.page.get_by_text("under intervention")).to_be_visible()
