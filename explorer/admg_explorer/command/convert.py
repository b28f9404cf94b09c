"""Write a graph in another format, to standard output."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

import admg
from admg.formats import losses
from admg_explorer.command import console


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", help=console.FILE_HELP)
    console.declare_format(parser)
    parser.add_argument(
        "--to", required=True, metavar="FORMAT", help="such as dagitty, dot or tikz"
    )
    parser.add_argument("--project", action="store_true", help="keep the observed vertices only")


def run(options: Namespace) -> None:
    diagram = console.read(options.file, options.format)
    if options.project:
        diagram = diagram.with_graph(diagram.observed)
    sys.stdout.write(admg.dumps(diagram, options.to))
    console.remark(*losses(diagram, options.to))
