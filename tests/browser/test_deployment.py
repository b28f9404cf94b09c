"""The configurations of docs/deploy.md, on loopback."""

import json
import re
import shlex
import subprocess
from pathlib import Path

from playwright.sync_api import expect

import rig
from admg_explorer.locations import ASSETS
from programs import need
from visitor import FIGURE_1A, FIGURE_1A_EDGES, Visitor, link

DEPLOY = (Path(__file__).parents[2] / "docs" / "deploy.md").read_text("utf-8")
UNIT = re.search(r"```ini\n(.*?)```", DEPLOY, re.DOTALL)[1].replace(
    "/opt/admg/bin", str(rig.SCRIPTS)
)


def test_two_servers_behind_nginx_lose_no_drawing_when_one_stops(visit, tmp_path):
    proxy = rig.Server([need("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], "admg/")
    command = re.search("ExecStart=(.*)", UNIT)[1].replace("%i", "{port}")
    command = command.replace("lab.example.org ", f"localhost:{proxy.port} ")
    with rig.Server(shlex.split(command)) as one, rig.Server(shlex.split(command)) as two:
        site = re.search(r"```nginx\n(.*?)```", DEPLOY, re.DOTALL)[1]
        site = site.replace("listen 80", f"listen 127.0.0.1:{proxy.port}")
        site = site.replace(":5006", f":{one.port}").replace(":5007", f":{two.port}")
        temporary = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {temporary} {site} }}"
        )
        with proxy:
            me = visit(link(FIGURE_1A), at=proxy.url)
            assert me.page.request.get(proxy.url + "liveness").ok
            me.drag("1", "3")
            in_use = next(server for server in (one, two) if server.connections())
            with me.page.expect_navigation():
                in_use.stop()
            me.settle()
            me.drag("1", "4")
            me.expect_edges(*FIGURE_1A_EDGES, "1->3", "1->4")


def test_systemd_accepts_the_unit(tmp_path):
    (tmp_path / "admg@.service").write_text(UNIT)
    command = [need("systemd-analyze"), "verify", tmp_path / "admg@.service"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert not checked.returncode and "admg" not in checked.stderr


def test_login_stands_before_the_page_and_keeps_the_link(browser, tmp_path):
    (tmp_path / "users.json").write_text(json.dumps({"student": "open sesame"}))
    options = ["--basic-auth", tmp_path / "users.json", "--cookie-secret", "s" * 40]
    with rig.panel_serve(*options, "--basic-login-template", ASSETS / "login.html") as server:
        page = browser.new_page()
        me = Visitor(page)
        page.goto(server.url + link(FIGURE_1A))
        for password in ("wrong", "open sesame"):
            expect(me.canvas).to_have_count(0)
            page.get_by_label("Name").fill("student")
            page.get_by_label("Password").fill(password)
            with page.expect_navigation():
                page.keyboard.press("Enter")
        me.expect_count(12)
        page.close()


def test_link_that_names_a_session_leads_to_a_fresh_one(visit):
    with rig.panel_serve() as server:
        me = visit("?bokeh-session-id=mine" + link(FIGURE_1A), at=server.url)
        me.expect_count(12)
        assert "mine" not in me.page.url
