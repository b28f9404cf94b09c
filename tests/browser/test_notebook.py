"""The example notebook, in a real JupyterLab."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

import rig
from visitor import Visitor

NOTEBOOK = Path(__file__).parents[2] / "docs" / "example.ipynb"


def test_notebook_runs_and_its_graph_follows_the_drawing(browser, tmp_path, monkeypatch):
    shutil.copy(NOTEBOOK, tmp_path)
    for name in ("CONFIG", "DATA", "RUNTIME"):
        monkeypatch.setenv(f"JUPYTER_{name}_DIR", str(tmp_path / f".{name}"))
    command = [
        *(rig.SCRIPTS / "jupyter-lab", "--no-browser", "--allow-root", "--port={port}"),
        *("--ip=127.0.0.1", "--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with rig.Server(command, "lab/tree/example.ipynb?token=test", tmp_path) as lab:
        page = browser.new_page(viewport={"width": 1600, "height": 1200})
        outside = []
        page.on(
            "request", lambda r: re.match("https?://(?!localhost)", r.url) and outside.append(r.url)
        )
        page.goto(lab.url)
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible(timeout=120_000)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        me, last = Visitor(page), page.locator(".jp-CodeCell").last
        expect(last.locator(".jp-OutputArea")).to_contain_text("equivalent", timeout=60_000)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        me.expect_count(12)
        me.canvas.scroll_into_view_if_needed()
        me.drag("1", "3")
        me.expect_count(13)
        cells = page.locator(".jp-Cell").count()
        me.press("b", "d", "d")  # JupyterLab's own keys would add a cell and delete one
        assert page.locator(".jp-Cell").count() == cells
        last.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        expect(last.locator(".jp-OutputArea")).to_contain_text("supermodel")
        page.close()
        assert not outside
