"""Other programs that tests use, jobs for workers, and waiting for either."""

import asyncio
import os
import shutil
import time

import pytest

import admg


def need(program):
    """Skip a test that lacks a program, except in CI, which installs them all."""
    if not (found := shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")):
        assert not os.environ.get("CI"), f"CI must install {program}"
        pytest.skip(f"{program} is not installed")
    return found


def count(graph, *, stop, progress):
    """A job for a worker, which must be able to import it."""
    return admg.parameter_count(graph, stop=stop)


def hoard(size, **_):
    return len(bytearray(size))


def doze(seconds, *, stop, progress):
    progress(1, 2)
    time.sleep(seconds)


async def until(check):
    for _ in range(1200):
        if found := check():
            return found
        await asyncio.sleep(0.1)
    raise AssertionError("It never happened.")
