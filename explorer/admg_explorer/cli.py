"""The `admg` command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import admg
from admg import AdmgError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except AdmgError as error:
        print(f"admg: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("admg", description="Explore acyclic directed mixed graphs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="start the page and open it in a browser")
    serve.add_argument("file", nargs="?", help="a graph to start from")
    serve.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--examples", metavar="FOLDER", help="add its graphs to the gallery")
    serve.add_argument(
        "--address", default="127.0.0.1", help="to listen on. The default is this machine alone"
    )
    serve.add_argument(
        "--origin",
        action="append",
        default=[],
        metavar="HOST[:PORT]",
        help="a further name under which visitors reach the page",
    )
    serve.set_defaults(run=_serve)
    return parser


def _serve(options: argparse.Namespace) -> None:
    if not 0 < options.port < 1 << 16:
        raise AdmgError(f"{options.port} is not a port. Choose one from 1 to 65535.")
    if options.examples and not Path(options.examples).is_dir():
        raise AdmgError(f"{options.examples} is not a folder.")
    diagram = admg.read_diagram(options.file) if options.file else None

    from admg_explorer.server import serve
    from admg_explorer.teaching.gallery import FOLDER_VARIABLE

    if options.examples:
        os.environ[FOLDER_VARIABLE] = options.examples
    serve(
        diagram,
        address=options.address,
        port=options.port,
        origins=options.origin,
        show=not options.no_browser,
    )
