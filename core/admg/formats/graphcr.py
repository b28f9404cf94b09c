"""Calls of `graphCr`, from the R package MixedGraphs."""

from __future__ import annotations

import re

from admg.diagram import Diagram
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formats.builder import ARROWS, NEITHER, Builder
from admg.formats.lines import filled_lines, line_of
from admg.formats.messages import SECOND_GRAPH, at_line, quote, some
from admg.formats.writing import check_all_observed, check_kinds, check_names
from admg.limits import MAX_STATEMENTS, MAX_VERTICES, check_limit

_WRITTEN = {Kind.DIRECTED: "->", Kind.BIDIRECTED: "<->", Kind.UNDIRECTED: "-"}
_READ = {**ARROWS, "-": NEITHER}
_CALL = re.compile(r"^[^#\n]*?\bgraphCr *+\(", re.MULTILINE)
_ARGUMENT = re.compile(
    r"""(?:[\s,]|#.*+)*+(?:(?P<end>\))|(?:(?P<key>[\w.]++)\s*+=\s*+)?"""
    r"""(?:(?P<string>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')|(?P<word>\w++)))"""
)
_SIGNS = r"\-<>=*|:→←↔"
_PIECE = re.compile(rf"(?P<arrow>(?:(?<=\s)o)?[{_SIGNS}]++(?:o(?=\s))?)|[^{_SIGNS}\s,]++|,")
_UNFIT = re.compile(rf"[{_SIGNS}\s,.]")
_RULE = "a name has no space and none of - < > = * | : . ,"
_NUMBER_IN_R = re.compile(r"\+?(?:[0-9]++(?:[eE]\+?[0-9]++)?|0[xX][0-9a-fA-F]++)")


def read(text: str, builder: Builder) -> None:
    if not (call := _CALL.search(text)):
        raise at_line(1, 'there is no call such as graphCr("a -> b, b <-> c").')
    chains: list[tuple[int, list[str]]] = []
    position, line = call.end(), line_of(text, call.end())
    for _ in range(MAX_STATEMENTS):
        argument = _ARGUMENT.match(text, position)
        if not argument or (argument["word"] and argument["key"] in (None, "char")):
            raise at_line(line, 'graphCr takes quoted edges, and ends with ")".')
        if argument["string"] and argument["key"] in (None, "char"):
            first = line + text.count("\n", position, argument.start("string"))
            chains += _chains(argument["string"][1:-1], first)
            check_limit(len(chains), MAX_STATEMENTS, "edges and vertices, counting repeats")
        line += argument[0].count("\n")
        position = argument.end()
        if argument["end"]:
            break
    else:
        raise at_line(line, f"graphCr has more than {MAX_STATEMENTS:,} arguments.")
    if second := _CALL.search("\n" + text[position:]):
        number = line + second.string.count("\n", 1, second.end())
        raise at_line(number, SECOND_GRAPH)
    between = "\n" * text.count("\n", call.start(), position)
    builder.skip(filled_lines(text[: call.start()] + between + text[position:]))
    _build(chains, builder)


def write(diagram: Diagram) -> str:
    graph = diagram.graph
    check_kinds(graph, _WRITTEN, "graphCr")
    check_names(graph, _UNFIT.search, "graphCr", _RULE)
    check_all_observed(diagram, "graphCr")
    indices = set(_indices(len(graph.vertices)))
    if all(map(_NUMBER_IN_R.fullmatch, graph.vertices)) and set(graph.vertices) != indices:
        raise AdmgError(
            f"graphCr cannot hold {some(v for v in graph.vertices if v not in indices)}: "
            "it takes whole numbers as the indices 1, 2, 3, … Rename, or choose another format."
        )
    parts = [f"{a} {_WRITTEN[kind]} {b}" for a, kind, b in graph.edges] + graph.lone_vertices
    escaped = re.sub(r'["\\]', r"\\\g<0>", ", ".join(parts))
    return f'MixedGraphs::graphCr("{escaped}")\n'


def _chains(string: str, line: int) -> list[tuple[int, list[str]]]:
    """Split at commas, into names with arrows between them."""
    chains: list[tuple[int, list[str]]] = [(line, [])]
    position = 0
    for count, piece in enumerate(_PIECE.finditer(string)):
        check_limit(count, MAX_STATEMENTS, "names and arrows")
        line += string.count("\n", position, piece.start())
        position, chain = piece.start(), chains[-1][1]
        if piece[0] == ",":
            chains.append((line, []))
        elif bool(piece["arrow"]) != (len(chain) % 2 == 1):
            raise at_line(line, f"{quote(piece[0])} needs a name, an arrow or a comma before it.")
        else:
            chains[-1] = line, chain
            chain.append(re.sub("-+", "-", piece[0]) if piece["arrow"] else _name(piece[0], line))
    return [(line, chain) for line, chain in chains if chain]


def _name(typed: str, line: int) -> str:
    if "\\" not in typed:
        return typed
    if any(sign not in "\\\"'" for sign in re.findall(r"\\(.?)", typed)):
        raise at_line(line, f"{quote(typed)} has an escape of R. Type the character itself.")
    return re.sub(r"\\(.)", r"\1", typed)


def _build(chains: list[tuple[int, list[str]]], builder: Builder) -> None:
    names = {name for _, chain in chains for name in chain[::2]}
    if names and all(re.fullmatch(r"[1-9][0-9]{0,8}", name) for name in names):
        last = max(map(int, names))
        check_limit(last, MAX_VERTICES, "vertices")
        for index in _indices(last):
            if builder.vertex(index) not in names:
                builder.note(
                    "Whole numbers are indices in graphCr, so these are vertices too", index
                )
    for builder.line, chain in chains:
        if len(chain) % 2 == 0:
            raise builder.refusal(f"{quote(' '.join(chain[-2:]))} ends where a name is needed.")
        builder.vertex(chain[0])
        for a, arrow, b in zip(chain[::2], chain[1::2], chain[2::2], strict=False):
            builder.arrow(a, arrow, b, _READ)


def _indices(count: int) -> list[str]:
    return [str(i) for i in range(1, count + 1)]
