import re
from dataclasses import replace

from playwright.sync_api import expect

import admg
from admg.formula.symbols import Symbols
from admg.formula.tree import Fraction, Probability, Product, Sum
from admg_explorer.report.mathematics import typeset
from shapes import bidirected_grid, complete_bidirected
from visitor import FIGURE_1A, link


def test_districts_and_blankets(visit):
    me = visit(link(FIGURE_1A))
    expect(me.findings).to_contain_text("2 districts")
    expect(me.canvas.locator(".region")).to_have_count(2)
    me.click("4")
    expect(me.findings).to_contain_text("3 districts of an(W)")
    me.row("mb(4, an(W)) = {2}").hover()
    me.expect_role("blanket", "2")


def test_heads_light_up_and_say_why_not(visit):
    me = visit(link(FIGURE_1A))
    me.lens("Heads")
    expect(me.findings.locator(".row .aside")).to_have_text(["1", "2", "1", "2", "2", "4"])
    me.row("{2, 3}").hover()
    me.expect_role("head", "23")
    me.expect_role("tail", "1")
    me.click("3", "4")
    expect(me.findings).to_contain_text("H is a head")
    me.expect_role("tail", "12")
    me.click("2")
    expect(me.findings).to_contain_text("directed path 2 → 4")
    me.click("2", "4", "1")
    expect(me.findings).to_contain_text("split between 2 districts")


def test_separation(visit):
    me = visit(link(FIGURE_1A))
    me.lens("Separation")
    me.click("1", "4")
    expect(me.findings).to_contain_text("This path is open: 1 → 2 → 4")
    expect(me.edge("2->4")).to_have_attribute("data-role", "path")
    expect(me.canvas).to_contain_text("non-collider, not in C")
    me.expect_role("connected", "24")
    me.findings.get_by_role("button", name="{2}", exact=True).click()
    me.expect_role("c", "2")
    expect(me.findings).to_contain_text("3: collider, not in an(C)")
    me.row("3 ⊥ 1").click()
    me.expect_role("a", "3")
    expect(me.findings).to_contain_text("the empty set separates")
    me.page.locator('[data-slot="B"]').click()
    me.click("2")
    me.expect_role("b", "12")
    expect(me.page.locator('[data-verdict="never"]')).to_contain_text("Nothing separates")
    expect(me.findings).not_to_contain_text("empty set")


def test_partition_steps_and_margin(visit):
    me = visit(link(FIGURE_1A))
    me.lens("Partition")
    me.click("2", "3", "4")
    expect(me.findings).to_contain_text("[W] = {{3, 4}, {2}}")
    expect(me.page.get_by_test_id("margin")).to_have_text(re.compile(r"^p\(x2,x3,x4\)=Σx1p"))
    me.button("Step through ›").click()
    me.page.mouse.move(50, 300)
    me.expect_role("head", "34")
    me.expect_role("remaining", "2")
    me.button("Next ›").click()
    me.expect_role("head", "2")
    me.button("Add ancestors").click()
    expect(me.findings).to_contain_text("W is ancestral")


def test_figure_2b(visit):
    me = visit()
    me.row("Evans and Richardson, Figure 2(b)").click()
    me.expect_count(22)
    expect(me.page.locator(".count")).to_contain_text("13 heads")
    me.lens("Partition")
    me.click("0", "3", "4")
    expect(me.findings).to_contain_text("[W] = {{0, 3, 4}}")


def test_factors_and_vertices_light_each_other(visit):
    me = visit(link(FIGURE_1A))
    factors = me.formula.locator(".factor")
    factors.first.hover()
    me.expect_role("head", "34")
    me.expect_role("tail", "12")
    me.vertex("2").hover()
    expect(factors.nth(0)).to_have_attribute("data-linked", "tail")
    expect(factors.nth(1)).to_have_attribute("data-linked", "head")


def test_count_stays_exact_and_heads_are_paged(visit):
    me = visit(link(admg.dumps(complete_bidirected(60)), "lens=heads"))
    me.expect_count(2**60 - 1)
    me.button("Next ›").click()
    expect(me.findings).to_contain_text("17–32")


def test_slow_count_blocks_no_one_and_never_outlives_its_graph(visit):
    me, neighbour = visit(link(FIGURE_1A)), visit()
    me.text.fill(admg.dumps(bidirected_grid(11)))
    expect(me.vertex("v10_10")).to_be_attached()
    assert me.count.get_attribute("data-value") is None
    neighbour.drag((150, 220), (400, 220))
    neighbour.expect_count(3)
    expect(me.count).to_have_text("counting")
    me.text.fill(admg.dumps(bidirected_grid(6)))
    me.expect_count(1_732_082_741)  # OEIS A059525


def test_model_is_chosen_beside_the_count_and_kept_in_the_link(visit):
    me = visit(link("a -> b <-> c"))
    me.page.get_by_role("group", name="Model").get_by_text("MCDN").click()
    me.expect_count(5)
    expect(me.formula).to_contain_text("C(F(b|a),F(c))")
    me.formula.locator(".factor").last.hover()
    me.expect_role("head", "bc")
    me.page.reload()
    me.expect_count(5)


def test_front_door_formula_is_typeset_with_its_fraction_and_sums(visit):
    x, m, y = (Symbols("xmy")[v] for v in "xmy")
    other = replace(x, mark="′")
    inner = Sum((other,), Product((Probability((y,), (m, other)), Probability((other,)))))
    formula = Sum((m,), Product((Fraction(Probability((m, x)), Probability((x,))), inner)))
    script = """async (pieces) => {
        const drawn = (await importShim("admg/panels/math.js")).typeset(pieces);
        const parts = [...drawn.querySelectorAll("mfrac > *")];
        return [drawn.textContent, parts.map((part) => part.textContent)];
    }"""
    drawn = visit().page.evaluate(script, typeset(formula))
    assert drawn == ["Σmp(m,x)p(x)Σx′p(y|m,x′)p(x′)", ["p(m,x)", "p(x)"]]


def test_formulas_with_long_names_stay_within_the_panel(visit):
    name = '"Census Tract Geographical Location"'
    me = visit(
        link(f'{name} [levels="inner city|outer suburbs"] {name} -> b <-> c', "lens=parameters")
    )
    expect(me.findings).to_contain_text("Theorem 5.1")
    assert me.findings.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
