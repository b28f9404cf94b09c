import asyncio
import sys

import pytest

import admg
from admg_explorer.jobs import cache
from admg_explorer.server import workers
from graphs import FIGURE_1A
from programs import count, doze, hoard
from shapes import bidirected_grid


def test_cancelled_jobs_free_their_workers():
    async def story():
        hopeless = [
            asyncio.create_task(workers.run(count, bidirected_grid(14), seconds=3600))
            for _ in range(8)
        ]
        await asyncio.sleep(1)
        for task in hopeless:
            task.cancel()
        return await asyncio.wait_for(workers.run(count, FIGURE_1A, seconds=60), 120)

    assert asyncio.run(story()) == 12


def test_job_stops_at_its_time_limit():
    with pytest.raises(admg.Cancelled):
        asyncio.run(workers.run(count, bidirected_grid(14), seconds=0.1))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_job_stops_at_its_memory_limit():
    with pytest.raises(admg.AdmgError, match="2 GB of memory"):
        asyncio.run(workers.run(hoard, 4 << 30, seconds=60))


def test_hopeless_jobs_keep_no_ordinary_one_waiting():
    async def story():
        hopeless = [workers.run(count, bidirected_grid(14), seconds=3600) for _ in range(8)]
        running = list(map(asyncio.create_task, hopeless))
        await asyncio.sleep(0.1)
        found = await asyncio.wait_for(workers.run(count, FIGURE_1A, seconds=60), 120)
        assert found == 12 and not any(task.done() for task in running)

    asyncio.run(story())


def test_count_that_ran_out_of_time_shows_no_number_and_can_go_on(session, monkeypatch):
    monkeypatch.setattr(cache, "WORKER_SECONDS", 0.01)
    me = session(admg.dumps(bidirected_grid(6)))
    counts = me.scene["counts"]
    assert "value" not in counts and "Stopped at the limit" in counts["failure"]
    while "value" not in counts:
        me.send(**counts["buttons"][0]["action"])
        counts = me.scene["counts"]
    assert counts["value"] == "1732082741"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm signal")
def test_job_that_never_polls_is_stopped_too():
    with pytest.raises(admg.Cancelled):
        asyncio.run(workers.run(doze, 600, seconds=0.1))


def test_progress_comes_back_from_a_worker():
    reports = []
    asyncio.run(workers.run(doze, 1.2, seconds=60, on_progress=lambda *both: reports.append(both)))
    assert reports == [(1, 2)]
