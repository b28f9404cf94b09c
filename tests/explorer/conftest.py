import asyncio
import json

import pytest

import admg
from admg_explorer import messages
from admg_explorer.scene.encoding import to_json
from admg_explorer.scene.maker import SceneMaker
from admg_explorer.state.store import Store


class Session:
    """The page without a browser: messages in, scenes out."""

    def __init__(self, text=""):
        self.store = Store()
        self.maker = SceneMaker(self.store)
        self.store.load(admg.parse_diagram(text))
        self.store.history.forget()

    def send(self, do, **arguments):
        return messages.hear(self.store, json.loads(to_json({"do": do, **arguments})))

    @property
    def graph(self):
        return self.store.diagram.graph

    @property
    def scene(self):
        """Once all background work has ended."""
        while self.maker.scene() and self.store.work.behind:
            asyncio.run(self.store.work.run())
        return json.loads(to_json(self.maker.scene()))


@pytest.fixture(scope="session")
def session():
    return Session
