"""A visitor with no browser: just enough of Bokeh's protocol to send gestures and see scenes."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Awaitable
from typing import Any

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

_SCENE = re.compile(r'"attr": ?"scene", ?"new": ?')


class Client:
    """Each message of the protocol is three frames: a header, metadata and content."""

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self._socket = socket
        self._stage = self.document = ""
        assert socket.protocol
        socket.protocol.set_nodelay(True)  # as browsers do
        self.sent = 0

    @classmethod
    async def open(cls, url: str, link: str | None = None) -> Client:
        page = (await AsyncHTTPClient().fetch(url, request_timeout=120)).body.decode()
        token = re.findall(r'"token": ?"([^"]+)"', page)[0]
        address = url.partition("?")[0].replace("http", "ws", 1).rstrip("/") + "/ws"
        client = cls(await websocket_connect(address, subprotocols=["bokeh", token]))
        await client._read_until(re.compile("ACK"))
        client.document = await client.pull()
        client._stage = re.findall(
            r'"panel\.models\.esm\.\w+", ?"id": ?"([^"]+)"', client.document
        )[0]
        client._event("document_ready")
        await client.send(do="visit", address=link, first=True)
        return client

    async def pull(self) -> str:
        """The whole page, as Bokeh's JSON."""
        self._write("PULL-DOC-REQ", {})
        return (await self._read_until(re.compile('"roots"'))).string

    def post(self, envelope: object) -> Awaitable[None]:
        """Send anything, as the canvas would send a message. Await it to let it leave."""
        return self._event("data_event", model={"id": self._stage}, data=_plain(envelope))

    def envelope(self, **message: object) -> dict[str, object]:
        self.sent += 1
        return {"view": 1, "n": self.sent, "json": json.dumps(message)}

    async def send(self, **message: object) -> dict[str, Any]:
        """Return the scene that answers a message."""
        self.post(self.envelope(**message))
        while (scene := await self.scene())["lastMessageId"] < self.sent:
            pass
        return scene

    async def scene(self) -> dict[str, Any]:
        match = await self._read_until(_SCENE)
        return dict(json.loads(json.JSONDecoder().raw_decode(match.string, match.end())[0]))

    def close(self) -> None:
        self._socket.close()

    def _event(self, name: str, **values: object) -> Awaitable[None]:
        event = {"type": "event", "name": name, "values": _plain(values)}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        return self._write("PATCH-DOC", {"events": [sent]})

    def set(self, model: str, name: str, value: object) -> None:
        """Change a property of a Bokeh model, as a widget does."""
        change = {"kind": "ModelChanged", "model": {"id": model}, "attr": name, "new": value}
        self._write("PATCH-DOC", {"events": [change]})

    def _write(self, kind: str, content: object) -> Awaitable[None]:
        for frame in ({"msgid": str(self.sent), "msgtype": kind}, {}, content):
            written = self._socket.write_message(json.dumps(frame))
        return written

    async def _read_until(self, pattern: re.Pattern[str]) -> re.Match[str]:
        while (frame := await asyncio.wait_for(self._socket.read_message(), 120)) is not None:
            if isinstance(frame, str) and (match := pattern.search(frame)):
                return match
        raise ConnectionError("The server closed the socket.")


def _plain(value: object) -> object:
    return {"type": "map", "entries": list(value.items())} if isinstance(value, dict) else value
