import asyncio

import pytest

import admg
from admg_explorer import jobs, tasks
from benchmarks.inputs import bidirected_grid
from graphs import FIGURE_1A


def test_cancelled_jobs_free_their_workers():
    async def story():
        hopeless = [
            asyncio.create_task(jobs.run(tasks.count, bidirected_grid(14), seconds=3600))
            for _ in range(8)
        ]
        await asyncio.sleep(1)
        for task in hopeless:
            task.cancel()
        return await asyncio.wait_for(jobs.run(tasks.count, FIGURE_1A, seconds=60), 120)

    assert asyncio.run(story()).parameters == 12


def test_job_stops_at_its_time_limit():
    with pytest.raises(admg.Cancelled):
        asyncio.run(jobs.run(tasks.count, bidirected_grid(14), seconds=0.1))
