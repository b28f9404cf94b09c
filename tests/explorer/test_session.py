"""What holds of every session: one document, options by name, and any model or formula."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest

import admg
from admg.formula.symbols import Symbols
from admg.formula.tree import Do, Equation, Fraction, Probability, Product, Sum
from admg_explorer.lenses.parameters.options import FIRST, chosen_cell, name_of
from admg_explorer.lenses.table import LENSES
from admg_explorer.report.blocks import Report
from admg_explorer.report.phrases import say
from admg_explorer.session.gallery import examples
from admg_explorer.session.scene.builder import SceneBuilder
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.scene.formulas import formula_data
from admg_explorer.state.query import MODEL

WITH_HEADS = {"heads", "partition", "compare", "parameters"}
FOLLOWING = {"nested": ["districts", "fit", *sorted(WITH_HEADS)], "mcdn": ["heads", "fit"]}
REFUSED = {"summary", "selection"}  # these have undirected edges, which an MCDN cannot have


def problems(scene):
    return [block["text"] for block in scene["blocks"] if block.get("style") == "problem"]


def listings(scene):
    actions = (b.get("action", {}) for block in scene["blocks"] for b in block.get("buttons", ()))
    return {action.get("changes", {}).get("listing", "") for action in actions}


@pytest.mark.parametrize("model", admg.MODELS)
@pytest.mark.parametrize("key", examples())
def test_every_example_shows_in_every_lens_and_list(session, key, model):
    me = session()
    me.send("example", key=key)
    for lens in LENSES if model == "ordinary" else FOLLOWING[model]:
        me.send("ask", changes={"lens": lens, "model": model, "listing": ""})
        for listing in sorted(listings(me.scene) | {""}):
            me.send("ask", changes={"listing": listing})
            scene = me.scene
            assert scene["blocks"] and not scene["refusal"]
            refuses = lens in ("mcdn", "fixing", "effect") or (
                model == "nested" and lens in WITH_HEADS
            )
            assert bool(problems(scene)) == (key in REFUSED and refuses)
            assert ("value" in scene["counts"]) != (key in REFUSED and model != "ordinary")


def test_lens_that_raises_is_logged_and_leaves_the_drawing(session, monkeypatch, errors):
    errors.append("The heads lens failed")
    monkeypatch.setitem(LENSES, "heads", replace(LENSES["heads"], report=lambda context: 1 / 0))
    me = session("a -> b")
    me.send("act", action="heads")
    assert problems(me.scene) and len(me.scene["picture"]["vertices"]) == 2


def test_building_a_scene_changes_nothing(session):
    me = session()
    me.send("example", key="simulated")
    me.send("ask", changes={"listing": "history"})
    scene, before = me.scene, dict(vars(me.store))
    assert json.loads(to_json(SceneBuilder(me.store).build_scene())) == scene
    assert all(value is before[name] for name, value in vars(me.store).items())


def test_session_loads_no_panel_and_without_data_no_pandas_or_scipy():
    code = """
import sys
from admg_explorer.session.session import Session
session = Session()
session.handle({"do": "example", "key": "figure-1a"})
for lens in "districts", "heads", "separation", "partition", "compare", "fit":
    assert not session.handle({"do": "act", "action": lens})["refusal"]
