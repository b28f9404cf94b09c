"""The report of `admg effect`, written from what its JSON holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from admg import braces
from admg.effects.question import CAUSAL_READING
from admg_explorer.command.console import Line

Data = dict[str, Any]


def lines(data: Data) -> Iterator[Line]:
    yield "Effect", f"{data['effect']} is {data['verdict']}."
    if not data["has_causal_path"]:
        yield "", f"No directed path leads from {braces(data['x'])} to {braces(data['y'])}."
    yield "", CAUSAL_READING
    yield from _identification(data)
    yield from _adjustment(data)
    if "instruments" in data:
        found = data["instruments"]
        yield "Instruments", _listed(data, "instruments", (one["text"] for one in found), "; ")
        yield from (("", f"{one['reason']}\n{one['assumes']}") for one in found)
    if estimate := data.get("estimate"):
        yield "Estimate", f"from {estimate['n']:,} cases, with 95% intervals"
        yield from _numbers(estimate)
    elif data.get("bounds") == []:
        yield "Estimate", "none, as the effect is not identified, and no instrument bounds it"
    for bounds in data.get("bounds", ()):
        yield "Refuted" if bounds["refuted"] else "Bounds from", bounds["instrument"]["text"]
        yield from _numbers(bounds)


def _identification(data: Data) -> Iterator[Line]:
    if data["formula"]:
        free = f", for any {braces(data['free'])}" if data["free"] else ""
        yield "Formula", data["formula"] + free
    if data["verdict"] == "identified otherwise" and data["has_causal_path"]:
        for step in data["derivation"]:
            yield "Kernel", f"{step['kernel']} (fix {', '.join(step['sequence'])})"
        if "derivation" in data["more"]:
            yield "Kernel", "…"
    if hedge := data["hedge"]:
        yield "Hedge", f"{hedge['text']}\nIts edges: {', '.join(hedge['edges'])}"
        edges = _listed(data, "identifying_removals", data["identifying_removals"])
        yield "", f"Single edges whose removal would identify the effect: {edges}"


def _adjustment(data: Data) -> Iterator[Line]:
    adjusted = data["adjusted"]
    verdict = "valid" if adjusted["valid"] else f"not valid. {adjusted['flaw']['text']}"
    yield "Adjusting for", f"{braces(adjusted['vertices'])} is {verdict}"
    for label, prefix in (("Minimal sets", ""), ("Direct effect", "direct_")):
        if (key := f"{prefix}adjustment_sets") not in data:
            continue
        if obstacle := data[f"no_{prefix}adjustment"]:
            yield label, f"no set will do. {obstacle['text']}"
        elif data[key] == [frozenset()]:
            yield label, "∅: the empty set will do"
        else:
            yield label, _listed(data, key, map(braces, data[key]))
    if (best := data["optimal_adjustment_set"]) is not None:
        yield "Least variance", f"{braces(best)}, for the total effect"


def _listed(data: Data, key: str, items: Iterable[str], between: str = ", ") -> str:
    return between.join([*items, *["…"] * (key in data["more"])]) or "none"


def _numbers(result: Data) -> Iterator[Line]:
    for rows in filter(None, (result["table"], result["contrasts"])):
        cells = [list(rows[0]), *(list(map(_cell, row.values())) for row in rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        yield from (("", "  ".join(map(str.rjust, row, widths))) for row in cells)
    yield from (("Note", note) for note in result["notes"])


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value > 1 and value.is_integer() else f"{value:.4f}"
    return "–" if value is None else str(value)
