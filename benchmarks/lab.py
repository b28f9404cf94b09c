"""A class on one server. All of it runs on loopback, and ends by itself."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle, pairwise
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles
from time import monotonic

import psutil

import admg
from admg_explorer.lenses.table import LENSES
from admg_explorer.session.link import link_of
from admg_explorer.state.document import Document
from admg_explorer.state.query import LENS, A, B, Query
from benchmarks import inputs
from benchmarks.timing import Row
from tests import rig, shapes
from tests.client import Client

Nuisance = Callable[[str], Awaitable[None]]
_STUDENTS, _PAUSE, _SECONDS = 60, 2.0, 24
_SERVERS = {"admg serve": rig.admg_serve, "panel serve": rig.panel_serve}


def classroom() -> Iterator[Row]:
    yield [
        "Sixty who edit, beside",
        "Server",
        "Median ms",
        "95th percentile ms",
        "Longest ms",
        "A background count, s",
    ]
    company: dict[str, list[Nuisance]] = {
        "two hopeless counts and a large fit": [_hopeless_count, _hopeless_count, _large_fit],
        "a flood, and edits to 2,000 vertices": [_flood, _huge_graph],
        "graph files of 20,000 edges, one after another": [_largest_graphs],
        "visitors who come and go, one every 6 s": [_passers_by],
        "oversized messages, one after another": [_oversized],
    }
    for about, nuisances in company.items():
        for name, start in _SERVERS.items():
            with start() as server:
                yield [about, f"`{name}`", *asyncio.run(_lesson(server.url, nuisances))]


def visits() -> Iterator[Row]:
    yield ["Server's memory, MB, after visits", *(200 * (i + 1) for i in range(5))]
    for name, start in _SERVERS.items():
        with start() as server:
            yield [f"`{name}`", *asyncio.run(_visits(server))]


def _link(graph: admg.Graph | admg.Diagram, lens: str = "districts") -> str:
    diagram = admg.Diagram(graph) if isinstance(graph, admg.Graph) else graph
    first, *_, last = diagram.graph.vertices
    return link_of(Document(diagram), Query({LENS: lens}).choosing({A: [first], B: [last]}))


async def _lesson(url: str, nuisances: list[Nuisance]) -> list[float]:
    lenses = list(LENSES)[:4]
    students = [
        await Client.open(url, _link(inputs.drawn(12, i), lenses[i % 4])) for i in range(_STUDENTS)
    ]
    # In a process of its own, so that reading its large scenes is no part of the students' delay.
    noise = get_context("spawn").Process(target=_disturb, args=(url, nuisances), daemon=True)
    noise.start()
    await asyncio.sleep(5)
    editing = asyncio.gather(*(_edit(client, Random(i)) for i, client in enumerate(students)))
    await asyncio.sleep(_SECONDS / 2)
    counting = await _ordinary_count(url)
    delays = [1000 * delay for own in await editing for delay in own]
    assert noise.is_alive(), "The nuisances ended before the lesson did."
    noise.terminate()
    return [median(delays), quantiles(delays, n=20)[-1], max(delays), counting]


def _disturb(url: str, nuisances: list[Nuisance]) -> None:
    async def together() -> None:
        await asyncio.gather(*(nuisance(url) for nuisance in nuisances))

    asyncio.run(asyncio.wait_for(together(), 3 * _SECONDS))


async def _edit(client: Client, random: Random) -> list[float]:
    delays = []
    await asyncio.sleep(_PAUSE * random.random())
    for i in range(round(_SECONDS / _PAUSE)):
        start = monotonic()
        if i % 2:
            await client.send(do="act", action="undo")
        else:
            await client.send(
                do="connect", source=f"v{random.randrange(12)}", kind="<->", target=[-200, 0]
            )
        delays.append(monotonic() - start)
        await asyncio.sleep(_PAUSE - delays[-1])
    return delays


async def _ordinary_count(url: str) -> float:
    client, start = await Client.open(url), monotonic()
    scene = await client.send(do="visit", address=_link(shapes.bidirected_grid(5)))
    while "value" not in scene["counts"]:
        scene = await client.scene()
    return monotonic() - start


async def _hopeless_count(url: str) -> None:
    client = await Client.open(url, _link(shapes.bidirected_grid(11)))
    await asyncio.sleep(2 * _SECONDS)
    client.close()


async def _large_fit(url: str) -> None:
    names, random = [f"v{i}" for i in range(14)], Random(0)
    rows = (",".join(random.choice("01") for _ in names) for _ in range(100_000))
    data = base64.b64encode("\n".join([",".join(names), *rows]).encode()).decode()
    client = await Client.open(url, _link(admg.Graph(bidirected=pairwise(names))))
    await client.send(do="open_file", name="data.csv", content=data, role="data")
    await asyncio.sleep(2 * _SECONDS)


async def _flood(url: str) -> None:
    client = await Client.open(url, _link(inputs.drawn(30)))
    for _ in range(20 * _SECONDS):
        for _ in range(20):
            client.post(client.envelope(do="act", action="tidy"))
        await asyncio.sleep(0.1)


async def _huge_graph(url: str) -> None:
    client = await Client.open(url, _link(inputs.drawn(2000)))
    for i in range(_SECONDS):
        await client.send(do="connect", source=f"v{i}", kind="<->", target="v1999")
        await asyncio.sleep(_PAUSE)


async def _largest_graphs(url: str) -> None:
    client = await Client.open(url)
    texts = (admg.dumps(shapes.sparse(2000, seed, 7, 2.9)) for seed in (1, 2))
    for content in cycle(base64.b64encode(text.encode()).decode() for text in texts):
        await client.send(do="open_file", name="large.dag", content=content)


async def _passers_by(url: str) -> None:
    while True:
        (await Client.open(url, _link(inputs.drawn(12)))).close()
        await asyncio.sleep(6)


async def _oversized(url: str) -> None:
    client = await Client.open(url)
    while True:
        await client.post(client.envelope(do="type_text", text="a" * 15_000_000))


async def _visits(server: rig.Server) -> list[float]:
    found, link = [], _link(inputs.drawn(12))
    for _ in range(5):
        for _ in range(200):
            client = await Client.open(server.url, link)
            await client.send(do="add", at=[-200, 0])
            client.close()
        await asyncio.sleep(40)  # until the server has noticed that they are gone
        found.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    return found
