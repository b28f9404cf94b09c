import csv
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from visitor import FIGURE_1A, link

HEAD_BLUE = (0, 105, 165)


def choose(visitor, title, preview):
    visitor.button(title).click()
    expect(visitor.page.get_by_role("dialog")).to_contain_text(preview)


def test_figure_with_and_without_highlights_is_light_even_on_a_dark_page(visit):
    me = visit(link(FIGURE_1A + '"<b>&"', "lens=heads&h=3,4"), color_scheme="dark")
    me.button("Export").click()
    root = ElementTree.parse(me.download(me.button("Download").click)).getroot()
    texts = [text.text for text in root.iter("{http://www.w3.org/2000/svg}text")]
    assert sorted(texts) == ["1", "2", "3", "4", "<b>&", "head", "head", "tail", "tail"]
    assert sum(part.get("fill") == f"rgb{HEAD_BLUE}" for part in root.iter()) == 2

    def colours():
        image = Image.open(me.download(me.button("Download").click)).convert("RGB")
        assert image.width > 1200
        return {colour for count, colour in image.getcolors(1 << 20) if count > 2000}

    choose(me, "Figure, PNG", "three times")
    assert HEAD_BLUE in colours()
    me.page.get_by_label("With highlights").uncheck()
    expect(me.page.locator(".preview .region")).to_have_count(0)
    assert HEAD_BLUE not in colours()


def test_texts_are_previewed_copied_and_downloaded(visit):
    me = visit(link('"=A1" -> Größe'))
    me.button("Export").click()
    choose(me, "Figure, TikZ", r"\begin{tikzpicture}")
    me.button("Copy").click()
    assert "{Größe}" in me.page.evaluate("navigator.clipboard.readText()")
    choose(me, "Heads, CSV", "Parameters")
    text = me.download(me.button("Download").click).read_text("utf-8-sig")
    assert list(csv.reader(text.splitlines()))[1:] == [["'=A1", "", "1"], ["Größe", "'=A1", "2"]]
