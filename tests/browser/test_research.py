"""Hidden variables and comparison."""

from playwright.sync_api import expect

from visitor import link


def test_hiding_a_vertex_projects_it_out_everywhere(visit):
    me = visit(
        link('a [pos="0,0"] L [pos="200,0"] b [pos="100,180"] c [pos="300,180"] a -> L -> {b c}')
    )
    me.expect_count(7)
    me.press("u")
    me.click("L")
    aside = me.page.get_by_test_id("aside")
    expect(aside.locator(".vertex")).to_have_text(["a", "b", "c"])
    expect(me.formula).to_have_text("p(a,b,c)=p(b,c|a)p(a)")
    expect(me.page.locator(".count")).to_contain_text("3 observed variables")
    aside.locator("g.bidirected .handle").hover(force=True)
    expect(me.canvas.locator('g[data-role="path"]')).to_have_count(2)
    expect(me.edge("L->c")).to_have_attribute("data-role", "path")
    expect(aside).to_contain_text("b ↔ c  from b ← L → c")
    me.press("d")
    me.click("L")
    expect(me.alert).to_contain_text("L is hidden")
    me.button("Make it the working graph").click()
    me.expect_edges("a->b", "a->c", "b<->c")
    expect(aside).to_be_hidden()


def test_pin_edit_and_follow_the_witness(visit):
    me = visit(link('a [pos="0,0"] b [pos="200,0"] c [pos="100,180"] a -> b -> c', "lens=compare"))
    me.button("Pin this graph").click()
    me.row("change a → b to b → a").click()
    me.expect_edges("b->a", "b->c")
    expect(me.findings).to_contain_text("Equivalent models")
    me.drag("a", "c")
    expect(me.findings).to_contain_text("the pinned one is a submodel")
    expect(me.findings).to_contain_text("7 parameters against 5 pinned: 2 more")
    me.page.reload()
    me.row("a ⊥ c | b").click()
    expect(me.findings).to_contain_text("This path is open: a → c")


def test_second_graph_from_a_file_and_the_ancestral_graph(visit, tmp_path):
    me = visit(link("z -> x -> y; x <-> y", "lens=compare"))
    expect(me.page.get_by_test_id("aside")).to_contain_text("maximal ancestral graph")
    me.button("Make it the working graph").click()
    me.expect_edges("z->x", "x->y", "z->y")
    (tmp_path / "rival.dot").write_text("digraph { z -> x; y -> x }")
    with me.page.expect_file_chooser() as chooser:
        me.button("Load a second graph").click()
    chooser.value.set_files(tmp_path / "rival.dot")
    expect(me.findings).to_contain_text("y ⊥ z")
    me.expect_edges("z->x", "x->y", "z->y")


def test_undirected_edges_have_a_tool_and_keep_their_rule(visit):
    me = visit(link('a [pos="0,0"] b [pos="200,0"] c [pos="400,0"] d [pos="200,180"] b -> d'))
    me.page.locator('[data-tool="undirected"]').click()
    me.drag("a", "b")
    me.drag("b", "c")
    me.expect_count(7)
    expect(me.formula).to_contain_text("p(d|b)φ1(a,b)φ2(b,c)")
    me.drag("c", "d")
    expect(me.alert).to_contain_text("no arrowhead")
    me.page.reload()
    me.expect_edges("a--b", "b--c", "b->d")
