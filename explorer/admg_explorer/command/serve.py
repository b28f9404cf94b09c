"""Start the page and open it in a browser."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from admg import AdmgError
from admg_explorer.command import console


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="a graph to start from")
    console.declare_format(parser)
    parser.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--examples", metavar="FOLDER", help="add its graphs to the gallery")
    parser.add_argument(
        "--address", default="127.0.0.1", help="to listen on. The default is this machine alone"
    )
    parser.add_argument(
        "--prefix", default="", metavar="PATH", help="serve the page under this path"
    )
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        metavar="HOST[:PORT]",
        help="a further name under which visitors reach the page",
    )


def run(options: Namespace) -> None:
    if not 0 < options.port < 1 << 16:
        raise AdmgError(f"{options.port} is not a port. Choose one from 1 to 65535.")
    if options.examples and not Path(options.examples).is_dir():
        raise AdmgError(f"{options.examples} is not a folder.")
    diagram = console.read(options.file, options.format) if options.file else None

    from admg_explorer.page.serve import serve
    from admg_explorer.session.gallery import FOLDER_VARIABLE

    if options.examples:
        os.environ[FOLDER_VARIABLE] = options.examples
    serve(
        diagram,
        prefix=f"/{options.prefix.strip('/')}".rstrip("/"),
        address=options.address,
        port=options.port,
        origins=options.origin,
        show=not options.no_browser,
    )
