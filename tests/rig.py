"""A real server on loopback and a real browser, for the tests and the benchmarks."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

SCRIPTS = Path(sys.executable).parent
APP = Path(__file__).parents[1] / "explorer" / "admg_explorer" / "app.py"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Server:
    """A command that listens on a port, which `{port}` in it stands for. It can be restarted."""

    def __init__(self, command: Sequence[object], path: str = "", cwd: Path | None = None) -> None:
        self.port, self.cwd = free_port(), cwd
        self.command = [str(part).replace("{port}", str(self.port)) for part in command]
        self.url = f"http://localhost:{self.port}/{path}"
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command, stdout=self._log, stderr=self._log, cwd=self.cwd
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(30)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """As if the network were slow."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    def connections(self) -> int:
        found = psutil.Process(self.process.pid).net_connections("tcp")
        return sum(connection.status == psutil.CONN_ESTABLISHED for connection in found)

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def __enter__(self) -> Server:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._log.close()


def admg_serve(*arguments: object) -> Server:
    return Server([SCRIPTS / "admg", "serve", "--no-browser", "--port", "{port}", *arguments])


def panel_serve(*arguments: object, path: str = "app") -> Server:
    options = ["--address", "127.0.0.1", "--port", "{port}", *arguments]
    return Server([SCRIPTS / "panel", "serve", APP, *options], path)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one that CHROMIUM names, or the one on the PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)
