"""The R package ADMGs2, where it is installed."""

from __future__ import annotations

import shutil
import subprocess
from functools import cache
from pathlib import Path


@cache
def installed() -> bool:
    if not shutil.which("Rscript"):
        return False
    return not subprocess.run(["Rscript", "-e", "library(ADMGs2)"], capture_output=True).returncode


def run(task: str, *arguments: str | Path) -> list[float]:
    script = Path(__file__).with_name(f"admgs2_{task}.R")
    printed = subprocess.check_output(["Rscript", script, *arguments], text=True)
    return list(map(float, printed.replace("NA", "nan").split()))
