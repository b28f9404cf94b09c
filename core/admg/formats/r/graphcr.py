"""Calls of `graphCr`, from the R package MixedGraphs."""

from __future__ import annotations

import re

from admg.diagram import Diagram
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formats.parsing.builder import ARROWS, NEITHER, Builder
from admg.formats.parsing.lines import numbered
from admg.formats.parsing.messages import at_line, quote, some
from admg.formats.writing import check_all_observed, check_names
from admg.limits import MAX_STATEMENTS, MAX_VERTICES, check_limit

_WRITTEN = {Kind.DIRECTED: "->", Kind.BIDIRECTED: "<->", Kind.UNDIRECTED: "-"}
_READ = {**ARROWS, "-": NEITHER}
_SIGNS = r"\-<>=*|:→←↔"
_PIECE = re.compile(rf"(?P<arrow>(?:(?<=\s)o)?[{_SIGNS}]++(?:o(?=\s))?)|[^{_SIGNS}\s,]++|,")
_UNFIT = re.compile(rf"[{_SIGNS}\s,.]")
_RULE = "a name has no space and none of - < > = * | : . ,"
_NUMBER_IN_R = re.compile(r"\+?(?:[0-9]++(?:[eE]\+?[0-9]++)?|0[xX][0-9a-fA-F]++)")


def read_strings(strings: list[tuple[int, str]], builder: Builder) -> None:
    """Take the arguments of a call, each with the line on which it starts."""
    chains: list[tuple[int, list[str]]] = []
    for line, string in strings:
        chains += _chains(string, line)
        check_limit(len(chains), MAX_STATEMENTS, "edges and vertices, counting repeats")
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


def write(diagram: Diagram) -> str:
    graph = diagram.graph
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


def _chains(string: str, first: int) -> list[tuple[int, list[str]]]:
    """Split at commas, into names with arrows between them."""
    chains: list[tuple[int, list[str]]] = [(first, [])]
    for count, (number, piece) in enumerate(numbered(_PIECE, string)):
        check_limit(count, MAX_STATEMENTS, "names and arrows")
        line, chain = first + number - 1, chains[-1][1]
        if piece[0] == ",":
            chains.append((line, []))
        elif bool(piece["arrow"]) != (len(chain) % 2 == 1):
            raise at_line(line, f"{quote(piece[0])} needs a name, an arrow or a comma before it.")
        else:
            chains[-1] = line, chain
            chain.append(re.sub("-+", "-", piece[0]) if piece["arrow"] else piece[0])
    return [(line, chain) for line, chain in chains if chain]


def _indices(count: int) -> list[str]:
    return [str(i) for i in range(1, count + 1)]
