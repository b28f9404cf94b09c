from playwright.sync_api import expect

from visitor import FIGURE_1A, link

LAPTOP, PHONE = (1280, 720), (390, 844)
LARGE = "u [latent]; u -> cause_0; " + "; ".join(
    f"cause_{i} -> cause_{j}" for i in range(11) for j in (i + 1, i + 2)
)
BOXES = "parts => parts.map((part) => part.getBoundingClientRect().toJSON()).filter((b) => b.width)"
SMALLEST_TYPE = """(parts) => Math.min(...parts
    .filter((part) => part.checkVisibility() && part.textContent && !part.children.length)
    .map((part) => parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1)))"""


def width(part):
    return part.bounding_box()["width"]


def expect_clear_of_the_bars(me):
    [canvas], bars = me.canvas.evaluate_all(BOXES), me.page.locator(".bar").evaluate_all(BOXES)
    for box in me.canvas.locator(".body, text.note").evaluate_all(BOXES):
        assert canvas["left"] <= box["left"] < box["right"] <= canvas["right"]
        for bar in bars:
            beside = box["right"] < bar["left"] or bar["right"] < box["left"]
            assert beside or box["bottom"] < bar["top"] or bar["bottom"] < box["top"]


def test_large_model_has_room_and_folds_and_dividers_outlast_a_reload(visit):
    me = visit(link(LARGE, "lens=heads"), size=LAPTOP)
    assert me.findings.bounding_box()["height"] >= 440 and width(me.canvas) >= 760
    expect(me.text).to_be_hidden()
    me.page.get_by_text("Graph as text").click()
    me.button("Show or fold: Factorization").press("Enter")
    divider = me.page.get_by_role("separator", name="The width of the results")
    me.drag((divider.bounding_box()["x"] + 4, 400), (780, 400))
    divider.press("ArrowLeft")
    me.page.reload()
    me.settle()
    expect(me.text).to_be_visible()
    expect(me.formula).to_be_hidden()
    assert abs(width(me.findings) - 524) < 3
    me.lens("Compare")
    pictures = me.page.get_by_test_id("aside").locator("svg")
    expect(pictures).to_have_count(2)
    expect(pictures.last).to_be_hidden()
    me.button("Latent projection").first.click()
    expect(pictures.last.locator(".vertex")).to_have_count(13)


def test_present_enlarges_the_graph_and_all_that_a_class_reads(visit):
    me = visit("#example=figure-1a", size=LAPTOP)
    small = width(me.vertex("1").locator(".body"))
    me.press("p")
    assert width(me.vertex("1").locator(".body")) > 1.1 * small
    expect_clear_of_the_bars(me)
    read = me.page.locator(":is(.drawing, .card, .findings, .equation, .count) *")
    assert read.evaluate_all(SMALLEST_TYPE) >= 20


def test_vertex_just_clicked_is_renamed_and_deleted_and_new_ones_stay_in_view(visit):
    me = visit(link(FIGURE_1A), size=LAPTOP)
    me.click("1")
    me.press("F2")
    me.page.keyboard.type("socioeconomic status")
    me.press("Enter")
    me.click("4")
    me.press("Delete")
    me.expect_edges("socioeconomic status->2", "2<->3")
    tools = me.page.locator(".tools").bounding_box()
    me.drag("2", (tools["x"] + tools["width"] - 40, tools["y"] + tools["height"] + 8))
    expect(me.canvas.locator("[data-vertex]")).to_have_count(4)
    expect_clear_of_the_bars(me)


def test_phone_shows_the_instruction_the_verdict_and_download(visit):
    me = visit(size=PHONE, has_touch=True, is_mobile=True)
    me.press("w")
    for part in (me.page.get_by_test_id("card").locator("p"), me.findings.locator(".verdict")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect_clear_of_the_bars(me)
    me.press("x")
    expect(me.button("Download")).to_be_in_viewport(ratio=0.99)
