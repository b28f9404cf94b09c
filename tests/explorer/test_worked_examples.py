"""The lens and the model that `docs/architecture.md` shows how to add."""

import json
import re
import sys
from pathlib import Path
from types import ModuleType

import admg
from admg_explorer.lenses.table import LENSES
from admg_explorer.session.options import OPTIONS

MANUAL = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
LENS_CODE, MODEL_CODE = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def module(name, code, monkeypatch):
    monkeypatch.setitem(sys.modules, name, made := ModuleType(name))
    exec(code, vars(made))
    return made


def test_lens(session, monkeypatch):
    lens = module("admg_explorer.lenses.origins", LENS_CODE, monkeypatch).ORIGINS
    monkeypatch.setitem(LENSES, "origins", lens)
    monkeypatch.setitem(OPTIONS, "effects", lens.options[0])
    me = session("a -> b -> c")
    me.send("ask", changes={"lens": "origins"})
    me.send("pick", vertex="c")
    me.send("rename", vertex="c", to="z")
    assert [row["text"] for row in me.scene["blocks"][1:]] == [["a → b → z"], ["b → z"]]
    assert me.scene["link"].endswith("&lens=origins&effects=z")


def test_model(session, monkeypatch):
    row = module("admg.discrete.models.unconfounded", MODEL_CODE, monkeypatch).UNCONFOUNDED
    monkeypatch.setitem(admg.MODELS, row.name, row)
    me = session()
    me.send("example", key="simulated")
    me.send(**me.scene["counts"]["models"][-1]["action"])
    assert me.scene["counts"]["value"] == "9"  # training 1, network 1, skill 2 × 2, job 3
    assert any(block["type"] == "Row" for block in me.scene["blocks"])
    me.send("ask", changes={"listing": "history"})
    assert "Contains the current model. G² = " in str(me.scene["blocks"])
    assert json.loads(me.export("fit-json")["text"])["model"] == "unconfounded"
