import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from visitor import FIGURE_1A, link


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(visit, scheme):
    me = visit(link(FIGURE_1A, "w=2,3,4&h=2,4&a=1&b=3&step=1&tour=1"), color_scheme=scheme)
    for key in ["1", "2", "3", "4", "g", "Escape", "x", "Escape", "?", "Escape", "p", "h"]:
        me.press(key)
        if key != "Escape":
            assert not serious_faults(me.page), key


def test_theme_follows_the_system_until_it_is_switched(visit):
    me = visit(color_scheme="dark")
    frame = me.page.locator(".admg")
    expect(frame).to_have_css("background-color", "rgb(23, 28, 36)")
    me.button("Theme").click()
    me.page.reload()
    me.settle()
    expect(frame).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize("size", [(360, 740), (820, 1100), (1024, 768), (1920, 1080)])
def test_nothing_spills_sideways(visit, size):
    me = visit(link(FIGURE_1A, "lens=partition"), size=size)
    parts = [me.vertex("1"), me.vertex("4"), me.count, me.formula, me.text, me.findings]
    for part in [*parts, me.button("Help"), me.button("Partition"), me.page.locator(".tools")]:
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= size[0] + 1
