"""The text says what the model is, and the drawing says where things are."""

import pytest

import admg

FILE = """https://example.org/dags.html#
dag {
bb="-3,-1,2,2"
"Bike Theft" [outcome,pos="1.0,1.0"]
Time [exposure,pos="-2.0,1.0"]
Z [latent,pos="-0.5,0.2"]
Time -> "Bike Theft" [beta=0.3]
Z -> Time
}"""


@pytest.mark.parametrize("into", ["", "old -> graph\n"])
def test_pasted_file_is_opened_as_a_file_and_typing_goes_on(session, into):
    me = session(into)
    me.paste(FILE, into)
    assert me.scene["text"].splitlines() == [
        'Time -> "Bike Theft" [beta=0.3]',
        "Z -> Time",
        '"Bike Theft" [outcome]',
        "Time [exposure]",
        "Z [latent]",
    ]
    me.send("move", to=[("Z", (40, -300))])
    places = me.store.diagram.positions
    me.type(me.scene["text"] + "\nWeather -> Time")
    assert me.store.diagram.positions.items() > places.items() and places["Z"] == 40 - 300j


def test_position_that_is_typed_goes_to_the_drawing(session):
    me = session("a -> b")
    me.type('# mine\na -> b\nb [pos="900,40", outcome]')
    assert me.store.diagram.positions["b"] == 900 + 40j
    assert me.scene["text"] == "# mine\na -> b\nb [outcome]"


def test_pasted_table_is_data_and_leaves_the_text(session):
    me = session("a -> b")
    me.paste("a\tb\nno\t1\nno\t2\nyes\t1\n", "a -> b\n")
    assert me.scene["text"] == "a -> b" and me.scene["counts"]["fit"]


TYPED = "# Smoking\na -> b -> c  # the chain\n\nc <-> d [beta=2]\na [levels=3]\n"


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ({"do": "connect", "source": "a", "kind": "->", "target": "d"}, {"3]\n": "3]\na -> d\n"}),
        (
            {"do": "act", "action": "reverse", "edges": [("a", "->", "b")]},
            {"a -> b -> c ": "b -> c; b -> a"},
        ),
        ({"do": "act", "action": "kind", "edges": [("c", "<->", "d")]}, {"c <-> d": "c -> d"}),
        (
            {"do": "act", "action": "delete", "edges": [("c", "<->", "d")]},
            {"c <-> d [beta=2]": "d"},
        ),
        ({"do": "act", "action": "delete", "vertices": ["d"]}, {"c <-> d [beta=2]\n": ""}),
        ({"do": "act", "action": "conceal", "vertices": ["a"]}, {"[levels": "[latent, levels"}),
        ({"do": "act", "action": "conceal", "vertices": ["b"]}, {"3]\n": "3]\nb [latent]\n"}),
        (
            {"do": "rename", "vertex": "c", "to": "the chain"},
            {"c  #": '"the chain"  #', "c <->": '"the chain" <->'},
        ),
        ({"do": "move", "to": [("a", (5, 5))]}, {}),
    ],
)
def test_edit_on_the_canvas_changes_only_the_lines_that_it_must(session, message, changes):
    me, expected = session(), TYPED
    me.type(TYPED)
    me.send(**message)
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert me.scene["text"] == expected
    me.send("act", action="undo")
    assert me.scene["text"] == TYPED


def test_lines_with_a_mistake_outlast_an_edit_and_count_once_it_is_mended(session):
    me = session("a; b")
    me.type("a => b\nb -> c\nc -> d\n# and e")
    me.send("connect", source="a", kind="<->", target="b")
    assert me.scene["text"] == "a <-> b;\na => b\nb -> c\nc -> d\n# and e"
    assert me.scene["problem"].startswith("line 2:")
    me.type(me.scene["text"].replace("=>", "->"))
    assert me.graph == admg.parse("a -> b -> c -> d; a <-> b")


def test_deleting_an_edge_can_mend_the_text(session):
    me = session("a -> b")
    me.type("a -> b\nb -> a")
    me.send("act", action="delete", edges=[("a", "->", "b")])
    assert me.graph == admg.parse("b -> a") and not me.scene["problem"]


def test_undo_after_a_typo_leaves_the_line_before_it(session):
    me, text = session(), "a -> b\nb => c"
    for end in range(1, len(text) + 1):
        me.type(text[:end])
    me.send("act", action="undo")
    assert me.scene["text"] == "a -> b\n" and not me.scene["problem"]


def test_flags_come_from_the_text_alone(session):
    me = session()
    me.paste("U [latent]; X [levels=3, exposure]; U -> X")
    me.paste("U -> X; X -> Y")
    diagram = me.store.diagram
    assert (diagram.hidden, diagram.attributes, diagram.graph.levels["X"]) == (set(), {}, 2)


def test_renaming_in_the_text_is_a_rename(session):
    me = session("a -> b [beta=2]")
    me.send("pin")
    me.send("pick", vertex="a")
    for name in ("ax", "", "z"):
        me.type(f"{name} -> b [beta=2]")
    assert "w=z" in me.scene["link"] and me.store.document.pinned.graph == me.graph
    assert list(me.store.diagram.attributes.values()) == [{"beta": "2"}]


def test_word_pasted_on_the_canvas_is_added_and_a_graph_says_that_it_replaces(session):
    me = session("a -> b").open("", "smoking")
    assert me.graph == admg.parse("a -> b; smoking") and "{smoking}" in me.scene["notice"]
    assert "has replaced the drawing" in me.open("", "x -> y").scene["notice"]


def test_new_line_never_completes_an_unfinished_one(session):
    me = session("a -> b")
    me.type("a -> b\nb ->")
    me.send("add", at=(500, 500))
    assert me.graph == admg.parse("a -> b; c") and me.scene["problem"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("dag {\n# mine\na -> b\n}", "dag {\n# mine\na -> b\na <-> b\n}"),
        ("# mine\nb ~ a", "# mine\na -> b\na <-> b"),
    ],
)
def test_comments_stay_in_text_that_is_more_than_lines(session, typed, expected):
    me = session()
    me.type(typed)
    me.send("connect", source="a", kind="<->", target="b")
    assert me.scene["text"] == expected


def test_note_is_in_the_text_and_goes_with_its_line(session):
    me = session('dag { note="Not for others." a -> b }')
    assert me.scene["text"] == 'note="Not for others."\na -> b'
    me.type("a -> b")
    assert "others" not in me.scene["link"] and me.scene["card"] is None


def test_formula_pasted_into_a_comment_is_typing(session):
    me = session("a -> b")
    me.paste("y ~ x1 + x2", "a -> b  # as in ")
    assert me.graph == admg.parse("a -> b") and me.scene["text"].endswith("x2")


def test_pasted_graph_without_edges_is_still_a_graph(session):
    me = session("a -> b").open("", "dag { x [latent]; y [levels=3] }")
    assert me.scene["text"] == "x [latent]\ny [levels=3]"
