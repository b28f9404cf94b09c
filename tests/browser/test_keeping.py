"""Nothing is ever lost."""

import re

from playwright.sync_api import expect

import rig
from visitor import FIGURE_1A, FIGURE_1A_EDGES, link


def view(visitor):
    visitor.settle()
    visitor.page.mouse.move(0, 0)
    drawing = visitor.canvas.locator(".drawing [data-vertex], .drawing .line")
    script = """(parts) => parts.map((part) =>
        ["transform", "data-roles", "d"].map((name) => part.getAttribute(name)).join())"""
    return (
        sorted(drawing.evaluate_all(script)),
        visitor.findings.text_content(),
        visitor.count.text_content(),
    )


def test_link_gives_the_same_view_after_a_reload_and_under_panel_serve(visit):
    me = visit(link(FIGURE_1A + "1 [levels=3]"))
    me.lens("Separation")
    me.click("1", "4", "3")
    me.drag("3", (200, 520), holding="Alt")
    seen = view(me)
    me.button("Copy link").click()
    copied = me.page.evaluate("navigator.clipboard.readText()")
    me.page.reload()
    assert view(me) == seen
    with rig.panel_serve("--prefix", "lab", path="lab/app") as other:
        assert view(visit(copied[copied.index("#") :], at=other.url)) == seen


def test_link_can_be_edited_by_hand(visit, server):
    me = visit(link(FIGURE_1A))
    me.page.goto(server.url + "#g=a->b<->c&lens=heads&h=b,c")
    me.expect_edges("a->b", "b<->c")
    me.expect_role("tail", "a")
    me.press("Control+z")
    me.expect_edges(*FIGURE_1A_EDGES)


def test_damaged_link_says_so_and_is_not_overwritten(visit, server):
    damaged = link("dag {\na -> b\nb <")
    me = visit(damaged)
    expect(me.alert).to_contain_text("This link is damaged")
    expect(me.text).to_have_value("dag {\na -> b\nb <")
    assert me.page.url == server.url + damaged
    me.drag((150, 220), (400, 220))
    expect(me.page).to_have_url(re.compile("1%20-%3E%202"))
    me.page.go_back()
    expect(me.page).to_have_url(server.url + damaged)


def test_page_comes_back_after_a_restart(visit):
    with rig.admg_serve() as own:
        me = visit(link(FIGURE_1A), at=own.url)
        me.drag("1", "3")
        me.click("4")
        seen = view(me)
        own.stop()
        expect(me.alert).to_contain_text("connection to the server was lost")
        own.start()
        expect(me.alert).to_have_count(0)
        assert view(me) == seen
        me.drag("1", "4")
        me.expect_edges(*FIGURE_1A_EDGES, "1->3", "1->4")


def test_saved_file_opens_again_from_the_menu_by_dropping_and_from_the_command(visit):
    me = visit(link(FIGURE_1A + "2 [levels=4]", "lens=partition&w=3,4"))
    saved, seen = me.download(me.button("Save").click), view(me)
    other = visit()
    with other.page.expect_file_chooser() as chooser:
        other.button("Open").click()
    chooser.value.set_files(saved)
    other.expect_edges(*FIGURE_1A_EDGES)
    assert view(other) == seen
    other.press("Control+z")
    other.expect_edges()
    drop(other, "graph.dag", saved.read_text("utf-8"))
    other.expect_edges(*FIGURE_1A_EDGES)
    with rig.admg_serve(saved) as own:
        assert view(visit(at=own.url)) == seen


def test_bad_files_are_refused_and_the_drawing_stays(visit):
    me = visit(link(FIGURE_1A))
    drop(me, "loop.dag", "a -> b\nb -> a")
    expect(me.alert).to_contain_text("loop.dag was not opened: line 2")
    drop(me, "huge.dag", " " * 2_000_001)
    expect(me.alert).to_contain_text("more than 2,000,000 bytes")
    me.expect_edges(*FIGURE_1A_EDGES)


def drop(visitor, name, text):
    script = """([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
    }"""
    transfer = visitor.page.evaluate_handle(script, [name, text])
    visitor.canvas.dispatch_event("drop", {"dataTransfer": transfer})
