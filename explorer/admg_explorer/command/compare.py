"""Say whether two graphs' models are equivalent, one within the other, or neither."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import admg
from admg_explorer.command import console


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs=2, metavar="FILE", help=console.FILE_HELP)
    console.declare_format(parser)
    console.declare_model(parser, (name for name, family in admg.MODELS.items() if family.heads))
    console.declare_report(parser)


def run(options: Namespace) -> None:
    diagrams = [console.read(file, options.format) for file in options.files]
    first, second = (diagram.observed for diagram in diagrams)
    with console.within(options.timeout) as stop:
        found = admg.compare(first, second, model=options.model, stop=stop)
        counts = [
            admg.parameter_count(graph, model=options.model, stop=stop) for graph in (first, second)
        ]
    hidden = [diagram.hidden for diagram in diagrams]
    selected = [diagram.selected for diagram in diagrams]
    if options.json:
        witnesses = {"only_in_first": found.only_in_first, "only_in_second": found.only_in_second}
        console.print_json(
            {"model": options.model, "relation": found.relation, "numerical": found.numerical}
            | {"parameter_counts": counts, "hidden": hidden, "selected": selected}
            | {key: value and console.constraint_data(value) for key, value in witnesses.items()}
        )
        return
    if any(hidden):
        print("On the observed variables. Hidden: {} and {}.".format(*map(admg.braces, hidden)))
    if any(selected):
        print("In the populations selected on {} and {}.".format(*map(admg.braces, selected)))
    print(found)
    both = f"{counts[0]:,} and {counts[1]:,} {diagrams[0].assumed_levels}".rstrip()
    print(f"Parameters: {both}, a difference of {counts[0] - counts[1]:+,}.")
