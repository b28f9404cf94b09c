"""The Python export prints the figures that the page shows."""

import re
from itertools import product

import pytest

import admg
from admg_explorer.lenses.parameters.options import name_of
from admg_explorer.lenses.table import LENSES

# Either of the last two columns could hold the counts, so the script must name the chosen one.
TABLE = "a,b,c,d,visits,patients\n" + "".join(
    f"{['low', 'mid', 'top'][a]},{b},{c},{d},{90 + 3 * a + b + 7 * c + 11 * d},"
    f"{20 + (7 * a + 3 * b + c + 5 * d + 4 * a * b + 9 * c * d) % 11 + 30 * (a % 2 == d)}\n"
    for a, b, c, d in product(range(3), range(2), range(2), range(2))
)
GRAPH = 'a [levels="top|mid|low"]; a -> b <-> c -> d'
VIEWS = [
    {"lens": "districts"},
    {"lens": "heads"},
    {"lens": "partition", "w": ["b", "c", "d"]},
    {"lens": "separation"},
    {"lens": "separation", "listing": "pairs"},
    {"lens": "compare"},
    {"lens": "parameters"},
    {"lens": "parameters", "listing": "region"},
    {"lens": "parameters", "listing": "check", "a": ["b"], "b": ["c"], "values": "random"},
    {"lens": "fit"},
    {"lens": "fit", "listing": "estimates"},
    {"lens": "fit", "listing": "cells"},
    {"lens": "fit", "listing": "history"},
    {"lens": "fit", "model": "mcdn"},
    {"lens": "fit", "model": "mcdn", "listing": "estimates"},
    {"lens": "fixing", "fixed": ["c"], "listing": "separation", "a": ["a"], "b": ["d"]},
    *(
        {"lens": "effect", "x": ["a"], "y": ["b"], "given": ["d"], "listing": listing}
        for listing in ("", "formula", "instruments", "data")
    ),
    {"lens": "mcdn"},
    {"lens": "mcdn", "listing": "cell"},
]
NUMBER = re.compile(r"[0-9][0-9,]*\.[0-9]+(?:e[+-]?[0-9]+)?")


def words(part):
    """All the text of a scene's blocks."""
    if isinstance(part, dict):
        return words([part[key] for key in part.keys() - {"highlight", "action"}])
    return " ".join(map(words, part)) if isinstance(part, list) else str(part)


def run_script(me, capsys):
    exec(me.export("python")["text"], {})
    return capsys.readouterr().out


def unprinted(shown, output):
    """The decimals of the page that no number of the output rounds to."""
    printed = [float(text.replace(",", "")) for text in NUMBER.findall(output)]
    printed += [1.0] if re.search(r"p = 1\.\s", output) else []

    def is_printed(text):
        unit = 10.0 ** -len(text.partition(".")[2])
        return any(abs(x - float(text.replace(",", ""))) <= 0.56 * unit for x in printed)

    shown = re.sub(r"p < 0\.001|Theorem [0-9.]+", "", shown, flags=re.IGNORECASE)
    return [text for text in NUMBER.findall(shown) if not is_printed(text)]


@pytest.fixture
def me(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE)
    me = session(GRAPH)
    assert me.open("t.csv", TABLE).scene
    me.send("count_by", column="patients")
    return me


def test_every_lens_has_a_view_here():
    assert {view["lens"] for view in VIEWS} == LENSES.keys() - {"exercise"}


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_script_prints_the_figures_of_the_page(me, capsys, view):
    me.send("ask", changes=view)
    scene, output = me.scene, run_script(me, capsys)
    assert f"{scene['counts']['value']} parameters" in output
    assert not unprinted(words(scene["blocks"]), output)
    if view["lens"] in ("parameters", "fit", "mcdn", "separation"):
        assert NUMBER.search(words(scene["blocks"]))


def test_script_counts_the_cases_of_the_chosen_column(me, capsys):
    cases = sum(int(line.rpartition(",")[2]) for line in TABLE.splitlines()[1:])
    assert re.search(rf"Cases +{cases}\n", run_script(me, capsys))


def test_script_has_level_names_and_values_that_were_set_by_hand(session, capsys):
    me = session('a [levels="ill|well"]; a -> b')
    me.send("act", action="parameters")
    me.send("ask", changes={"listing": "region"})
    names = map(name_of, admg.Parametrization(me.graph).parameters)
    values = dict(zip(names, (0.125, 0.25, 0.75), strict=True))
    me.session.handle({"do": "slide", "graph": me.graph, "to": values})
    output = run_script(me, capsys)
    assert re.search(r"b = 0 \| a = well\) 0.75 ", output)
    assert not unprinted(words(me.scene["blocks"]), output)


@pytest.mark.parametrize(
    "view",
    [
        {"lens": "fit"},
        {"lens": "fit", "listing": "estimates"},
        {"lens": "separation", "listing": "verma"},
        {"lens": "fixing", "listing": "verma"},
        {"lens": "parameters"},
        {"lens": "parameters", "listing": "check", "model": "ordinary"},
    ],
    ids=str,
)
def test_script_prints_the_figures_of_the_nested_model(session, capsys, view):
    me = session()
    me.send("example", key="two-treatments")
    me.send("ask", changes=view)
    shown = words(me.scene["blocks"])
    assert NUMBER.search(shown) and not unprinted(shown, run_script(me, capsys))
