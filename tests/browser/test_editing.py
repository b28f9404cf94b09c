import math

import pytest
from playwright.sync_api import expect

from visitor import FIGURE_1A, FIGURE_1A_EDGES, link


def test_undo_and_redo_take_a_drag_or_an_example_as_one_step(visit):
    me = visit(link(FIGURE_1A))
    expect(me.button("Undo")).to_be_disabled()
    home = me.at("3")
    me.press("v")
    me.drag("3", (150, 500))
    me.button("Examples").click()
    me.page.locator('[data-example="bow"]').click()
    me.expect_edges("x->y", "x<->y")
    me.button("Undo").click()
    me.expect_edges(*FIGURE_1A_EDGES)
    me.press("Control+z", "f")
    assert me.at("3") == pytest.approx(home, abs=1)
    me.press("Control+Shift+z", "Control+Shift+z")
    me.expect_edges("x->y", "x<->y")
    expect(me.button("Redo")).to_be_disabled()


def test_select_several_then_move_align_and_delete(visit):
    me = visit(link(FIGURE_1A))
    me.press("v")
    (x2, y2), (x3, y3), one = me.at("2"), me.at("3"), me.at("1")
    me.drag((x2 + 70, y2 - 60), (x3 - 70, y3 + 60))
    me.drag("2", (x2 + 13, y2 + 31))
    assert me.at("3") == pytest.approx((x3 + 13, y3 + 31), abs=2)
    assert me.at("1") == one
    me.button("Align").click()
    expect(me.vertex("2")).to_have_attribute("transform", "translate(240 40)")
    me.press("Delete")
    assert me.attributes("data-vertex") == {"1", "4"}


def test_reverse_swap_and_bend_an_edge(visit):
    me = visit(link(FIGURE_1A))
    me.click("1->2")
    me.button("Reverse").click()
    expect(me.edge("2->1")).to_have_attribute("data-selected", "true")
    me.press("k")
    x, y = me.at("1<->2")
    me.drag("1<->2", (x, y - 70))
    assert me.at("1<->2") == pytest.approx((x, y - 70), abs=2)
    me.button("Unbend").click()
    me.settle()
    assert me.at("1<->2") == pytest.approx((x, y), abs=1)


def test_zoom_pan_fit_and_tidy(visit):
    me = visit(link('a [pos="0,300"] b [pos="300,0"] a -> b'))
    home, span = me.at("a"), math.dist(me.at("a"), me.at("b"))
    me.press("+")
    assert math.dist(me.at("a"), me.at("b")) == pytest.approx(1.25 * span, abs=1)
    zoomed, before = me.at("a"), me.canvas.locator("> g").get_attribute("transform")
    me.page.mouse.move(400, 300)
    me.page.mouse.wheel(0, 100)
    expect(me.canvas.locator("> g")).not_to_have_attribute("transform", before)
    assert me.at("a") == pytest.approx((zoomed[0], zoomed[1] - 100), abs=1)
    me.button("Fit view").click()
    assert me.at("a") == pytest.approx(home, abs=1)
    me.press("t")
    assert me.at("a")[1] < me.at("b")[1]


def test_by_keyboard_alone(visit):
    me = visit()
    for _ in range(40):
        me.press("Tab")
        if me.canvas.evaluate("canvas => canvas.matches(':focus')"):
            break
    me.press("n", "c", "n", "b", "c", "ArrowDown", "n")
    me.press("d", "ArrowUp", "ArrowRight", "c", "n", "b", "c", "ArrowDown", "Enter")
    me.expect_edges(*FIGURE_1A_EDGES)
    me.press("Enter")
    me.expect_role("chosen", "3")
    _, y = me.at("3")
    me.press("Shift+ArrowDown", "F2", "z", "Enter")
    assert me.at("z")[1] > y
    me.press("j", "Delete")
    me.expect_edges("1->2", "2->4", "4<->z")


def test_by_touch(visit):
    me = visit(size=(820, 1100), has_touch=True, is_mobile=True)
    me.touch(((150, 220), (400, 220)))
    me.page.locator('[data-tool="bidirected"]').tap()
    me.touch(("2", (400, 420)))
    me.expect_edges("1->2", "2<->3")
    me.vertex("3").tap()
    me.expect_role("chosen", "3")
    point = me.at("1")
    me.page.touchscreen.tap(*point)
    me.page.touchscreen.tap(*point)
    me.page.keyboard.type("age\n")
    me.expect_edges("age->2", "2<->3")
    me.expect_role("chosen", "3")
    me.touch(((350, 500), (300, 500)), ((450, 500), (500, 500)))
    assert math.dist(me.at("age"), me.at("2")) == pytest.approx(500, abs=5)
    me.expect_edges("age->2", "2<->3")
    me.findings.locator('[data-term="district"]').tap()
    expect(me.page.get_by_role("tooltip")).to_contain_text("bidirected")


def test_help_lists_the_keys_that_the_toolbar_shows(visit):
    me = visit()
    me.press("?")
    keys = me.page.get_by_role("dialog").locator("dt").all_text_contents()
    assert {"D", "B", "V", "E", "Ctrl+Z", "?"} <= set(keys)
    assert set(me.page.locator(".bar kbd").all_text_contents()) <= set(" ".join(keys).split())
