"""The examples: ours, and a teacher's own.

An example is a saved file. Its `view` is the query that it opens with, and it may have a `title`,
a `note`, and an `answer` that is covered along with the results. A CSV file of the same name beside
it is its data.
"""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import admg
from admg import AdmgError, Diagram
from admg.layout.placement import in_pixels, placed
from admg_explorer.locations import ASSETS
from admg_explorer.session import link
from admg_explorer.session.link import Saved
from admg_explorer.state.document import Dataset

FOLDER_VARIABLE = "ADMG_EXAMPLES"
OWN = "own/"
"""How the keys of a teacher's examples start."""
_FOR_CLASS = "For this class"
_SUFFIXES = {".dag", ".dagitty", ".txt"}


@dataclass(frozen=True)
class Example:
    group: str
    title: str
    note: str
    answer: str = ""
    saved: Saved = Saved(Diagram())
    path: Path | None = None
    broken: bool = False  # then the note says why


def examples() -> dict[str, Example]:
    """Every example by its key. A teacher's folder is read afresh, so new files need no restart."""
    found = {}
    if folder := os.environ.get(FOLDER_VARIABLE):
        for name in admg.in_order(path.name for path in Path(folder).glob("[!.]*")):
            if _is_example(path := Path(folder, name)):
                found[OWN + name] = _example(path, _FOR_CLASS, path.stat().st_mtime_ns)
    return found | _built_in()


def example(key: str) -> Example | None:
    return _built_in().get(key) or (examples().get(key) if key else None)


def example_data(key: str) -> Dataset | None:
    """The data of an example, by that data's key."""
    found = example(key.removeprefix(link.OF_EXAMPLE)) if key.startswith(link.OF_EXAMPLE) else None
    file = found and found.path and found.path.with_suffix(".csv")
    return Dataset(key, file.name, file.read_bytes()) if file and file.is_file() else None


def _is_example(path: Path) -> bool:
    is_readme = path.stem.lower().startswith(("readme", "read me", "read_me"))
    return path.suffix.lower() in _SUFFIXES and path.is_file() and not is_readme


@lru_cache(maxsize=1)
def _built_in() -> dict[str, Example]:
    groups = {
        "papers": "From the papers",
        "classics": "Classics",
        "nested": "The nested model",
        "effects": "Causal effects",
        "models": "Data and other models",
    }
    return {
        path.stem.partition("-")[2]: _example(path, title, 0)
        for group, title in groups.items()
        for path in sorted((ASSETS / "examples" / group).glob("*.dag"))
    }


@lru_cache(maxsize=256)
def _example(path: Path, group: str, version: int) -> Example:
    try:
        saved = link.from_file(admg.read_diagram(path))
    except AdmgError as error:
        return Example(group, path.name, str(error).replace(str(path), path.name), broken=True)
    diagram = saved.diagram
    title = diagram.settings.get("title", path.stem)
    note, answer = (diagram.settings.get(key, "") for key in ("note", "answer"))
    # Our notes are about this very graph, and do not travel with edits. A teacher's are their work.
    drawn = placed(in_pixels(diagram if group == _FOR_CLASS else replace(diagram, settings={})))
    return Example(group, title, note, answer, saved._replace(diagram=drawn), path)
