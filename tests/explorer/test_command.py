import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from benchmarks.rig import SCRIPTS

ROOT = Path(__file__).parents[2]


def admg_command(*arguments, **options):
    command = [SCRIPTS / "admg", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.dag"], "Cannot read missing.dag"),
        (["cycle.dag"], "closes the cycle"),
        (["--examples", "nowhere"], "nowhere is not a folder"),
        (["--port", "70000"], "not a port"),
    ],
)
def test_serve_refuses_without_a_traceback(tmp_path, arguments, cause):
    (tmp_path / "cycle.dag").write_text("a -> b -> a")
    run = admg_command("serve", "--no-browser", *arguments, cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr and "Traceback" not in run.stderr


def test_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = admg_command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert run.returncode == 2 and "Try another --port" in run.stderr


def test_wheel_has_every_asset(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    assets = {f"admg_explorer/{p.relative_to(ROOT).as_posix()}" for p in ROOT.glob("assets/**/*.*")}
    assert {*assets, "admg/py.typed", "admg_explorer/app.py"} <= packed
