import csv
import subprocess
from itertools import pairwise

import pytest

import admg
from admg_explorer.session.exports.table import EXPORTS
from graphs import FIGURE_1A
from programs import need
from shapes import complete_bidirected

NAMES = ["X_1", "R&D", "50%", "Größe (cm)", "#1 {a} $b", "\\input x", "a^b~<c>|", "β", "x], [y"]
AWKWARD = admg.Graph(
    NAMES,
    directed=pairwise(NAMES),
    bidirected=[NAMES[:2], NAMES[1:4:2], NAMES[3:8:4]],
)


def test_latex_and_tikz_compile_and_print_the_names(session, tmp_path):
    pdflatex, pdftotext = need("pdflatex"), need("pdftotext")
    me = session(admg.dumps(AWKWARD))
    sets = {"w": NAMES[1:5], "h": NAMES[3:4], "a": NAMES[:1], "b": NAMES[-1:], "c": NAMES[4:5]}
    parts = [admg.dumps(AWKWARD, "tikz"), admg.dumps(admg.Graph(), "tikz")]
    for view in [{"lens": lens} for lens in ("districts", "heads", "partition", "separation")] + [
        {"causes": True, "c": NAMES[3:4]},
        {"augmented": True},
    ]:
        me.send("ask", changes=sets | view)
        parts += [me.export(name)["text"] for name in ("tikz", "formula", "heads-latex")]
    preamble = r"\documentclass{article}\usepackage{amsmath,longtable,tikz}\begin{document}"
    (tmp_path / "all.tex").write_text("\n\n".join([preamble, *parts, r"\end{document}"]), "utf-8")
    run = subprocess.run(
        [pdflatex, "-halt-on-error", "-interaction=batchmode", "all.tex"], cwd=tmp_path, check=False
    )
    assert run.returncode == 0, (tmp_path / "all.log").read_text(errors="replace")[-2000:]
    printed = subprocess.check_output([pdftotext, "all.pdf", "-"], cwd=tmp_path, text=True)
    for name in ["R&D", "50%", "ße (cm)", "#1 {a} $b", "\\input x", "x], [y"]:
        assert name in printed


def test_tikz_gives_a_bidirected_edge_two_heads():
    tikz = admg.dumps(admg.parse("a <-> b; c"), "tikz")
    assert "bidirected/.style={<->" in tikz and r"\draw[bidirected] (v1)" in tikz
    assert "{$c$}" in tikz


@pytest.mark.parametrize("name", ["=A1", "+1", "-2+3", "@SUM(A1)", " =A1", "{=A1}"])
def test_csv_keeps_formulas_as_text(session, name):
    rows = list(csv.reader(session(f'"{name}" -> b').export("heads-csv")["text"].splitlines()))
    assert rows[1:] == [[f"'{name}", "", "1"], ["b", f"'{name}", "2"]]


def test_table_that_would_be_too_long_is_refused_not_cut(session):
    dialog = session(admg.dumps(complete_bidirected(13))).export("heads-csv")
    assert "more than 5,000 heads" in dialog["refusal"] and "text" not in dialog


@pytest.mark.parametrize(
    ("view", "printed"),
    [
        ({}, "{2, 3, 4}"),
        ({"w": ["4"]}, "blanket of 4 {2}"),
        ({"lens": "heads", "h": ["4"]}, "{3, 4} {1, 2} 4"),
        ({"lens": "separation"}, "4 ⊥ 1 | 2"),
        ({"lens": "separation", "a": ["1"], "b": ["4"]}, "open path: 1 → 2 → 4"),
        ({"lens": "partition", "w": ["2", "3", "4"]}, "take {3, 4} and leave {2}"),
    ],
)
def test_python_reproduces_the_view(session, capsys, view, printed):
    me = session(admg.dumps(FIGURE_1A))
    me.send("ask", changes=view)
    exec(me.export("python")["text"], {})
    assert printed in capsys.readouterr().out.splitlines()


def test_python_keeps_names_as_text(session):
    graph, names = admg.Graph(["'); print('x", '"""', "a\\"]), {}
    me = session(admg.dumps(graph))
    me.send("ask", changes={"w": graph.vertices})
    exec(me.export("python")["text"], names)
    assert names["g"] == graph and set(names["w"]) == set(graph.vertices)


@pytest.mark.parametrize("name", EXPORTS)
def test_empty_canvas_can_be_exported(session, name):
    refusal = session().export(name).get("refusal", "")
    if name in ("sheet", "solutions"):
        assert "no exercise" in refusal
    else:
        assert ("no fit yet" in refusal) if "fit" in name or name == "estimates" else not refusal


def test_tikz_fades_the_edges_of_a_faded_vertex(session):
    me = session("a -> b -> c")
    me.send("ask", changes={"w": ["b"]})
    lines = [line for line in me.export("tikz")["text"].splitlines() if r"\draw[directed" in line]
    assert ["opacity" in line for line in lines] == [False, True]