print(*{"panel", "bokeh", "pandas", "scipy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_cell_parameter_and_values_follow_a_rename(session):
    me = session("a -> b")
    me.send("act", action="parameters")
    assert me.scene and me.session.builder.plots.term_count == 4
    me.send("pick", vertex="b")
    names = [name_of(parameter) for parameter in admg.Parametrization(me.graph).parameters]
    me.send("ask", changes={FIRST.key: names[2]})
    values = dict(zip(names, (0.125, 0.25, 0.75), strict=True))
    me.session.handle({"do": "slide", "graph": me.graph, "to": values})
    me.send("rename", vertex="a", to="z")
    assert chosen_cell(me.graph, me.store.query) == {"z": 1, "b": 0}
    assert me.scene and (shown := me.session.builder.plots).probability == 0.875 * 0.75
    assert shown.parameters[shown.first].label == "P(b = 0 | z = 1)"
    reloaded = session()
    reloaded.send("visit", address=me.scene["link"])
    assert reloaded.store.query == me.store.query


def test_mcdn_has_the_count_estimates_edits_history_and_exports_of_any_model(session):
    me = session()
    me.send("example", key="simulated")
    ordinary = me.scene["counts"]
    me.send(**ordinary["models"][2]["action"])
    assert (ordinary["value"], me.scene["counts"]["value"]) == ("13", "10")
    assert "model=mcdn" in me.scene["link"] and r"\Delta" in me.scene["formulas"][0]["latex"]

    def rows(listing):
        me.send("ask", changes={"listing": listing})
        return [block for block in me.scene["blocks"] if block["type"] == "Row"]

    assert len(rows("estimates")) == 10 and "θ" in str(rows("estimates"))
    assert json.loads(me.export("fit-json")["text"])["model"] == "mcdn"
    me.send(**rows("")[0]["action"])
    _, before, first = history = rows("history")
    assert float(history[0]["aside"].replace(",", "")) < float(before["aside"].replace(",", ""))
    assert "as the ordinary model" in first["text"][0]
    me.send(**first["action"])
    assert me.store.query[MODEL] == "ordinary" and me.scene["counts"]["fit"] == ordinary["fit"]


def test_mcdn_within_the_ordinary_model_is_tested_in_the_history(session):
    me = session()
    me.send("example", key="simulated")
    assert me.scene
    me.send("ask", changes={"model": "mcdn", "listing": "history"})
    assert "Contains the current model. G² = " in str(me.scene["blocks"])


def test_any_formula_can_stand_under_the_canvas_or_in_a_report(session, monkeypatch):
    x, m, y = (Symbols("xmy")[v] for v in "xmy")
    other = replace(x, mark="′")
    inner = Sum((other,), Product((Probability((y,), (m, other)), Probability((other,)))))
    ratio = Fraction(Probability((m, x)), Probability((x,)))
    front_door = Equation(Probability((y,), (Do((x,)),)), Sum((m,), Product((ratio, inner))))
    lens = replace(
        LENSES["heads"],
        report=lambda context: Report([say("result", "{}", front_door)]),
        formulas=lambda graph, query, stop: {"Effect": front_door},
    )
    monkeypatch.setitem(LENSES, "heads", lens)
    me = session("x -> m -> y; x <-> y")
    me.send("act", action="heads")
    _, effect = me.scene["formulas"]
    assert effect["latex"] == (
        r"p(y \mid \operatorname{do}(x)) = \sum_{m} \frac{p(m, x)}{p(x)}\, "
        r"\sum_{x'} p(y \mid m, x')\, p(x')"
    )
    assert me.scene["blocks"][0]["text"][0]["math"] == [*effect["left"], "=", *effect["right"]]


def test_mcdn_formula_of_very_many_cliques_is_cut_short():
    pairs = [(str(a), str(b)) for a, b in combinations(range(21), 2) if a // 3 != b // 3]
    graph = admg.Graph(bidirected=pairs)
    shown = formula_data("Factorization", admg.factorization(graph, model="mcdn"), graph)
    drawn = sum(isinstance(piece, dict) for piece in shown["right"])
    assert drawn + shown["omitted"] == 3**7 and drawn < 600


def test_count_shows_its_change_since_the_last_edit_only(session):
    me = session("a -> b; c")
    assert me.scene["counts"]["change"] == ""
    me.send("connect", source="b", kind="->", target="c")
    me.send("move", to=[("a", (0, 300))])
    assert me.scene["counts"]["change"] == "+1"
    me.send("act", action="undo")
    me.send("act", action="undo")
    assert me.scene["counts"]["change"] == "−1"
    me.send("example", key="verma")
    assert me.scene["counts"]["change"] == ""
