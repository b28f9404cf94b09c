import json
import socket
import subprocess
import sys
import zipfile
from math import log
from pathlib import Path

import pytest

import admg
from admg_explorer.command import main
from rig import SCRIPTS
from shapes import bidirected_grid

ROOT = Path(__file__).parents[2]


def admg_command(*arguments, **options):
    command = [SCRIPTS / "admg", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.dag"], "Cannot read missing.dag"),
        (["cycle.dag"], "closes the cycle"),
        (["--examples", "nowhere"], "nowhere is not a folder"),
        (["--port", "70000"], "not a port"),
    ],
)
def test_serve_refuses_without_a_traceback(tmp_path, arguments, cause):
    (tmp_path / "cycle.dag").write_text("a -> b -> a")
    run = admg_command("serve", "--no-browser", *arguments, cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr and "Traceback" not in run.stderr


def test_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = admg_command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert run.returncode == 2 and "Try another --port" in run.stderr


def test_wheel_has_every_asset(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    assets = {f"admg_explorer/{p.relative_to(ROOT).as_posix()}" for p in ROOT.glob("assets/**/*.*")}
    assert {*assets, "admg/py.typed", "admg_explorer/app.py"} <= packed


def test_analyze_reads_standard_input_and_answers_queries():
    text = "1 -> 2 -> 4; 2 <-> 3; L [latent] L -> {3 4}"
    query = ["--subset", "2,3", "4", "-a", "1", "-b", "4", "--given", "3"]
    found = json.loads(admg_command("analyze", "-", "--json", *query, input=text).stdout)
    assert (found["head_count"], found["parameter_count"], found["hidden"]) == (6, 12, ["L"])
    assert found["vertices"] == ["1", "2", "4", "3"]
    assert found["directed"] == [["1", "2"], ["2", "4"]]
    assert found["bidirected"] == [["2", "3"], ["3", "4"]]
    assert found["districts"] == [["1"], ["2", "3", "4"]]
    assert found["subset"]["partition"] == [["3", "4"], ["2"]]
    assert found["separation"]["minimal_separators"] == [["2"]]
    report = admg_command("analyze", *query, input=text).stdout
    assert "about the observed variables" in report and "1 → 2 → 4 is open" in report


def test_convert_keeps_hidden_vertices_and_says_what_it_loses():
    text = 'L [latent] a [levels=3, pos="1,2"] L -> {a b}'
    assert admg.parse_diagram(
        admg_command("convert", "-", "--to", "dagitty", input=text).stdout
    ).hidden == {"L"}
    run = admg_command("convert", "-", "--to", "tetrad", input=text)
    assert admg.parse(run.stdout) == admg.parse("a <-> b") and "levels" in run.stderr


def test_compare(tmp_path):
    (tmp_path / "chain.dag").write_text("a -> b -> c")
    run = admg_command(
        "compare", "chain.dag", "-", "--json", input="a -> b -> c <- a", cwd=tmp_path
    )
    found = json.loads(run.stdout)
    assert (found["relation"], found["parameter_counts"]) == ("submodel", [5, 7])
    assert found["only_in_first"] == {"a": ["a"], "b": ["c"], "given": ["b"]}


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        (["analyze", "-"], "", "holds no graph"),
        (["analyze", "-", "-a", "a", "-b", "z"], "a -> b", 'no vertex "z"'),
        (["analyze", "-", "--subset", "L"], "L [latent] L -> b", "{L} is hidden"),
        (["analyze", "-", "--timeout", "0.1"], admg.dumps(bidirected_grid(12)), "limit of 0.1 s"),
        (["convert", "-", "--to", "pdf"], "a -> b", '"pdf"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_exit_with_2(arguments, text, cause):
    run = admg_command(*arguments, input=text)
    assert (run.returncode, run.stdout) == (2, "") and cause in run.stderr


def test_commands_load_nothing_heavy():
    code = "import sys, admg_explorer.command as c; c.main(['analyze']); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], input="a -> b", text=True
    ).split()
    assert not {"panel", "bokeh", "param", "numpy", "pandas", "networkx"} & set(loaded)


def test_fit(tmp_path):
    (tmp_path / "t.csv").write_text("a;b;n\nx;0;30\nx;1;10\ny;0;10\ny;1;30\n")
    run = admg_command("fit", "-", "t.csv", "--counts", "n", "--json", input="a\nb", cwd=tmp_path)
    found = json.loads(run.stdout)
    assert (found["n"], found["df"], found["parameter_count"]) == (80, 1, 2)
    assert found["loglik"] == pytest.approx(80 * log(0.25))
    assert found["deviance"] == pytest.approx(2 * (60 * log(1.5) + 20 * log(0.5)))
    run = admg_command(
        "fit",
        "-",
        "t.csv",
        "--counts",
        "n",
        "--model",
        "mcdn",
        "--csv",
        input="a <-> b",
        cwd=tmp_path,
    )
    assert "θ(a, b)" in run.stdout
    run = admg_command("fit", "-", "t.csv", input="a -> z", cwd=tmp_path)
    assert run.returncode == 2 and 'no column "z"' in run.stderr


def test_fit_asks_with_flags_and_takes_the_answers(tmp_path):
    (tmp_path / "g.dag").write_text("a <-> b")
    grades = ["low", "medium", "high"]
    rows = (
        f"{a},{b},{20 + 30 * (a == b) + i},{9 + i}\n" for i, a in enumerate(grades) for b in grades
    )
    (tmp_path / "t.csv").write_text("a,b,cases,controls\n" + "".join(rows))

    def fit(*options):
        return admg_command("fit", "g.dag", "t.csv", "--json", *options, cwd=tmp_path)

    assert "--counts COLUMN, or --cases" in fit().stderr
    assert json.loads(fit("--cases").stdout)["n"] == 9
    mcdn = ["--counts", "cases", "--model", "mcdn"]
    assert "--levels V=A,B,C" in fit(*mcdn).stderr
    order = ["--levels", "a=low,medium,high", "--levels", "b=low,medium,high"]
    found = json.loads(fit(*mcdn, *order, "--bootstrap", 19).stdout)
    assert (found["n"], found["levels"]["b"], found["replicates"]) == (279, grades, 19)


def test_the_nested_model(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("verma").write_text("1 -> 2 -> 3 -> 4 <-> 2")
    Path("more").write_text("1 -> 2 -> 3 -> 4 <-> 2; 1 -> 4")
    Path("selected").write_text("1 -> S <- 2; S [selected]")
    model = admg.parametrize(admg.read("verma"))
    model.simulate(model.random(1), 500, seed=1).to_csv("t.csv", index=False)

    def run(words):
        return main([*words.split(), "--model", "nested"]), *capsys.readouterr()

    found = json.loads(run("analyze verma --subset 2,4 --json")[1])
    assert (found["head_count"], found["parameter_count"]) == (5, 11)
    assert (found["subset"]["partition"], found["subset"]["tails"]) == ([["2", "4"]], [["1", "3"]])
    (constraint,) = found["verma_constraints"]
    assert (constraint["a"], constraint["b"], constraint["given"]) == (["4"], ["1"], ["3"])
    assert "does not depend on x1 (fix 3, 1, 2)" in run("analyze verma")[1]
    assert "no constraints" in run("analyze more")[1]
    found = json.loads(run("compare verma more --json")[1])
    assert (found["relation"], found["parameter_counts"]) == ("submodel", [11, 13])
    assert found["only_in_first"] == constraint and found["numerical"]
    found = json.loads(run("fit verma t.csv --json")[1])
    assert (found["model"], found["df"]) == ("nested", 4)
    for words in ("analyze selected", "compare selected selected", "fit selected t.csv"):
        status, out, error = run(words)
        assert (status, out) == (2, "") and "selected vertices, here {S}" in error


@pytest.fixture
def effect(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(graph, words=""):
        Path("g").write_text(graph)
        return main(["effect", "g", *words.split()]), *capsys.readouterr()

    return run


def test_effect_takes_its_question_from_the_file(effect):
    graph = "dag { x [exposure] y [outcome] m [adjusted] u [latent] x -> m -> y <- u -> x }"
    found = json.loads(effect(graph, "--json")[1])
    assert (found["verdict"], found["adjustment_sets"]) == ("identified otherwise", [])
    assert found["formula"] == "Σ_{m} p(m | x) Σ_{x′} p(y | m, x′) p(x′)"
    assert found["adjusted"]["flaw"]["kind"] == "mediator"
    assert "no set will do" in effect(graph)[1]
    assert "the empty set will do" in effect(graph, "-y m")[1]


def test_effect_estimates_what_the_data_shows(effect):
    Path("t.csv").write_text("z,x,y,n\n0,0,0,30\n0,0,1,10\n1,0,0,5\n1,0,1,5\n1,1,0,20\n1,1,1,10\n")
    question = "z -> x -> y <- z", "-x x -y y t.csv --counts n"
    found = json.loads(effect(question[0], question[1] + " --json")[1])["estimate"]
    assert [row["estimate"] for row in found["table"]] == pytest.approx([0.625, 0.375, None, None])
    assert found["unseen"] == [{"z": "0", "x": "1"}]
    assert "never shows z = 0, x = 1" in effect(*question)[1]


def test_effect_is_bounded_or_its_instrument_refuted(effect):
    question = "z -> x -> y <-> x", "-x x -y y t.csv --counts n"
    Path("t.csv").write_text("z,x,y,n\n0,0,0,30\n0,0,1,10\n1,1,0,10\n1,1,1,30\n")
    found = json.loads(effect(question[0], question[1] + " --json")[1])
    assert found["identifying_removals"] == ["x -> y", "x <-> y"]
    assert found["bounds"][0]["contrasts"] == [
        {"x": "1", "measure": "risk difference", "lower": 0.5, "upper": 0.5}
    ]
    Path("t.csv").write_text("z,x,y,n\n0,0,0,30\n0,1,1,1\n1,0,1,30\n")
    status, report, _ = effect(*question)
    assert status == 0 and "The data refute the instrument z" in report


@pytest.mark.parametrize(
    ("graph", "words", "cause"),
    [
        ("x -> y", "-y y", "no exposure"),
        ("u [latent] u -> y", "-x u -y y", "{u} is hidden"),
        ("s [selected] x -> s <- y", "-x x -y y", "selected vertices, here {s}"),
        ("x -> y", "-x x -y y missing.csv", "missing.csv"),
    ],
)
def test_effect_refuses(effect, graph, words, cause):
    status, out, error = effect(graph, words)
    assert (status, out) == (2, "") and cause in error
