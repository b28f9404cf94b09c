import contextlib
import re

import pytest
from hypothesis import given, strategies as st

import admg
from admg.formats.dagitty.writer import statement

pytestmark = pytest.mark.filterwarnings("ignore::admg.ReadingWarning")

CLEAN = admg.Graph(["a", "b", "c", "d"], [("a", "b"), ("b", "c")], [("a", "c")])


def outline(g):
    return "\n".join(statement(item, {}) for item in (*g.edges, *g.lone_vertices))


@pytest.mark.parametrize(
    "text",
    [
        "a->b->c a<->c d",
        "c <- b <- a; c <-> a; d;",
        "\ufeffa -> b\r\n\r\nb -> c\r\n\ta <-> c \r\nd\r\n",
        "a → b → c\na ↔ c\n“d”",
        "# My model\na -> b // first\nb --> c\na <-> c\nd",
        'dag {\nbb="0,0,1,1"\nd [exposure]\n"a" -> b\nb -> c [beta=-.3]\na <-> c\n}',
        "https://example.org/dags.html#\ndag G { a -> b -> c <-> a d }\nIt's on p. 4 (top).",
        "g <- dagitty('dag { a -> b -> c <-> a d }')",
        'g <- dagitty("dag { a -> b -> c <-> a d }")',
    ],
)
def test_text_as_people_write_it(text):
    assert admg.parse(text) == CLEAN


def test_group_stands_for_all_its_vertices():
    assert admg.parse("a -> {b -> c}") == admg.parse("a->b a->c b->c")
    assert admg.parse("{a b} <-> {c, d}") == admg.parse("a<->c a<->d b<->c b<->d")


def test_lone_vertex_is_kept():
    g = admg.parse("a<->b c")
    assert admg.parameter_count(g) == 4
    assert admg.parse(admg.dumps(g, "dagitty")).vertices == ("a", "b", "c")


def test_names_are_as_typed():
    g = admg.parse('"Größe (cm)" -> "R&D"; X_1 -> "50%"; "#rooms" -> आयु')
    assert g.vertices == ("Größe (cm)", "R&D", "X_1", "50%", "#rooms", "आयु")


def test_a_number_is_one_word():
    diagram = admg.parse_diagram("a [low=-1.5e-3 high=2] -1 -> a")
    assert diagram.attributes == {"a": {"low": "-1.5e-3", "high": "2"}}
    assert diagram.graph.directed == (("-1", "a"),)


def test_positions_bends_levels_and_flags_survive():
    text = """dag {
E [exposure,levels="3",pos="-2,0.00001"]
"node"
E -> "node" [beta="0.5",pos="1.5,-1"]
}
"""
    diagram = admg.parse_diagram(text)
    assert diagram.positions == {"E": -2 + 0.00001j} and diagram.graph.levels["E"] == 3
    assert admg.dumps(diagram) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a->b\nb->c\nc->a\nc->d", 'line 3: "c -> a" closes the cycle a -> b -> c -> a. For a'),
        ("a -> b\nb <-> b", 'line 2: "b <-> b" is a loop'),
        ("a -> b\nb ->", "line 2: the text ends where a name is needed"),
        ("a -> {b c", 'closing "}" is missing'),
        ('a -> "b\nc', "line 1: a quoted name is never closed"),
        ("a -> b\n#rooms -> b", 'line 2: "#" is not expected'),
        ("a - b", "is not an arrow"),
        ("x -> IL-6", '"-" is not an arrow. Write "->", "<-" or "<->", or quote the name.'),
        ("dag {\nblood-pressure -> x }", 'line 2: "-" is not an arrow'),
        ("a --- b", "CPDAG"),
        ("a -- b\nc -> b", 'line 2: "a -- b" and "c -> b" cannot both be there'),
        ("a @-> b", "PAG"),
        ("a o-> b", "PAG"),
        ("pdag { a -> b }", "CPDAG"),
        ("pag { a -> b }", "PAG"),
        ("these are my notes", "neither an edge nor one name"),
        ("dag { a -> b }\nb -> c", "line 2: this edge is outside"),
        ("dag { a -> b }\ndag { c }", "line 2: a second graph"),
        ("Title\ndag {\na -> b", 'line 2: "dag {" is never closed'),
        ("a [levels=1]", "from 2 to 1,000 levels"),
        ('a [pos="nan,1"]', "not a position"),
        ("{" * 51 + "a" + "}" * 51, "more than 50 groups"),
        (" -> ".join(map(str, range(2001))), "more than 2,000 vertices"),
        (
            " -> ".join("{" + " ".join(f"{c}{i}" for i in range(150)) + "}" for c in "ab"),
            "20,000 edges",
        ),
        (" " * 2_000_001, "2,000,000 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(admg.AdmgError, match=re.escape(message)):
        admg.parse(text)


@pytest.mark.parametrize("flag", ["latent", "l", "unobserved", "u", "latent=0"])
def test_latent_vertices_are_projected_out(flag):
    text = f"L [{flag}] L->a L->b a->b"
    assert admg.parse(text) == admg.parse("a->b a<->b")
    assert admg.parse_diagram(admg.dumps(admg.parse_diagram(text))).hidden == {"L"}


def test_files(tmp_path):
    path = tmp_path / "model.dag"
    with pytest.raises(admg.AdmgError, match=r"Cannot read .*model\.dag"):
        admg.read(path)
    path.write_text("Größe -> b", encoding="utf-8-sig")
    assert admg.read(path).vertices == ("Größe", "b")


NAMES = st.one_of(
    st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1).filter(str.strip),
    st.text('\\"{}#/ a', min_size=1).filter(str.strip),
    st.sampled_from(["node", "graph", "dag", "o", "dag {", "a -> b"]),
)


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True))
def test_any_names_survive_a_round_trip(names):
    g = admg.Graph(names, [names[:2]], [names[1:3]])
    assert admg.parse(admg.dumps(g)) == g == admg.parse(outline(g))


PIECES = ["a", "b", "->", "<->", "<-", "{", "}", "[", "]", "=", '"', "\n", " ", "dag", "pos", ","]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_graph_that_can_be_saved_or_a_refusal(text):
    with contextlib.suppress(admg.AdmgError):
        diagram = admg.parse_diagram(text)
        assert admg.parse(admg.dumps(diagram)) == diagram.graph


def test_levels_can_be_named():
    diagram = admg.parse_diagram('a [levels="low | 1,000+ | high"]')
    assert diagram.graph.levels["a"] == 3 and diagram.level_names == {
        "a": ("low", "1,000+", "high")
    }
    assert admg.parse_diagram(admg.dumps(diagram)) == diagram
    with pytest.raises(admg.AdmgError, match='line 1: Each level of "a"'):
        admg.parse('a [levels="x|x"]')


@pytest.mark.parametrize("other", ["~", "a,b", "b"])
def test_a_name_that_ends_in_a_backslash_does_not_change_the_format(other):
    g = admg.Graph(directed=[("\\", other)])
    assert admg.parse(outline(g)) == g
