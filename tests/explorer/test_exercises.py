import json
import re
import subprocess

import pytest
from hypothesis import given, settings

import admg
import literal
import literal_effects
import literal_nested
from admg_explorer.lenses.exercises.answers import Attempt
from admg_explorer.lenses.exercises.series import practice
from admg_explorer.lenses.exercises.table import TOPICS
from admg_explorer.lenses.fixed import FIXED, S
from admg_explorer.session.gallery import FOLDER_VARIABLE
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.teaching.glossary import GLOSSARY
from admg_explorer.state.query import A, B, C, H, Query, W, X, Y
from graphs import graphs_with_sets
from programs import need

FIGURE_1A = "1 -> 2 -> 4; 2 <-> 3 <-> 4"


def partitions(items):
    if not items:
        yield frozenset()
        return
    first, *rest = items
    for others in partitions(rest):
        yield others | {frozenset({first})}
        yield from (others - {part} | {part | {first}} for part in others)


def accepted(name, graph, sets, answers):
    exercise = TOPICS[name].pose(graph, Query(sets))
    reasons = {answer: exercise.objection(answer) for answer in answers}
    assert exercise.objection(exercise.solution) is None
    said = [exercise.question, exercise.explanation(exercise.solution), list(reasons.values())]
    assert set(re.findall(r'"term":"([^"]+)"', to_json(said))) <= set(GLOSSARY)
    return {answer for answer, reason in reasons.items() if reason is None}


@settings(max_examples=120)
@given(graphs_with_sets(3, nonempty=2, most=5))
def test_each_kind_accepts_exactly_what_the_definitions_do(case):
    g, a, b, c = case
    everything, w, v = frozenset(g.vertices), a | c, min(a)

    def sets_without(barred):
        return literal.subsets(everything - barred)

    holding_v = [s | {v} for s in sets_without({v})]
    assert accepted("district", g, {W: frozenset({v})}, holding_v) == {
        literal.dis(g, {v}, everything)
    }
    ancestral = literal.an(g, w)
    last = admg.in_order(literal.barren(g, ancestral))[0]
    assert accepted("blanket", g, {W: w}, sets_without({last})) == {literal.mb(g, last, ancestral)}
    assert accepted("head", g, {H: w}, [True, False]) == {w in literal.heads(g)}
    for h in literal.heads(g):
        assert accepted("tail", g, {H: h}, sets_without(h)) == {literal.tail(g, h)}
    assert accepted("separation", g, {A: a, B: b, C: c}, [True, False]) == {
        literal.m_separated(g, a, b, c)
    }
    separators = literal.separators(g, a, b)
    assert accepted("separator", g, {A: a, B: b}, [None, *sets_without(a | b)]) == (
        {s for s in separators if not any(other < s for other in separators)} or {None}
    )
    splits = [split for part in literal.subsets(w | b) for split in partitions(sorted(part))]
    assert accepted("partition", g, {W: w | b}, splits) == {
        frozenset().union(*literal.rounds(g, w | b))
    }
    assert accepted("intrinsic", g, {S: w}, [True, False]) == {w in literal_nested.intrinsic(g)}
    fixed = tuple(sorted(literal_nested.fixable(g, everything) - {v})[:1])
    assert accepted("fixable", g, {S: frozenset({v}), FIXED: fixed}, [True, False]) == {
        v in literal_nested.fixable(g, everything.difference(fixed))
    }
    valid = {z for z in sets_without(a | b) if literal_effects.adjusts(g, a, b, z)}
    effect = {X: a, Y: b}
    assert accepted("adjustment", g, effect, [None, *sets_without(a | b)]) == (valid or {None})
    upstream = literal.an(literal_effects.without(g, into=a), b) - a
    districts = {literal.dis(g, {u}, upstream) for u in upstream}
    assert accepted("identified", g, effect, [True, False]) == {
        districts <= literal_nested.intrinsic(g)
    }
    count = literal.parameter_count(g)
    assert accepted("count", g, {}, range(max(0, count - 3), count + 4)) == {count}


def asked(session, view):
    me = session()
    me.send("visit", address=f"#g={FIGURE_1A}&{view}")
    return me


def answer(me, *clicks, said=""):
    for vertex in clicks:
        me.send("pick", vertex=vertex)
    if said:
        me.send("ask", changes={"said": said, "stage": ""})
    me.send("check")
    return [b["style"] for b in me.scene["blocks"] if b.get("style") in ("right", "wrong")]


def test_wrong_answer_stays_with_its_reason_drawn_and_can_be_mended(session):
    me = asked(session, "h=3,4&ask=tail")
    assert "value" not in me.scene["counts"] and me.scene["formulas"][0]["right"] == []
    assert answer(me, "2") == ["wrong"]
    lit = me.scene["highlight"]
    assert lit["notes"] == {"1": "missed"} and "value" not in me.scene["counts"]
    assert lit["edges"]["path"] == [["1", "->", "2"], ["2", "<->", "3"]]
    assert "chosen" not in me.scene["link"] and "chosen" not in me.scene["file"]
    me = me.reloaded()
    assert answer(me, "1") == ["right"]
    assert me.scene["counts"]["value"] == "12"
    assert "0 of 1" in "".join(me.scene["blocks"][-1]["text"])


def test_partition_is_answered_head_by_head(session):
    me = asked(session, "w=2,3,4&ask=partition")
    for vertex in "23":
        me.send("pick", vertex=vertex)
    me.send(**me.scene["blocks"][1]["buttons"][0]["action"])
    assert answer(me, "4") == ["wrong"]
    assert "{3, 4}" in json.dumps(me.scene["blocks"])
    assert answer(me, "3", "3") == ["right"]


