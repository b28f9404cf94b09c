import math
import re

from playwright.sync_api import expect

from visitor import FIGURE_1A, FIGURE_1A_EDGES, link


def test_four_drags_give_figure_1a(visit):
    me = visit()
    expect(me.page.locator('[data-tool="directed"]')).to_have_attribute("aria-pressed", "true")
    expect(me.page.get_by_text("Drag anywhere")).to_be_visible()
    me.drag((150, 220), (400, 220))
    me.drag("2", (400, 450), holding="Shift")
    me.drag("2", (680, 340))
    me.page.locator('[data-tool="bidirected"]').click()
    me.drag("3", "4")
    me.expect_edges(*FIGURE_1A_EDGES)
    me.expect_count(12)
    expect(me.formula).to_have_text("p(x1,x2,x3,x4)=p(x3,x4|x1,x2)p(x2|x1)p(x1)")
    expect(me.text).to_have_value("1 -> 2\n2 -> 4\n2 <-> 3\n3 <-> 4")
    expect(me.page.locator(".count")).to_have_text(re.compile(r"\+4.*6 heads.*saturated 15"))
    me.button("copy LaTeX").click()
    copied = me.page.evaluate("navigator.clipboard.readText()")
    assert copied == me.formula.get_attribute("data-latex")
    assert copied.endswith(r"p(x_{3}, x_{4} \mid x_{1}, x_{2})\, p(x_{2} \mid x_{1})\, p(x_{1})")


def test_cycle_is_shown_before_the_drop_and_then_refused(visit):
    me = visit(link(FIGURE_1A))
    me.drag("4", "1", drop=False)
    me.expect_role("cycle", "124")
    expect(me.edge("2->4")).to_have_attribute("data-role", "cycle")
    me.page.mouse.up()
    expect(me.alert).to_contain_text("1 → 2 → 4 → 1")
    me.expect_edges(*FIGURE_1A_EDGES)
    me.expect_role("cycle", "")


def test_drag_shows_what_it_would_do_to_the_count_and_escape_cancels_it(visit):
    me = visit(link('a [pos="0,0"] b [pos="200,0"] c [pos="100,150"] a -> c'))
    me.drag("b", "c", drop=False)
    expect(me.page.get_by_test_id("preview")).to_have_text("+2 parameters")
    me.press("Escape")
    me.page.mouse.up()
    me.settle()
    me.expect_edges("a->c")


def test_add_move_rename_and_erase(visit):
    me = visit(link(FIGURE_1A, "w=3"))
    me.page.mouse.dblclick(120, 520)
    expect(me.vertex("5")).to_be_visible()
    me.drag("5", (200, 560), holding="Alt")
    assert math.dist(me.at("5"), (200, 560)) < 2
    me.vertex("2").dblclick()
    me.page.keyboard.type("blood pressure")
    me.press("Enter")
    me.expect_edges("1->blood pressure", "blood pressure->4", "3<->blood pressure", "3<->4")
    me.expect_role("chosen", "3")
    me.press("e")
    me.click("3<->4", "1")
    me.expect_edges("blood pressure->4", "3<->blood pressure")
    assert me.attributes("data-vertex") == {"blood pressure", "3", "4", "5"}


def test_rename_to_a_name_in_use_is_refused(visit):
    me = visit(link(FIGURE_1A))
    me.vertex("2").dblclick()
    me.press("4", "Enter")
    expect(me.alert).to_contain_text('already a vertex "4"')
    me.expect_edges(*FIGURE_1A_EDGES)


def test_bows_part_and_edges_go_around_vertices(visit):
    me = visit(link('a [pos="0,0"] b [pos="200,0"] c [pos="400,0"] a -> b; a <-> b; a -> c'))
    assert math.dist(me.at("a->b"), me.at("a<->b")) > 30
    assert (
        math.dist(me.at("a->c"), me.at("b"))
        > me.vertex("b").locator(".body").bounding_box()["height"] / 2 + 8
    )


