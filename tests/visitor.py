"""A visitor to the page, who has only a mouse, fingers and a keyboard."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

FIGURE_1A = """
1 [pos="0,0"] 2 [pos="220,0"] 3 [pos="220,200"] 4 [pos="440,100"]
1 -> 2 -> 4; 2 <-> 3 <-> 4
"""
FIGURE_1A_EDGES = {"1->2", "2->4", "2<->3", "3<->4"}


def link(text, rest=""):
    return "#g=" + quote(text) + (rest and f"&{rest}")


class Visitor:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_test_id("canvas")
        self.count = page.get_by_test_id("parameter-count")
        self.findings = page.get_by_test_id("findings")
        self.formula = page.get_by_test_id("factorization")
        self.text = page.locator(".graph-text textarea")
        self.alert = page.get_by_role("alert")

    def settle(self):
        """Wait until the scene answers all that the canvas has sent."""
        expect(self.canvas).to_have_attribute("data-settled", "true")

    def vertex(self, name):
        return self.canvas.locator(f'[data-vertex="{name}"]')

    def edge(self, name):
        return self.canvas.locator(f'[data-edge="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, text):
        return self.findings.locator(".row", has_text=text).first

    def at(self, what):
        """The point on screen of a vertex, of the middle of an edge, or a point itself."""
        if not isinstance(what, str):
            return what
        part = (
            self.edge(what).locator(".handle")
            if "->" in what or "--" in what
            else self.vertex(what).locator(".body")
        )
        box = part.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end, holding=None, drop=True):
        mouse, start, end = self.page.mouse, self.at(start), self.at(end)
        if holding:
            self.page.keyboard.down(holding)
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        if drop:
            mouse.up()
            self.settle()
        if holding:
            self.page.keyboard.up(holding)

    def click(self, *things):
        for thing in things:
            self.page.mouse.click(*self.at(thing))
            self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def touch(self, *strokes):
        """Move one finger, or several at once, each from a start to an end."""
        session = self.page.context.new_cdp_session(self.page)
        strokes = [(self.at(start), self.at(end)) for start, end in strokes]
        for i in range(6):
            points = [
                {"x": a[0] + (b[0] - a[0]) * i / 5, "y": a[1] + (b[1] - a[1]) * i / 5, "id": n}
                for n, (a, b) in enumerate(strokes)
            ]
            kind = "touchMove" if i else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def lens(self, title):
        before = self.findings.text_content()
        tab = self.page.locator(".lens-tabs").get_by_text(title)
        if not tab.count():
            self.page.locator(".lens-menu > button").click()
            tab = self.page.locator(".menu").get_by_text(title, exact=True)
        tab.click()
        expect(self.findings).not_to_have_text(before)

    def attributes(self, name):
        script = "(parts, name) => parts.map((part) => part.getAttribute(name))"
        return set(self.canvas.locator(f"[{name}]").evaluate_all(script, name))

    def expect_edges(self, *edges):
        expect(self.canvas.locator("[data-edge]")).to_have_count(len(edges))
        for edge in edges:
            expect(self.edge(edge)).to_have_count(1)

    def expect_role(self, role, names):
        for name in names:
            expect(self.vertex(name)).to_have_attribute("data-roles", re.compile(rf"\b{role}\b"))
        expect(self.canvas.locator(f'[data-roles~="{role}"]')).to_have_count(len(names))

    def expect_count(self, value):
        expect(self.count).to_have_attribute("data-value", str(value))

    def download(self, act):
        with self.page.expect_download() as download:
            act()
        return download.value.path()
