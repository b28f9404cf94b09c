"""A real server, and visitors who have no browser to keep them polite."""

import asyncio
import base64
import json
import re

import psutil
import pytest

import admg
import rig
from client import Client
from programs import until
from shapes import bidirected_grid, sparse


def address(graph):
    return "#g=" + admg.dumps(graph)


def names(scene):
    return [(vertex["name"], vertex["x"]) for vertex in scene["picture"]["vertices"]]


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize("options", [(), ("--num-threads", "4")])
def test_bad_repeated_and_late_messages_corrupt_nothing(options):
    async def story(url):
        me, neighbour = await Client.open(url), await Client.open(url, "#g=secret->plan")
        first, second = (me.envelope(do="add", at=[x, 0]) for x in (0, 200))
        for envelope in [
            second,
            "junk",
            {"n": "x"},
            second,
            first,
            first,
        ]:
            me.post(envelope)
        for message in [
            {"do": "nothing"},
            {"do": "rename", "vertex": "1", "to": "half an emoji: \ud83d"},
            {"do": "add", "at": ["left", 1e99]},
            {"do": "connect", "source": "1", "kind": "=>", "target": "2"},
            {"do": "ask", "changes": {"lens": 5, "w": "secret"}},
            {"do": "example", "key": "../../pyproject.toml"},
            {
                "do": "open_file",
                "name": "x",
                "content": base64.b64encode(b" " * 2_000_001).decode(),
            },
            {"do": "rename", "vertex": "1", "to": "a\nb"},
        ]:
            scene = await me.send(**message)
            assert scene["refusal"] and names(scene) == [("1", 0), ("2", 200)]
        assert "secret" not in json.dumps(scene)
        assert (await neighbour.send(do="close"))["counts"]["value"] == "3"

    with rig.panel_serve(*options) as server:
        asyncio.run(story(server.url))


@pytest.mark.parametrize("options", [(), ("--num-threads", "4")])
def test_widgets_are_heard_in_order(options):
    async def story(url):
        me = await Client.open(url, "#g=a->b")
        tabs = re.search(r'"id": ?"([^"]+)", ?"attributes": ?{[^{}]*"lens-tabs"', me.document)[1]
        for tab in [1, 2, 3, 4, 0] * 8 + [3]:
            me.set(tabs, "active", tab)
        return await me.send(do="close")

    with rig.panel_serve(*options) as server:
        assert asyncio.run(story(server.url))["lens"] == "partition"


def test_flood_is_cut_off_and_others_are_still_served():
    async def story(url):
        me = await Client.open(url, address(sparse(40)))
        neighbours = [await Client.open(url) for _ in range(8)]
        for _ in range(400):
            me.post(me.envelope(do="act", action="tidy"))
        while "could not keep up" not in (scene := await me.scene())["refusal"]:
            assert scene["lastMessageId"] < me.sent
            for neighbour in neighbours:
                assert not (await neighbour.send(do="close"))["refusal"]
        assert len(names(scene)) == 40

    with rig.admg_serve() as server:
        asyncio.run(story(server.url))


def test_dead_worker_is_replaced_and_none_outlives_the_server():
    async def story(server):
        me = await Client.open(server.url)
        for worker in await until(lambda: workers(server)):
            worker.kill()
        scene = await me.send(do="visit", address=address(bidirected_grid(6)))
        while "value" not in scene["counts"]:
            scene = await me.scene()
        assert scene["counts"]["value"] == "1732082741"
        await me.send(do="visit", address=address(bidirected_grid(12)))
        await asyncio.sleep(2)
        return psutil.Process(server.process.pid).children()

    with rig.admg_serve() as server:
        children = asyncio.run(story(server))
        server.process.kill()

    def running(process):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    assert children
    asyncio.run(until(lambda: not any(map(running, children))))


def test_data_never_reaches_the_log():
    async def story(url):
        me = await Client.open(url, "#g=a->b")
        content = base64.b64encode(b"a,b\nprivate,1\nvalue,2\n").decode()
        await me.send(do="open_file", name="d.csv", content=content, role="data")
        await me.send(do="open_file", name="d.csv", content=content + "!", role="private")
        await me.send(do="close")

    with rig.admg_serve() as server:
        asyncio.run(story(server.url))
        log = server.log()
    assert "Traceback" in log and "private" not in log and "cHJpdmF0Z" not in log


def test_link_cannot_name_a_session_for_its_maker_to_watch():
    async def story(url):
        await Client.open(url, "#g=secret->plan")
        return (await Client.open(url)).document

    with rig.admg_serve() as server:
        assert "secret" not in asyncio.run(story(server.url + "?bokeh-session-id=mine"))


def test_no_property_that_the_browser_sets_is_read_as_a_file(tmp_path):
    (file := tmp_path / "private.css").write_text("confidential")

    async def story(url):
        me = await Client.open(url)
        models = re.findall(r'"name": ?"([^"]+)", ?"id": ?"([^"]+)"', me.document)
        for kind, model in models:
            if kind.startswith("panel.models.esm"):
                for name in ("esm", "bundle", "css_bundle"):
                    me.set(model, name, str(file))
            if "Button" in kind or kind.startswith("panel.models.esm"):
                me.set(model, "stylesheets", [str(file)])
        await me.send(do="add", at=[0, 0])
        return await me.pull()

    with rig.panel_serve() as server:
        document = asyncio.run(story(server.url))
    assert str(file) in document and "confidential" not in document


def test_others_are_served_while_a_large_graph_is_being_read():
    async def story(url):
        me, neighbour = await Client.open(url), await Client.open(url)
        reading = asyncio.ensure_future(me.send(do="type_text", text=text))
        answers = 0
        while not reading.done():
            answers += not (await neighbour.send(do="close"))["refusal"]
        return answers, len(names(reading.result()))

    text = admg.dumps(sparse(2000, directed=7, bidirected=2.9))
    with rig.admg_serve() as server:
        answers, vertices = asyncio.run(story(server.url))
    assert vertices == 2000 and answers > 10
