"""Say how the effect of X on Y is identified, or why it is not, and estimate it from data."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import admg
from admg import AdmgError, Diagram
from admg.cancellation import Stop
from admg_explorer.command import console, effect_report, tables
from admg_explorer.command.effect_report import Data

if TYPE_CHECKING:
    import pandas as pd


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", help=console.FILE_HELP)
    for flag, about in {
        "-x": "the exposures, with commas between them. Default: the file's",
        "-y": "the outcomes. Default: the file's",
        "-z": "a set to check for adjustment. Default: the file's adjusted vertices",
        "--given": "the effect is wanted within each state of these",
        "--include": "what each adjustment set must hold",
        "--exclude": "what no adjustment set may hold",
    }.items():
        parser.add_argument(flag, help=about, action="append", default=[], metavar="V")
    tables.declare(parser, optional=True)
    console.declare_format(parser)
    console.declare_report(parser)


def run(options: Namespace) -> None:
    diagram = console.read(options.file, options.format)
    x = console.names(diagram, options.x or diagram.exposures)
    y = console.names(diagram, options.y or diagram.outcomes)
    for names, role, flag in ((x, "exposure", "-x"), (y, "outcome", "-y")):
        if not names:
            raise AdmgError(f"There is no {role}. Name one with {flag}, or flag it as [{role}].")
    found = admg.identify(diagram.observed, x, y, console.names(diagram, options.given))
    data: Data = {"x": x, "y": y, "given": found.given, "hidden": diagram.hidden, "more": []}
    with console.within(options.timeout) as stop:
        _add_identification(data, found, stop)
        _add_adjustment(data, diagram, options)
        instruments = []
        if len(x | y) == 2:
            instruments = _add_list(
                data, "instruments", admg.instruments(found.graph, x, y, stop=stop)
            )
            data["instruments"] = list(map(_instrument, instruments))
        if options.data is not None:
            _add_numbers(data, found, instruments, tables.read(diagram, options), stop)
    if options.json:
        console.print_json(data)
    else:
        console.print_lines([*console.unobserved_lines(diagram), *effect_report.lines(data)])


def _add_list(data: Data, key: str, items: Iterable[console.Item]) -> list[console.Item]:
    found, more = console.first(items)
    data[key] = found
    if more:
        data["more"].append(key)
    return found


def _add_identification(data: Data, found: admg.Identification, stop: Stop) -> None:
    data |= {"effect": str(found.effect), "identified": found.identified, "verdict": found.verdict}
    data |= {"has_causal_path": found.has_causal_path, "formula": None, "latex": None}
    data |= {"free": [], "derivation": [], "hedge": None}
    if hedge := found.hedge:
        data["hedge"] = vars(hedge) | {"edges": list(map(str, hedge.edges)), "text": str(hedge)}
    else:
        try:
            formula = found.equation(stop=stop).right
            data |= {"formula": str(formula), "latex": formula.latex(), "free": found.free}
            steps = (vars(s) | {"kernel": str(s.kernel)} for s in found.derivation(stop=stop))
            _add_list(data, "derivation", steps)
        except AdmgError as error:  # the rest of the answer stands without it
            console.remark(f"A formula is left out. {error}")
    _add_list(data, "identifying_removals", map(str, found.identifying_removals(stop=stop)))


def _add_adjustment(data: Data, diagram: Diagram, options: Namespace) -> None:
    asked = diagram.observed, data["x"], data["y"]
    if options.z:
        z = console.names(diagram, options.z)
    else:
        z = diagram.adjusted - diagram.hidden - data["x"] - data["y"]
    flaw = admg.adjustment_flaw(*asked, z)
    data["adjusted"] = {"vertices": z, "valid": flaw is None, "flaw": _flaw(flaw)}
    limits: dict[str, Any] = {
        "include": console.names(diagram, options.include),
        "exclude": console.names(diagram, options.exclude),
    }
    effects = {"total": ""} | ({"direct": "direct_"} if len(data["x"] | data["y"]) == 2 else {})
    for effect, prefix in effects.items():
        sets = admg.adjustment_sets(*asked, effect=effect, **limits)
        _add_list(data, f"{prefix}adjustment_sets", sets)
        obstacle = admg.adjustment_obstacle(*asked, effect=effect, **limits)
        data[f"no_{prefix}adjustment"] = _flaw(obstacle)
    data["optimal_adjustment_set"] = admg.optimal_adjustment_set(*asked)


def _add_numbers(
    data: Data,
    found: admg.Identification,
    instruments: list[admg.Instrument],
    counts: admg.Counts,
    stop: Stop,
) -> None:
    asked = found.graph, counts, found.x, found.y
    data |= {"estimate": None, "bounds": []}
    if found.identified:
        result = admg.estimate_effect(*asked, given=found.given, stop=stop)
        data["estimate"] = _tables(result) | {"n": result.n, "unseen": result.unseen}
        return
    for instrument in () if found.given else instruments:
        try:
            bounds = admg.effect_bounds(*asked, instrument=instrument, stop=stop)
        except AdmgError as error:  # another instrument may be given less
            console.remark(f"The bounds from {instrument} are left out. {error}")
            continue
        verdict = {"refuted": bounds.refuted, "refuted_in": bounds.refuted_in}
        data["bounds"].append({"instrument": _instrument(instrument)} | verdict | _tables(bounds))


def _flaw(flaw: admg.Flaw | None) -> Data | None:
    return vars(flaw) | {"path": str(flaw.path), "text": str(flaw)} if flaw else None


def _instrument(found: admg.Instrument) -> Data:
    said = {"path": str(found.path), "reason": found.reason, "assumes": found.assumes}
    return {"vertex": found.vertex, "given": found.given, "text": str(found)} | said


def _tables(result: admg.EffectEstimate | admg.Bounds) -> Data:
    def rows(frame: pd.DataFrame | None) -> object:
        if frame is None:
            return None
        return frame.astype(object).where(frame.notna(), None).to_dict("records")

    return {"table": rows(result.table), "contrasts": rows(result.contrasts), "notes": result.notes}
