from playwright.sync_api import expect

import rig
from visitor import FIGURE_1A, FIGURE_1A_EDGES, link


def test_gallery_has_thumbnails_and_a_teachers_own_examples(visit, tmp_path):
    (tmp_path / "week1.dag").write_text(
        'dag { title="Smoking <b>" note="Look at tar." view="lens=heads&h=tar" smoke -> tar }'
    )
    (tmp_path / "broken.dag").write_text("a -> b -> a")
    with rig.admg_serve("--examples", tmp_path) as own:
        me = visit(at=own.url)
        me.button("Examples").click()
        expect(me.page.locator('[data-example="verma"] .vertex')).to_have_count(4)
        expect(me.page.locator('[data-example="own/broken.dag"]')).to_contain_text("cycle")
        me.page.get_by_role("dialog").get_by_text("Smoking <b>").click()
        me.expect_role("tail", ["smoke"])
        expect(me.page.get_by_test_id("card")).to_contain_text("Look at tar.")


def test_tour_runs_on_the_live_canvas_and_gives_the_drawing_back(visit):
    me = visit(link("mine -> yours"))
    me.button("Tour").click()
    card = me.page.get_by_test_id("card")
    expect(me.page.locator('[data-verdict="yes"]')).to_be_visible()
    me.click("2")
    expect(me.page.locator('[data-verdict="no"]')).to_be_visible()
    for step in range(2, 9):
        card.get_by_text("Next").click()
        expect(card).to_contain_text(f"{step} of 8")
    me.expect_count(12)
    card.get_by_text("Finish").click()
    me.expect_edges("mine->yours")


def test_term_is_defined_on_hover(visit):
    me = visit(link(FIGURE_1A, "lens=heads"))
    me.findings.locator('[data-term="tail"]').hover()
    expect(me.page.get_by_role("tooltip")).to_contain_text("Definition 4.4")


def test_hasse_diagram_is_linked_with_the_canvas_and_the_steps(visit):
    me = visit(link(FIGURE_1A, "lens=partition&w=2,3,4"))
    nodes = me.findings.locator(".node")
    expect(nodes).to_have_count(5)
    nodes.get_by_text("{2, 3}").hover()
    me.expect_role("head", "23")
    nodes.get_by_text("{2}").click()
    expect(me.findings).to_contain_text("step 2 of 2")
    expect(me.findings.locator(".node.gone")).to_have_count(4)
    me.vertex("4").hover()
    expect(me.findings.locator('.node[data-linked="head"]')).to_have_count(2)


def test_other_views_of_the_drawing(visit):
    me = visit(link(FIGURE_1A, "lens=separation&a=1&b=3&c=2"))
    me.page.get_by_label("↔ as parents").check()
    expect(me.canvas.locator(".cause")).to_have_count(2)
    me.page.get_by_label("Augmented").check()
    expect(me.canvas.locator("g.link")).to_have_count(3)
    expect(me.canvas.locator('g.link[data-role="path added"]')).to_have_count(1)
    me.expect_role("faded", "4")
    me.page.get_by_label("Augmented").uncheck()
    me.expect_edges(*FIGURE_1A_EDGES)


def test_presenting_hides_results_and_reveals_them_one_at_a_time(visit):
    me = visit(link(FIGURE_1A, "lens=separation&a=1&b=4"))
    me.button("Present").click()
    expect(me.text).to_be_hidden()
    me.button("Hide results").click()
    verdict = me.findings.locator(".verdict strong")
    expect(verdict).to_be_hidden()
    expect(me.canvas.locator('[data-role="path"]')).to_have_count(0)
    me.press("Space")
    expect(verdict).to_be_visible()
    expect(me.edge("1->2")).to_have_attribute("data-role", "path")
    expect(me.count).to_be_hidden()
    me.page.locator(".count .covered").click()
    me.expect_count(12)
    me.click("2")
    expect(verdict).to_be_hidden()
    me.press("Escape", "4", "PageDown")
    me.page.reload()
    expect(me.findings.locator(".row")).to_have_count(1)
    me.expect_role("head", "34")
    me.press("PageDown")
    me.expect_role("head", "2")


def test_student_answers_on_the_canvas_and_in_a_field(visit):
    me = visit(link(FIGURE_1A, "h=3,4&ask=tail"))
    me.click("2")
    me.button("Check").click()
    expect(me.page.locator('[data-verdict="wrong"]')).to_be_visible()
    expect(me.edge("1->2")).to_have_attribute("data-role", "path")
    me.expect_role("chosen", "2")
    me.click("1")
    me.button("Check").click()
    expect(me.page.locator('[data-verdict="right"]')).to_be_visible()
    me.button("Practise").click()
    me.row("Parameter count").click()
    me.page.get_by_label("Your answer").press_sequentially("12\n")
    expect(me.findings).to_contain_text("1 of 2")


def test_click_fixes_a_vertex_and_takes_its_arrowheads(visit):
    me = visit("#example=verma&lens=fixing")
    me.expect_role("fixable", "134")
    me.click("2")
    expect(me.findings).to_contain_text("2 cannot be fixed")
    me.click("3")
    me.expect_role("fixed", "3")
    me.expect_edges("1->2", "3->4", "2<->4")
    expect(me.page.get_by_test_id("kernel")).to_be_visible()
