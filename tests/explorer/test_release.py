"""A served explorer, in this process, where its jobs and its memory can be seen."""

import asyncio
import gc
import weakref

import panel as pn

import admg
import rig
from admg_explorer import Explorer
from admg_explorer.page import explorer as explorer_module
from admg_explorer.server import workers
from client import Client
from programs import until
from shapes import bidirected_grid


def test_closed_tab_releases_its_jobs_and_its_memory(monkeypatch):
    running, explorers = set(), []

    async def endless(job, *arguments, **_):
        running.add(job)
        try:
            await asyncio.Event().wait()
        finally:
            running.remove(job)

    def page():
        explorers.append(weakref.ref(explorer := Explorer()))
        return explorer.__panel__()

    async def story():
        port = rig.free_port()
        server = pn.serve(
            page,
            address="127.0.0.1",
            port=port,
            check_unused_sessions_milliseconds=100,
            unused_session_lifetime_milliseconds=1000,
            start=False,
            show=False,
            verbose=False,
        )
        server.start()
        try:
            me = await Client.open(
                f"http://localhost:{port}/", "#g=" + admg.dumps(bidirected_grid(12))
            )
            await until(lambda: running)
            me.close()
            await until(lambda: not running)
            await until(lambda: gc.collect() is not None and explorers[0]() is None)
        finally:
            server.stop()

    monkeypatch.setattr(workers, "run", endless)
    monkeypatch.setattr(explorer_module, "prepare_process", lambda: None)
    asyncio.run(story())
