"""Report a graph's districts, factorization and counts, and answer queries about it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

import admg
from admg import Diagram, Graph, Kind
from admg_explorer.command import console

Data = dict[str, Any]


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help=console.FILE_HELP)
    console.declare_format(parser)
    console.declare_model(parser)
    console.declare_report(parser)
    for flags, about in {
        ("--subset",): "a set W, to partition. Names have spaces or commas between them",
        ("-a", "--a"): "the set A of a separation query",
        ("-b", "--b"): "the set B",
        ("--given",): "the set C",
    }.items():
        parser.add_argument(*flags, help=about, nargs="+", default=[], metavar="V")


def run(options: Namespace) -> None:
    diagram = console.read(options.file, options.format)
    family = admg.MODELS[options.model]
    graph = family.check(diagram.observed)
    # A model with no heads of its own is shown beside the ordinary model's.
    headed = family.name if family.heads else "ordinary"
    w, a, b, c = (
        console.names(diagram, s) for s in (options.subset, options.a, options.b, options.given)
    )
    data: Data = {
        "model": options.model,
        "vertices": graph.vertices,
        **{kind.name.lower(): graph.pairs(kind) for kind in Kind},
        "hidden": diagram.hidden,
        "selected": diagram.selected,
        "levels": dict(graph.levels),
        "districts": admg.blocks(graph).districts,
        "undirected_part": admg.undirected_part(graph),
        "factorization": str(admg.factorization(graph, model=options.model))
        if graph.vertices
        else "1",
    }
    if w:
        data["subset"] = _subset(graph, w, headed)
    if a or b or c:
        data["separation"] = _separation(graph, a, b, c)
    with console.within(options.timeout) as stop:
        data["head_count"] = admg.head_count(graph, model=headed, stop=stop)
        data["parameter_count"] = admg.parameter_count(graph, model=options.model, stop=stop)
        if family.verma_constraints:
            found, more = console.first(family.verma_constraints(graph, stop=stop))
            data["verma_constraints"] = list(map(console.constraint_data, found))
            data["more_verma_constraints"] = more
    data["saturated_count"] = admg.saturated_count(graph)
    if options.json:
        console.print_json(data)
    else:
        console.print_lines(_lines(diagram, data))


def _subset(graph: Graph, w: frozenset[str], model: str) -> Data:
    heads = admg.partition(graph, admg.blocks(graph, w).in_districts, model=model)
    return {
        "vertices": w,
        "partition": heads,
        "tails": [admg.tail(graph, head, model=model) for head in heads],
        "margin": str(admg.margin(graph, w, model=model)),
    }


def _separation(graph: Graph, a: frozenset[str], b: frozenset[str], c: frozenset[str]) -> Data:
    path = admg.connecting_path(graph, a, b, c)
    found, more = console.first(admg.minimal_separators(graph, a, b))
    return {
        "a": a,
        "b": b,
        "given": c,
        "separated": path is None,
        "open_path": path and str(path),
        "minimal_separators": found,
        "more_separators": more,
        "inducing_path": None if found else str(admg.inducing_path(graph, a, b)),
    }


def _lines(diagram: Diagram, data: Data) -> Iterator[tuple[str, object]]:
    def sets(family: Any) -> str:
        return ", ".join(map(admg.braces, family)) or "none"

    yield from console.unobserved_lines(diagram)
    yield "Graph", diagram.observed
    yield "Model", data["model"]
    yield "Districts", sets(data["districts"])
    if data["undirected_part"]:
        yield "Undirected part", admg.braces(data["undirected_part"])
    yield "Factorization", data["factorization"]
    if admg.MODELS[data["model"]].head_count:
        yield "Heads", f"{data['head_count']:,}"
    count = f"{data['parameter_count']:,} {diagram.assumed_levels}".rstrip()
    yield "Parameters", f"{count} (saturated: {data['saturated_count']:,})"
    if data.get("verma_constraints") == []:
        yield "Verma", "no constraints, so this is the ordinary model"
    for constraint in data.get("verma_constraints", ()):
        yield "Verma", f"{constraint['text']} (fix {', '.join(constraint['fix'])})"
    if data.get("more_verma_constraints"):
        yield "Verma", "…"
    if subset := data.get("subset"):
        yield "Partition", sets(subset["partition"])
        yield "Tails", sets(subset["tails"])
        yield "Margin", subset["margin"]
    if query := data.get("separation"):
        statement = admg.Independence(query["a"], query["b"], query["given"])
        answer = (
            "m-separated"
            if query["separated"]
            else f"not m-separated, as {query['open_path']} is open"
        )
        yield "Separation", f"{statement}: {answer}"
        if query["inducing_path"]:
            yield (
                "Separators",
                f"nothing separates them: see the inducing path {query['inducing_path']}",
            )
        else:
            more = ", …" if query["more_separators"] else ""
            yield "Separators", sets(query["minimal_separators"]) + more
