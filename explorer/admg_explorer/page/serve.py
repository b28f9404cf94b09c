"""`admg serve`: the page at /, with an optional graph to start from."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import webbrowser

import panel as pn
from tornado.httputil import HTTPServerRequest
from tornado.web import GZipContentEncoding, OutputTransform

from admg import AdmgError, Diagram
from admg_explorer.page.explorer import Explorer
from admg_explorer.server import workers
from admg_explorer.server.process import prepare_process

_LOOPBACK = ("localhost", "127.0.0.1")


class _OwnSession(OutputTransform):
    """Bokeh lets a link name a session, and whoever made that link could then watch it."""

    def __init__(self, request: HTTPServerRequest) -> None:
        for name in ("bokeh-session-id", "bokeh-token"):
            request.arguments.pop(name, None)


def serve(
    diagram: Diagram | None, *, prefix: str, address: str, port: int, origins: list[str], show: bool
) -> None:
    def page() -> pn.viewable.Viewable:
        return Explorer(diagram).__panel__()

    hosts = [*_LOOPBACK, address]
    try:
        server = pn.serve(
            {"/": page},
            title="ADMG Explorer",
            address=address,
            port=port,
            websocket_origin=[f"{host}:{port}" for host in hosts if ":" not in host] + origins,
            transforms=[_OwnSession, GZipContentEncoding],
            liveness=True,
            location=False,  # as in `Explorer.servable`
            prefix=prefix,
            websocket_compression_level=1,
            check_unused_sessions_milliseconds=3_000,
            unused_session_lifetime_milliseconds=10_000,
            start=False,
            show=False,
            verbose=False,
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise AdmgError(
            f"Cannot listen on {address}:{port}: {cause}. Try another --port."
        ) from None
    prepare_process()
    server.start()
    url = f"http://{'localhost' if address == '0.0.0.0' else address}:{port}{prefix}/"
    print(f"ADMG Explorer is at {url} (Ctrl+C stops it)", flush=True)
    if show:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        server.io_loop.start()
    workers.shut_down()
