"""What the commands share: reading a graph, and talking on standard error."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, _MutuallyExclusiveGroup
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

import admg
from admg import AdmgError, Diagram
from admg.cancellation import Stop
from admg.limits import MAX_BYTES

FILE_HELP = "a graph in any format that we read, or - for standard input"
_PATIENCE = 3.0
_MOST_LISTED = 20

Item = TypeVar("Item")
Line = tuple[str, object]


def declare_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="format", help="how to read a graph that allows two readings"
    )


def declare_model(parser: ArgumentParser, names: Iterable[str] = ()) -> None:
    parser.add_argument(
        "--model",
        choices=list(names or admg.MODELS),
        default="ordinary",
        help="default: %(default)s",
    )


def declare_report(parser: ArgumentParser) -> _MutuallyExclusiveGroup:
    """Return the group of the other forms of output."""
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON instead of a report")
    parser.add_argument("--timeout", type=float, default=float("inf"), metavar="SECONDS")
    return output


def read(file: str, format: str | None) -> Diagram:
    if file == "-":
        diagram = admg.parse_diagram(sys.stdin.buffer.read(MAX_BYTES + 1), format=format)
    else:
        try:
            diagram = admg.read_diagram(file, format=format)
        except AdmgError as error:
            raise AdmgError(error if file in str(error) else f"{file}: {error}") from None
    if not diagram.graph.vertices:
        raise AdmgError(f"{'Standard input' if file == '-' else file} holds no graph.")
    remark(*diagram.notes)
    return diagram


def names(diagram: Diagram, words: Iterable[str]) -> frozenset[str]:
    """The observed vertices that some words name. A word may have commas between names."""
    split = ([word] if word in diagram.graph else map(str.strip, word.split(",")) for word in words)
    found = frozenset(name for part in split for name in part if name)
    for state, vertices in (("hidden", diagram.hidden), ("selected", diagram.selected)):
        if named := found & vertices:
            raise AdmgError(
                f"{admg.braces(named)} is {state}, and queries are about observed variables."
            )
    return found


def first(items: Iterable[Item]) -> tuple[list[Item], bool]:
    """As many as are listed, and whether there are more."""
    found = list(islice(items, _MOST_LISTED + 1))
    return found[:_MOST_LISTED], len(found) > _MOST_LISTED


def unobserved_lines(diagram: Diagram) -> Iterator[Line]:
    if diagram.hidden:
        yield "Hidden", f"{admg.braces(diagram.hidden)}. All below is about the observed variables."
    if diagram.selected:
        yield "Selected", f"{admg.braces(diagram.selected)}. All below is about that population."


def print_lines(lines: Iterable[Line]) -> None:
    for label, value in lines:
        print(f"{label:<16}" + str(value).replace("\n", "\n" + " " * 16))


def remark(*sentences: str) -> None:
    for sentence in sentences:
        print(f"admg: {sentence}", file=sys.stderr)


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2, default=admg.in_order))


def constraint_data(constraint: admg.Independence | admg.VermaConstraint) -> dict[str, object]:
    """A Verma constraint is an independence in the kernel that is left by fixing `fix`."""
    if isinstance(constraint, admg.Independence):
        return vars(constraint)
    more = {"fix": constraint.sequence, "formula": str(constraint.formula), "text": str(constraint)}
    return vars(constraint.statement) | more


@contextmanager
def within(seconds: float) -> Iterator[Stop]:
    """A `stop` for the time limit, which also says so once when the work is slow."""
    out_of_time, slow, said = admg.after(seconds), admg.after(_PATIENCE), False

    def stop() -> bool:
        nonlocal said
        if not said and slow():
            remark("Still working. Ctrl+C stops, and --timeout sets a limit.")
            said = True
        return out_of_time()

    try:
        yield stop
    except admg.Cancelled:
        raise AdmgError(f"Stopped at the limit of {seconds:g} s, with no answer.") from None
