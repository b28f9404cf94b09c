import asyncio
import base64
import gzip
import json
import logging
import pickle

import pytest

import admg
from admg_explorer.jobs.job import run_here
from admg_explorer.session.link import from_file
from admg_explorer.session.opening import open_saved
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.session import REFRESH, Answer, Session
from admg_explorer.state.undo import UndoStack


def sent(value):
    return pickle.loads(pickle.dumps(value))


async def run_as_a_worker_would(*job, **options):
    """In this process, but all that goes there and back is pickled."""
    return sent(await run_here(*sent(job), **options))


def encoded(content):
    return base64.b64encode(content).decode()


class Visitor:
    """Sends a session what the browser would."""

    def __init__(self, text=""):
        self.session = Session(run_as_a_worker_would)
        self.store = self.session.store
        self.files = {}
        open_saved(self.store, from_file(admg.parse_diagram(text)))
        self.store.undo = UndoStack()

    def send(self, do, **arguments):
        result = self.session.handle(json.loads(to_json({"do": do, **arguments})))
        return result.answer if isinstance(result, Answer) else result

    def type(self, text):
        self.send("type_text", text=text)

    def paste(self, text, into=""):
        self.send("type_text", text=into + text, pasted=text)

    def open(self, name, content, **options):
        content = content.encode() if isinstance(content, str) else content
        self.files[key := f"file {len(self.files)}"] = content
        self.send("open_file", name=name, content=encoded(content), key=key, **options)
        return self

    def packed(self, keys):
        return {key: encoded(gzip.compress(self.files[key])) for key in self.files.keys() & keys}

    def reloaded(self, keeps_files=True):
        """The same tab, on a server that has never seen it."""
        other, scene = Visitor(), self.scene
        other.files = dict(self.files)
        files = self.packed(scene["kept"]["files"] if keeps_files else ())
        other.send(
            "restore", snapshot=scene["kept"]["snapshot"], files=files, address=scene["link"]
        )
        return other

    def export(self, name):
        self.send("act", action="export")
        self.send("choose_export", name=name)
        return self.scene["dialog"]

    @property
    def graph(self):
        return self.store.diagram.graph

    @property
    def scene(self):
        """Once all jobs have ended."""
        while (scene := self.session.handle(REFRESH)) and self.session.jobs.needs_run:
            asyncio.run(self.session.jobs.run())
        return json.loads(to_json(scene))


@pytest.fixture(scope="session")
def session():
    return Visitor


@pytest.fixture(autouse=True)
def errors(caplog):
    """The page survives a lens, a job or a message that raises, and logs it. A test must not."""
    expected = []
    yield expected
    logged = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert [r.getMessage() for r in logged] == expected, [r.exc_text for r in logged]
