"""With 150 ms each way, whatever follows an action acts on its result."""

import re

import pytest
from playwright.sync_api import expect

from visitor import FIGURE_1A, link

SLOW = """
window.WebSocket = class extends WebSocket {
  send(data) { setTimeout(() => super.send(data), 150); }
  set onmessage(listener) { super.onmessage = (event) => setTimeout(() => listener(event), 150); }
};
"""
ONE = 'a [pos="0,0"]'


@pytest.fixture
def slowly(visit):
    return lambda address="": visit(address, script=SLOW)


def hurry(me, *keys):
    for key in keys:
        me.page.keyboard.press(key)


def at_the_first_vertex(me):
    me.canvas.focus()
    me.press("ArrowLeft")
    return me


def test_keys_act_on_the_new_vertex(slowly):
    me = at_the_first_vertex(slowly(link(ONE)))
    hurry(me, "n", "Delete")
    me.settle()
    assert me.attributes("data-vertex") == {"a"}
    hurry(me, "n", "F2", *"bed", "Enter")
    me.settle()
    assert me.attributes("data-vertex") == {"a", "bed"}


def test_chain_is_drawn_by_keys_each_edge_with_the_tool_of_its_moment(slowly):
    me = at_the_first_vertex(slowly(link(ONE)))
    hurry(me, "c", "n", "c", "n", "b", "c", "n", "d")
    me.expect_edges("a->b", "b->c", "c<->d")


def test_reverse_and_then_change_of_kind_are_both_done(slowly):
    me = slowly(link(FIGURE_1A))
    me.click("1->2")
    hurry(me, "r", "k", "Control+z")
    me.settle()
    me.expect_edges("2->1", "2->4", "2<->3", "3<->4")


def test_drag_from_a_vertex_that_was_just_renamed(slowly):
    me = slowly(link(FIGURE_1A))
    one, three = me.at("1"), me.at("3")
    me.page.mouse.dblclick(*one)
    me.page.keyboard.type("z\n")
    me.drag(one, three)
    me.expect_edges("z->2", "z->3", "2->4", "2<->3", "3<->4")


def test_widgets_and_clicks_keep_their_order(slowly):
    me = slowly(link(FIGURE_1A))
    tabs, (one, two, four) = me.page.locator(".lens-tabs"), map(me.at, "124")
    me.page.mouse.click(*one)
    me.page.mouse.click(*two)
    tabs.get_by_text("Heads").click()
    me.page.mouse.click(*four)
    expect(me.page).to_have_url(re.compile("&lens=heads&w=1,2&h=4$"))


def test_three_nexts_are_three_steps(slowly):
    me = slowly()
    me.press("w")
    me.page.get_by_test_id("card").get_by_text("Next ›").click(click_count=3)
    expect(me.page.get_by_test_id("card")).to_contain_text("4 of 8")
    me.press("4")
    me.findings.get_by_text("Step through").dblclick()
    expect(me.findings).to_contain_text("step 2 of")


def test_download_has_the_format_that_was_just_chosen(slowly):
    me = slowly(link(FIGURE_1A))
    me.press("x")

    def choose_and_download():
        me.page.get_by_text("Graphviz DOT").click()
        me.button("Download").click()

    assert me.download(choose_and_download).read_text("utf-8").startswith("digraph")


def test_slider_rests_on_the_value_of_the_table(slowly):
    me = slowly(link(ONE, "lens=parameters&values=uniform"))
    handle = me.page.locator(".noUi-handle")
    box = handle.bounding_box()
    me.page.mouse.move(box["x"] + 3, box["y"] + 3)
    me.page.mouse.down()
    for step in range(1, 25):
        me.page.mouse.move(box["x"] + 3 + 5 * step, box["y"] + 3)
        me.page.wait_for_timeout(20)
    me.page.mouse.up()
    me.page.wait_for_timeout(1500)
    value = float(handle.get_attribute("aria-valuetext"))
    assert value > 0.7
    expect(me.findings.locator(".result")).to_contain_text(f"p(a=1) = {1 - value:.3f}")


@pytest.mark.parametrize("unanswered", [False, True])
def test_typing_straight_after_a_paste(slowly, unanswered):
    me = slowly()
    if unanswered:  # the paste waits its turn, and the keys come before it is sent
        me.button("Heads").click()
    me.text.click()
    me.page.keyboard.insert_text('dag {\na [pos="0,0"]\nb [pos="1,2"]\na -> b\n}')
    me.page.keyboard.type("\nb -> c")
    me.expect_edges("a->b", "b->c")
    expect(me.text).to_have_value("a -> b\nb -> c")


def test_redo_straight_after_undo_although_its_button_is_behind(slowly):
    me = slowly(link(FIGURE_1A))
    me.drag("1", "3")
    expect(me.button("Undo")).to_be_enabled()
    for name in ("Undo", "Redo"):
        me.button(name).click(force=True)
    me.settle()
    expect(me.edge("1->3")).to_have_count(1)
