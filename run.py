"""Start the app, or run the checks, with nothing installed but Python 3.11 or later.

    python run.py serve [FILE] [--port N]    any command of `admg`
    python run.py test [PYTEST ARGUMENTS]    every test, with Chromium
    python run.py lint                       ruff, mypy, import-linter and, with npm, the JavaScript
    python run.py bench [TABLE …]            the benchmarks

Each sets up what it needs in `.venv`.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def install(extra: str = "") -> None:
    """Install the project, again only when what it asks for has changed."""
    wishes = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"installed-{extra}-{hashlib.sha256(wishes).hexdigest()[:12]}"
    if not done.exists():
        print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(VENV, with_pip=True)
        target = f".[{extra}]" if extra else "."
        call(PYTHON, "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", target)
        done.touch()


def install_chromium() -> None:
    if os.environ.get("CHROMIUM") or shutil.which("chromium"):
        return
    if Path("/etc/debian_version").exists() and os.geteuid() == 0 and not shutil.which("snap"):
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "chromium")
    else:
        call(PYTHON, "-m", "playwright", "install", "chromium")


def main(command: str = "--help", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ADMG Explorer needs Python 3.11 or later.")
    if command in ("-h", "--help"):
        print(__doc__)
    elif command in ("test", "bench"):
        install("test")
        install_chromium()
        call(PYTHON, "-m", "pytest" if command == "test" else "benchmarks", *arguments)
    elif command == "lint":
        install("test,lint")
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(PYTHON.with_name("lint-imports"))
        npm = shutil.which("npm") or sys.exit("The JavaScript checks need Node.js and npm.")
        call(npm, "install", "--no-package-lock", "--silent")
        call(npm, "run", "check")
    else:
        install()
        call(PYTHON.with_name("admg"), command, *arguments, cwd=None)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
