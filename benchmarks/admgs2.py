"""The R package ADMGs2, where it is installed."""

from __future__ import annotations

import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import admg


@cache
def installed() -> bool:
    if not shutil.which("Rscript"):
        return False
    return not subprocess.run(["Rscript", "-e", "library(ADMGs2)"], capture_output=True).returncode


def run(task: str, *arguments: str | Path) -> list[float]:
    script = Path(__file__).with_name(f"admgs2_{task}.R")
    printed = subprocess.check_output(["Rscript", script, *arguments], text=True)
    return list(map(float, printed.replace("NA", "nan").split()))


def heads(g: admg.Graph, model: str) -> list[float]:
    """The seconds to list the heads, those for [V], and the number of parameters."""
    # It orders vertices by their names as text, and a scrambled order can slow it twentyfold.
    name = {v: f"v{i:03}" for i, v in enumerate(admg.topological_order(g))}
    edges = (f"{name[a]} {kind.value} {name[b]}" for a, kind, b in g.edges)
    return run("heads", ", ".join([*name.values(), *edges]), "90", model)


def fit(g: admg.Graph, frame: pd.DataFrame, model: str) -> list[float]:
    """The seconds and the log-likelihood."""
    with TemporaryDirectory() as folder:
        frame[[*g.vertices, "count"]].to_csv(path := Path(folder, "counts.csv"), index=False)
        return run("fit", path, ", ".join(map(str, g.edges)), "60", model)
