import pytest
from playwright.sync_api import expect

import rig
from visitor import Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with rig.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server():
    with rig.admg_serve() as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
def visit(browser, server):
    """Opens the page. Every test also checks that no script fails and no other host is asked."""
    contexts, faults = [], []

    def open_page(link="", at=None, size=(1280, 800), script="", **options):
        url = at or server.url
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        contexts.append(context)
        context.add_init_script(script or ";")
        page = context.new_page()
        origin = "/".join(url.split("/")[:3])
        own = (origin, "data:", "blob:")
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.goto(url + link)
        visitor = Visitor(page)
        visitor.settle()
        return visitor

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