def test_names_are_text_and_fit_their_vertices(visit):
    names = [
        "<img src=x onerror=alert(1)>",
        "Größe (cm)",
        "$\\alpha$ **R&D**",
        "WWWWWWWWWWWW",
        "年齢",
        "__proto__",
    ]
    me = visit(link(" -> ".join(f'"{name}"' for name in names)))
    assert me.attributes("data-vertex") == set(names)
    for title in ("Heads", "Separation", "Partition", "Districts"):
        me.lens(title)
        me.canvas.locator("[data-vertex]").first.click()
        expect(me.findings.locator(".chip").or_(me.findings.locator(".row")).first).to_be_visible()
        expect(me.findings).to_contain_text(names[0])
    expect(me.formula).to_contain_text(names[2])
    expect(me.page.locator("img")).to_have_count(0)
    for vertex in me.canvas.locator("[data-vertex]").all():
        name, body = (vertex.locator(part).bounding_box()["width"] for part in (".name", ".body"))
        assert name < body


def test_typing_keeps_the_cursor_and_what_is_known_of_vertices(visit):
    me = visit(link(FIGURE_1A + "1 [levels=3, exposure]"))
    before = me.at("2")
    me.text.click()
    me.press("Control+Home")
    me.page.keyboard.type("1 <-> 3\n", delay=25)
    me.expect_edges(*FIGURE_1A_EDGES, "1<->3")
    expect(me.text).to_have_value(
        "1 <-> 3\n1 -> 2\n2 -> 4\n2 <-> 3\n3 <-> 4\n1 [exposure, levels=3]"
    )
    assert me.text.evaluate("area => area.selectionStart") == 8
    assert me.at("2") == before
    expect(me.page).to_have_url(re.compile("exposure,levels=%223%22"))
    me.press("Control+z")
    me.expect_edges(*FIGURE_1A_EDGES)
    expect(me.text).to_have_value("1 -> 2\n2 -> 4\n2 <-> 3\n3 <-> 4\n1 [exposure, levels=3]")


def test_typing_mistake_names_its_line_and_leaves_the_drawing(visit):
    me = visit(link(FIGURE_1A))
    me.text.fill("a -> b\nb -> c\nc -> a")
    expect(me.alert).to_contain_text('line 3: "c -> a" closes the cycle')
    me.expect_edges(*FIGURE_1A_EDGES)
    me.page.reload()
    expect(me.text).to_have_value("a -> b\nb -> c\nc -> a")
    me.text.fill("a -> b\nb -> c")
    me.expect_edges("a->b", "b->c")
    expect(me.alert).to_have_count(0)


def test_sketch_stands_in_for_its_edge_until_the_server_answers(visit, server):
    me = visit(link(FIGURE_1A))
    me.drag("1", "3", drop=False)
    with server.paused():
        me.page.mouse.up()
        expect(me.canvas.locator(".sketch .line")).to_have_count(1)
    me.expect_edges(*FIGURE_1A_EDGES, "1->3")
    expect(me.canvas.locator(".sketch")).to_have_count(0)


def test_typing_before_an_edge_is_answered_keeps_both(visit, server):
    me = visit(link(FIGURE_1A))
    me.drag("1", "3", drop=False)
    with server.paused():
        me.page.mouse.up()
        me.text.click()
        me.page.keyboard.press("Control+End")
        me.page.keyboard.type("\n1 -")
    me.expect_edges(*FIGURE_1A_EDGES, "1->3")
    me.page.keyboard.type("> 4")
    me.expect_edges(*FIGURE_1A_EDGES, "1->3", "1->4")


def test_typing_before_an_undo_is_answered_keeps_both(visit, server):
    me = visit(link(FIGURE_1A))
    me.drag("1", "3")
    me.text.click()
    with server.paused():
        me.page.keyboard.press("Control+z")
        me.page.keyboard.press("Control+End")
        me.page.keyboard.type("\n1 -> 4")
    me.expect_edges(*FIGURE_1A_EDGES, "1->4")


def test_link_that_is_copied_at_once_has_the_last_edge(visit, server):
    me = visit(link(FIGURE_1A))
    me.drag("1", "3", drop=False)
    with server.paused():
        me.page.mouse.up()
        me.button("Copy link").click()
    expect(me.page.get_by_text("Link copied")).to_be_visible()
    assert "1%20-%3E%203" in me.page.evaluate("navigator.clipboard.readText()")