@pytest.mark.parametrize(
    ("view", "said", "verdict"),
    [
        ("ask=count", " 12", ["right"]),
        ("ask=count", "13", ["wrong"]),
        ("ask=count", "1.2", []),
        ("h=2,3&ask=head", "yes", ["right"]),
        ("h=2,3&ask=head", "", []),
        ("a=1&b=2&ask=separator", "none", ["right"]),
        ("a=1&b=3&ask=separator", "none", ["wrong"]),
        ("a=1&b=3&ask=separator", "", ["right"]),
    ],
)
def test_answers_that_are_no_clicks(session, view, said, verdict):
    assert answer(asked(session, view), said=said) == verdict


def test_exercise_that_cannot_be_asked_says_why(session):
    assert "Choose a head" in json.dumps(asked(session, "h=2,4&ask=tail").scene["blocks"][0])
    assert not asked(session, "ask=tail").scene["locked"]
    assert 'no exercise "tale"' in asked(session, "ask=tale").store.refusal


def test_slip_of_the_hand_does_not_change_the_question(session):
    me = asked(session, "h=3,4&ask=tail")
    me.send("connect", source="1", kind="->", target="3")
    assert me.graph == admg.parse(FIGURE_1A) and "close the exercise" in me.store.refusal


def test_teacher_makes_an_exercise_of_a_view_and_saves_it(session):
    me = asked(session, "lens=heads&h=3,4")
    me.send("act", action="exercise")
    offers = {b["text"][0]: b["action"] for b in me.scene["blocks"] if "action" in b}
    assert offers.keys() == {"Head or not", "Tail", "Partition", "Parameter count"}
    me.send(**offers["Tail"])
    assert answer(session(me.scene["file"]), "1", "2") == ["right"]


@pytest.mark.parametrize("name", TOPICS)
def test_practice_grows_and_often_refutes_the_obvious_guess(name):
    drawn = [practice("7", name, number) for number in range(1, 31)]
    exercises = [Attempt(*each).exercise for each in drawn]
    sizes = [len(graph.vertices) for graph, _ in drawn]
    assert sizes == sorted(sizes) and sizes[0] == 4 < sizes[-1]
    assert 10 <= sum(bool(e.objection(e.guess)) for e in exercises) < 30
    assert not any(e.is_dull for e in exercises)
    if isinstance(exercises[0].solution, bool):
        assert 8 <= sum(e.solution for e in exercises) <= 22


def test_seed_gives_a_class_one_series_and_each_their_drawing_back(session):
    one, other = session("mine -> yours"), session()
    one.send("practise", topic="")
    series = re.search(r"series=\d+", one.scene["link"])[0]
    other.send("visit", address=f"#{series}")
    kinds = set()
    for _ in range(8):
        assert one.scene["link"] == other.scene["link"]
        kinds.add(re.search(r"ask=(\w+)", one.scene["link"])[1])
        for me in (one, other):
            me.send("check", giving_up=True)
            rows = (b["buttons"] for b in me.scene["blocks"] if b["type"] == "Buttons")
            me.send(**list(rows)[-1][-1]["action"])
    assert kinds == TOPICS.keys() - {"fixable", "intrinsic", "adjustment", "identified"}
    assert "0 of 8" in "".join(one.scene["blocks"][-1]["text"])
    one.send(**one.scene["card"]["close"]["action"])
    assert one.graph == admg.parse("mine -> yours")


def typeset(latex, folder):
    (folder / "sheet.tex").write_text(latex)
    command = [need("pdflatex"), "-halt-on-error", "-no-shell-escape", "sheet.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-1500:]
    return subprocess.check_output([need("pdftotext"), "sheet.pdf", "-"], cwd=folder, text=True)


def test_series_is_a_sheet_with_or_without_solutions(session, tmp_path):
    me = session()
    me.send("practise", topic="", series="7")
    assert typeset(me.export("solutions")["text"], tmp_path).count("Answer:") == 10
    assert "Answer:" not in (sheet := me.export("sheet")["text"])
    assert sheet.count("\\begin{tikzpicture}") == 10


def test_folder_is_a_sheet_in_which_names_stay_text(session, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "1.dag").write_text(
        r"""dag { title="R&D #1" note="Mind $α \not\perp \text{b_p}$, $a \lt b$ and $\input{x}$."
        answer="Well done." view="ask=district&w=a_b" a_b <-> "100%" }"""
    )
    (tmp_path / "2.dag").write_text("no -> exercise")
    me = session()
    assert "Well done" not in me.export("sheet")["text"]
    text = " ".join(typeset(me.export("solutions")["text"], tmp_path).split())
    assert all(part in text for part in ("R&D #1", "input{x}", "100%", "Well done."))


def test_graph_drawn_after_practice_is_the_users_own(session):
    me = session()
    me.send("practise", topic="")
    me.send("act", action="districts")
    me.type("smoke -> tar")
    assert "series" not in me.scene["link"]
    me.send("tour", step=1)
    me.send("tour", step=0)
    assert me.graph == admg.parse("smoke -> tar")


def test_undo_brings_no_answer_to_another_exercise(session):
    me = session()
    for number in (3, 4):
        me.send("practise", topic="", series="s", number=number)
    me.send("check", giving_up=True)
    me.send("act", action="undo")
    assert "number=3" in me.scene["link"] and "The answer" not in json.dumps(me.scene)
