"""The `admg` command. Each of its commands is a module, and only `serve` loads Panel."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from admg import AdmgError

_COMMANDS = ("serve", "analyze", "convert", "compare", "fit", "effect")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("admg", description="Explore acyclic directed mixed graphs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    first = (sys.argv[1:] if arguments is None else arguments)[:1]
    # Loading takes most of a small job's time, so a command does not wait for the others.
    for name in [name for name in first if name in _COMMANDS] or _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.declare(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    sys.set_int_max_str_digits(0)  # counts are exact
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        options.run(options)
        sys.stdout.flush()
    except AdmgError as error:
        print(f"admg: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
