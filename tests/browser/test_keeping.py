"""Nothing is ever lost."""

import re

import psutil
import pytest
from playwright.sync_api import expect

import rig
from visitor import FIGURE_1A, FIGURE_1A_EDGES, link


def view(visitor):
    visitor.settle()
    expect(visitor.count).to_have_attribute("data-value", re.compile(r"\d"))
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


TABLE = "a,b,c,cases,controls\n" + "".join(
    f"{a},{b},{c},{9 + 7 * a * b + c},{30 - a - 9 * b * c}\n"
    for a in range(3)
    for b in range(2)
    for c in range(2)
)
THREE = 'a [pos="0,0"] b [pos="200,0"] c [pos="100,160"]'


def fitting(me):
    """Load data, choose its counts, and try three models."""
    drop(me, "trial.csv", TABLE)
    me.button("Count by controls").first.click()
    me.button("History").click()
    for tried, edge in enumerate(["ab", "bc"], 1):
        expect(me.findings.locator(".row .detail")).to_have_count(tried)
        me.drag(*edge)
    expect(me.findings.locator(".row .detail")).to_have_count(3)
    return me


def expect_view(visitor, seen):
    expect(visitor.findings).to_have_text(seen[1])
    visitor.settle()
    assert view(visitor)[0] == seen[0]


def test_data_history_and_undo_survive_a_reload_and_a_restart(visit):
    with rig.admg_serve() as own:
        me = fitting(visit(link(THREE), at=own.url))
        seen = view(me)
        me.page.reload()
        expect_view(me, seen)
        own.stop()
        expect(me.alert).to_contain_text("connection to the server was lost")
        own.start()
        expect(me.alert).to_have_count(0)
        expect_view(me, seen)
        me.press("Control+z")
        me.expect_edges("a->b")
        assert "controls" not in me.page.url and me.page.evaluate("localStorage.length") == 0
        elsewhere = visit(me.page.url.removeprefix(own.url), at=own.url)
        expect(elsewhere.findings).to_contain_text("needs the file trial.csv")
        elsewhere.expect_count(6)


def test_removed_data_is_gone_from_the_tab(visit):
    me = fitting(visit(link(THREE)))
    files = "Object.keys(sessionStorage).filter((key) => key.startsWith('admg-file')).length"
    assert me.page.evaluate(files) == 1
    me.button("Data").click()
    me.button("Remove the data").click()
    me.page.wait_for_function(f"{files} === 0")


def test_stalled_server_is_announced_and_save_still_works(visit):
    with rig.admg_serve() as own:
        me = visit(link(FIGURE_1A), at=own.url)
        with own.paused():
            me.drag("1", "3", drop=False)
            me.page.mouse.up()
            expect(me.alert).to_contain_text("not answering")
            saved = me.download(
                me.page.get_by_role("dialog").get_by_role("button", name="Save").click
            )
            assert "1 -> 2" in saved.read_text("utf-8")
        expect(me.alert).to_have_count(0)
        me.expect_edges(*FIGURE_1A_EDGES, "1->3")


def test_typing_goes_on_through_a_stall(visit):
    with rig.admg_serve() as own:
        me = visit(at=own.url)
        me.text.click()
        with own.paused():
            me.page.keyboard.type("a -> b")
            expect(me.alert).to_contain_text("Save does not have them yet")
            me.page.keyboard.type(" -> c")
        me.expect_edges("a->b", "b->c")
        expect(me.text).to_be_focused()


def test_edits_that_a_dead_server_never_answered_are_made_by_the_next(visit):
    with rig.admg_serve() as own:
        me = visit(link(FIGURE_1A), at=own.url)
        psutil.Process(own.process.pid).suspend()
        for end in "34":
            me.drag("1", end, drop=False)
            me.page.mouse.up()
            me.page.keyboard.press("t")
        me.text.fill(me.text.input_value() + "\n5 -> 1")
        own.process.kill()
        own.process.wait()
        own.start()
        me.expect_edges(*FIGURE_1A_EDGES, "1->3", "1->4", "5->1")
        expect(me.page.get_by_text("were left out")).to_be_visible()


def test_page_works_with_storage_blocked(visit):
    blocked = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new DOMException(); }})"""
    me = visit(link(THREE), script=blocked)
    me.press("m")
    fitting(me)
    expect(me.page.get_by_text("cannot keep trial.csv")).to_be_visible()
    me.page.reload()
    me.expect_edges("a->b", "b->c")
    expect(me.findings).to_contain_text("needs the file trial.csv")


@pytest.mark.parametrize("serve", [rig.admg_serve, rig.panel_serve])
def test_opening_a_link_is_one_entry_of_the_history(visit, serve):
    with serve() as own:
        me = visit(link("a -> b"), at=own.url)
        before = me.page.evaluate("history.length")
        me.page.goto(own.url + link("x -> y"))
        me.expect_edges("x->y")
        me.drag("x", (200, 200))
        assert (before, me.page.evaluate("history.length")) == (2, 3)
        me.page.go_back()
        me.expect_edges("a->b")


def test_mistake_is_marked_and_its_line_is_one_click_away(visit):
    me = visit()
    me.text.fill("\n".join("a => b" if i == 68 else f"v{i} -> w" for i in range(1, 90)))
    expect(me.text).to_have_attribute("data-mistake", "68")
    me.button("line 68").click()
    script = "(area) => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert me.text.evaluate(script) == "a => b"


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
